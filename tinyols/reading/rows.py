"""From the text of a saved table to rows of cells: the separator, quotes and comments."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import accumulate, chain, dropwhile, islice, takewhile

from ..exact import InputError
from .column import is_number

Row = tuple[int, list[str]]  # the line on which a row starts, and its cells
Batch = tuple[Sequence[int], list[list[str]]]  # the same for many rows, which is much quicker

SPACES = " "
SAMPLE = 200  # how many rows are enough to see how a file is laid out
_PREAMBLE = re.compile(r'(?i)\s*(?:$|#(?!n/a|name\?|[a-z/0]+!|[,;\t\d])|```|"?sep=)')
_WIDE_GAP = re.compile(r"\s\s+|\t")
_SPACED_CELL = re.compile(r'"(?:[^"]|"")*+"(?![^ \t])|[^ \t]+')


def _lines(text: str) -> Iterator[str]:
    """The lines, with their endings. StringIO copies its text, so it gets a block at a time."""
    blocks = re.finditer(r"(?s).{1,100000}+[^\r\n]*+(?:\r\n?|\n)?", text)
    return chain.from_iterable(StringIO(block[0], newline="") for block in blocks)


def line_at(text: str, number: int) -> str:
    """One line of the text, counted from 1."""
    return next(islice(_lines(text), number - 1, None)).strip()


def trimmed(cells: list[str]) -> list[str]:
    """A row without its empty cells at the end."""
    return cells[: max((j for j, cell in enumerate(cells, 1) if cell.strip()), default=0)]


def is_blank(cells: list[str]) -> bool:
    """Whether a row is empty, or only a remark. #N/A and #12 are cells."""
    return not "".join(cells).strip() or cells == ["#"] or cells[0].startswith(("# ", "##", "```"))


def split(text: str, separator: str, width: int = 0, first_line: int = 1) -> Iterator[Batch]:
    """Every row from a line on, even empty ones. `width` is a hint, if it is known."""
    lines, line = islice(_lines(text), first_line - 1, None), first_line
    if separator == SPACES:
        while batch := list(islice(lines, SAMPLE)):
            numbers = range(line, line := line + len(batch))
            yield (
                numbers,
                [_spaced_cells(row, number, width) for row, number in zip(batch, numbers)],
            )
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        rows, broken = list[list[str]](), False
        try:
            rows.extend(islice(reader, SAMPLE))
        except csv.Error:
            broken = True
        starts: Sequence[int] = range(line, first_line + reader.line_num + 1)
        if len(starts) != len(rows) + 1:  # a quoted cell holds a line break
            heights = (1 + len(re.findall(r"\r\n?|\n", " ".join(row))) for row in rows)
            starts = list(accumulate(heights, initial=line))
        yield starts[:-1], rows
        line = starts[-1]
        if broken:
            raise _unreadable(line_at(text, line), line, separator)
        if not rows:
            return


def _unreadable(row: str, line: int, separator: str) -> InputError:
    sound_cell = re.compile(rf'(?: *"(?:[^"]|"")*+"|(?! *")[^{separator}]*+)[{separator}]')
    position, column = 0, 1
    while match := sound_cell.match(row, position):
        position, column = match.end(), column + 1
    if '"' in row[position:]:
        return _open_quote(line, column)
    return InputError(f"line {line}: a cell is too long to belong to a table")


def _spaced_cells(line: str, number: int, width: int) -> list[str]:
    if line.lstrip().startswith("# "):
        return [line.strip()]
    if '"' not in line:
        plain = line.split() if line.isascii() else _SPACED_CELL.findall(line.strip())
        if 0 < width < len(plain):  # perhaps as in "New York   3   4"
            wide_apart = _WIDE_GAP.split(line.strip())
            return wide_apart if len(wide_apart) == width else plain
        return plain
    cells: list[str] = _SPACED_CELL.findall(line.strip())
    for j, cell in enumerate(cells):
        if cell.startswith('"'):
            if len(cell) == 1 or not cell.endswith('"'):
                raise _open_quote(number, j + 1)
            cells[j] = cell[1:-1].replace('""', '"')
    return cells


def _open_quote(line: int, column: int) -> InputError:
    return InputError(f"line {line}, column {column}: a quote is left open, or has text after it")


def sample(text: str, separator: str, width: int = 0) -> list[Row]:
    """The first rows that hold anything, after the opening comments."""
    opening = sum(1 for _ in takewhile(_PREAMBLE.match, _lines(text)))
    rows: list[Row] = []
    try:
        for batch in split(text, separator, width, opening + 1):
            stripped = ((line, list(map(str.strip, cells))) for line, cells in zip(*batch))
            rows += [(line, cells) for line, cells in stripped if not is_blank(cells)]
            if len(rows) >= SAMPLE:
                break
    except InputError:
        if not rows:  # or else these will do, and reading the whole file will report it
            raise
    return rows[:SAMPLE]


def aligned_width(text: str, typical_line: str, width: int) -> int:
    """The width of a spaced table, which is less than it seems if single spaces are in names."""
    narrower = len(_WIDE_GAP.split(typical_line))
    rows = _body(text, SPACES, narrower) if 1 < narrower < width else []
    sound = rows and all(len(row) == narrower and not any(map(_is_glued, row)) for row in rows)
    return narrower if sound and _numbers(rows) == _numbers(_body(text, SPACES)) else width


def find_separator(text: str) -> str:
    """A tab, a semicolon or a comma, in that order of rank; or else runs of spaces."""
    if declared := re.match(r'(?i)"?sep=([^\r\n"\\^\]])', text):
        return declared[1]
    spaced = _body(text, SPACES)
    for separator in "\t;,":
        if not _mostly_split(rows := _body(text, separator)):
            continue
        # Cells such as "8   307.0" or "2," show that this is not what separates the numbers.
        glued = 2 * sum(any(map(_is_glued, row)) for row in rows) > len(rows)
        only_aligns = separator == "\t" and _evenness(spaced) == 1 > _evenness(rows)
        spaces_do_better = (glued or only_aligns) and _numbers(spaced) >= _numbers(rows)
        pads = separator == "\t" and all(row[0].endswith((",", ";")) for row in rows)
        if _numbers(rows) and not spaces_do_better and not pads:
            return separator
    if _numbers(spaced) and _mostly_split(spaced):
        return SPACES
    # There are no numbers, or a broken quote hides them. Any separator will do to report that.
    return next((separator for separator in "\t;," if separator in text), SPACES)


def _mostly_split(rows: list[list[str]]) -> bool:
    return 2 * sum(len(row) > 1 for row in rows) >= len(rows) > 0


def _body(text: str, separator: str, width: int = 0) -> list[list[str]]:
    """The sampled rows from the first that has a digit in it, so that titles do not count."""
    rows = []
    with suppress(InputError):
        rows = [cells for _, cells in sample(text, separator, width)]
    return list(dropwhile(lambda cells: not re.search(r"\d", "".join(cells)), rows)) or rows


def _numbers(rows: list[list[str]]) -> int:
    return sum(is_number(cell) for row in rows[-20:] for cell in row)


def _evenness(rows: list[list[str]]) -> float:
    return max(Counter(map(len, rows)).values()) / len(rows) if rows else 0


def _is_glued(cell: str) -> bool:
    numbers = [is_number(word) for word in cell.split()]
    return len(numbers) > 1 and any(map(all, zip(numbers, numbers[1:]))) and not is_number(cell)
