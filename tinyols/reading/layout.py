"""From the text of a saved table to its named columns."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..exact import InputError
from ..notation import count
from .column import BETWEEN, Column, is_word
from .header import find_header, unlabelled, usual_width
from .rows import (
    SPACES,
    Batch,
    aligned_width,
    find_separator,
    is_blank,
    line_at,
    sample,
    split,
    trimmed,
)

MAX_CELLS, MAX_LINE = 25_000_000, 200_000
Progress = Callable[[str], None]


@dataclass
class Table:
    """Columns of text, with the line of the file on which each row starts."""

    columns: list[Column]
    lines: Sequence[int]
    titles: Sequence[int] = ()  # the lines above the data that were passed over


def parse_table(text: str, header: bool | None = None, progress: Progress | None = None) -> Table:
    r"""The table in this text. `header` says whether it has one, where that cannot be seen.

    >>> table = parse_table("Marks\nhours;mark\n2,5;21\n5,1;47\n")
    >>> [(column.name, column.cells()) for column in table.columns]
    [('hours', ['2,5', '5,1']), ('mark', ['21', '47'])]
    """
    text = text.removeprefix("\ufeff").replace(BETWEEN, "")
    head = text[: 3 * MAX_LINE]
    if max(map(len, head.splitlines()), default=0) > MAX_LINE:
        raise InputError(f"a line is past the limit of {MAX_LINE:,} characters")
    if head != text:
        head = head[: max(head.rfind("\n"), head.rfind("\r"))]
    separator = find_separator(head)
    if not (rows := sample(head, separator)):
        raise InputError("there is no data: the file is empty")
    width = usual_width(rows)
    height = max(text.count("\n"), text.count("\r"))
    if (height - 1) * width > MAX_CELLS:
        raise InputError(f"{height:,} lines of {width:,} are past the limit of {MAX_CELLS:,} cells")

    last_line = line_at(head, rows[-1][0])
    if separator == SPACES:
        width = aligned_width(head, last_line, width)
        rows = sample(head, separator, width)

    def prose(line: int) -> bool:
        return f"{separator} " in line_at(head, line) and f"{separator} " not in last_line

    top, start = find_header(rows, width, separator == SPACES, header, prose)
    first_line = rows[start][0] if start < len(rows) else rows[-1][0] + 1
    names = unlabelled(rows[top][1]) if top >= 0 else []
    if top < 0 and header is None:
        names = _commented_names(head, first_line - 1, separator, width)
    body = [cells for _, cells in rows[start:] if len(cells) <= width]
    filled = max((len(trimmed(cells)) for cells in body), default=0)
    if names and len(names) == filled - 1 and _are_row_names([cells[0] for cells in body]):
        names = ["", *names]  # as R writes it
    elif names and (len(names) < filled or len(trimmed(names)) > width):
        width = len(names)  # the header is the measure, and the rows will be found ragged

    needed = min(width, max(filled, len(trimmed(names))))
    lines, packed = _pack(
        split(text, separator, width, first_line), needed, width, height, progress
    )
    names = names + [""] * width
    header_line = rows[top][0] if top >= 0 else first_line - 1
    columns = [Column(names[j], j + 1, cells, header_line) for j, cells in enumerate(packed)]
    while columns[1:] and not columns[-1].name and not columns[-1].packed.strip(BETWEEN):
        columns.pop()
    return Table(columns, lines, [line for i, (line, _) in enumerate(rows[:start]) if i != top])


def _pack(
    batches: Iterable[Batch], needed: int, width: int, height: int, progress: Progress | None
) -> tuple[Sequence[int], list[str]]:
    """The line of each row, and each column as one string."""
    lines = array("l")
    pieces: list[list[str]] = [[] for _ in range(width)]
    for numbers, rows in batches:
        # A row that is empty or a remark starts with something that sorts before "$".
        if set(map(len, rows)) != {width} or min(rows)[0] < "$":
            numbers, rows = _squared(numbers, rows, needed, width)
        lines.extend(numbers)
        for piece, cells in zip(pieces, zip(*rows)):
            joined = BETWEEN.join(cells)
            tidy = joined.isascii() and not any(space in joined for space in " \t\r\n")
            piece.append(joined if tidy else BETWEEN.join(map(str.strip, cells)))
        if progress and numbers:
            progress(f"reading, {100 * numbers[-1] // max(height, numbers[-1])}%")
    if not lines:
        raise InputError("there are no rows of data below the header")
    return lines, [BETWEEN.join(pieces.pop(0)) for _ in range(width)]


def _squared(numbers: Sequence[int], rows: list[list[str]], needed: int, width: int) -> Batch:
    """The rows that hold data, all of one width. Only empty cells may be absent or extra."""
    kept = {line: cells for line, cells in zip(numbers, rows) if not is_blank(cells)}
    for line, cells in kept.items():
        if len(cells) < needed or "".join(cells[width:]).strip():
            raise InputError(
                f"line {line}, column {min(len(cells), width) + 1}: this row has "
                f"{count(len(cells), 'cell')}, but the table has {count(width, 'column')}"
            )
    return list(kept), [(cells + [""] * width)[:width] for cells in kept.values()]


def _commented_names(text: str, line: int, separator: str, width: int) -> list[str]:
    """The names in a comment just above the data, where NumPy puts its header."""
    comment = line_at(text, line) if line else ""
    is_comment = comment.startswith("#") and '"' not in comment
    rows = sample(comment.lstrip("# "), separator) if is_comment else []
    names = rows[0][1] if rows else []
    return names if len(names) == width and all(map(is_word, names)) else []


def _are_row_names(cells: list[str]) -> bool:
    """Whether these could be R's row names: all different, and words or whole numbers."""
    return len(set(cells)) == len(cells) and all(
        is_word(c) or re.fullmatch(r"\d+", c) for c in cells
    )
