"""From the text of a saved table to its named columns."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from ..exact import InputError
from ..notation import count
from .column import BETWEEN, Column, is_word
from .header import find_header, unlabelled, usual_width
from .rows import SPACES, Row, find_separator, is_comment, line_at, sample, split, trimmed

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
        list(split(head, separator))  # a broken quote would be the better thing to report
        raise InputError("there is no data: the file is empty")
    width = usual_width(rows)
    height = max(text.count("\n"), text.count("\r"))
    if (height - 1) * width > MAX_CELLS:
        raise InputError(f"{height:,} lines of {width:,} are past the limit of {MAX_CELLS:,} cells")

    rows = sample(head, separator, width)
    top, start = find_header(rows, width, separator == SPACES, header)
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

    data = dropwhile(lambda row: row[0] < first_line, split(text, separator, width))
    needed = min(width, max(filled, len(trimmed(names))))
    lines, packed = _pack(data, needed, width, height, progress)
    names = names + [""] * width
    columns = [Column(names[j], j + 1, cells) for j, cells in enumerate(packed)]
    while columns[1:] and not columns[-1].name and not columns[-1].packed.strip(BETWEEN):
        columns.pop()
    return Table(columns, lines, [line for i, (line, _) in enumerate(rows[:start]) if i != top])


def _pack(
    rows: Iterable[Row], needed: int, width: int, height: int, progress: Progress | None
) -> tuple[Sequence[int], list[str]]:
    """The line of each row, and each column as one string. Only empty end cells may be absent."""
    lines, batch = array("l"), list[list[str]]()
    pieces: list[list[str]] = [[] for _ in range(width)]

    def empty_batch() -> None:
        for piece, cells in zip(pieces, zip(*batch)):
            piece.append(BETWEEN.join(map(str.strip, cells)))
        batch.clear()
        if progress:
            progress(f"reading, {100 * lines[-1] // max(height, lines[-1])}%")

    for line, cells in rows:
        if len(cells) != width or not cells[0].strip() or cells[0][0] == "#":
            if not "".join(cells).strip() or is_comment(cells):
                continue
            if len(cells) < needed or len(trimmed(cells)) > width:
                raise InputError(
                    f"line {line}, column {min(len(cells), width) + 1}: this row has "
                    f"{count(len(cells), 'cell')}, but the table has {count(width, 'column')}"
                )
            cells = (cells + [""] * width)[:width]
        lines.append(line)
        batch.append(cells)
        if len(batch) == 250:
            empty_batch()
    if not lines:
        raise InputError("there are no rows of data below the header")
    empty_batch()
    return lines, [BETWEEN.join(piece) for piece in pieces]


def _commented_names(text: str, line: int, separator: str, width: int) -> list[str]:
    """The names in a comment just above the data, where NumPy puts its header."""
    comment = line_at(text, line) if line else ""
    rows = sample(comment.lstrip("# "), separator) if comment.startswith("#") else []
    names = rows[0][1] if rows else []
    return names if len(names) == width and all(map(is_word, names)) else []


def _are_row_names(cells: list[str]) -> bool:
    """Whether these could be R's row names: all different, and words or whole numbers."""
    return len(set(cells)) == len(cells) and all(
        is_word(c) or re.fullmatch(r"\d+", c) for c in cells
    )
