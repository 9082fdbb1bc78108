"""From the text of a saved table to rows of cells: the separator, quotes and comments."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, islice

from ..exact import InputError
from .column import is_number

Row = tuple[int, list[str]]  # the line on which a row starts, and its cells

SPACES = " "
SAMPLE = 200  # how many rows are enough to see how a file is laid out
_LINE = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")
_PREAMBLE = re.compile(r'(?i)\s*(?:$|#(?!n/a|[,;\t])|```|"?sep=)')
_SPACED_CELL = re.compile(r'"(?:[^"]|"")*+"(?![^ \t])|[^ \t]+')


def _lines(text: str) -> Iterator[str]:
    return map(re.Match.group, _LINE.finditer(text))


def line_at(text: str, number: int) -> str:
    """One line of the text, counted from 1."""
    return next(islice(_lines(text), number - 1, None)).strip()


def trimmed(cells: list[str]) -> list[str]:
    """A row without its empty cells at the end."""
    return cells[: max((j for j, cell in enumerate(cells, 1) if cell.strip()), default=0)]


def is_comment(cells: list[str]) -> bool:
    """Whether a row is a remark. #N/A and #12 are cells."""
    return cells[0].startswith(("# ", "##", "```")) or (cells[0] == "#" and len(cells) == 1)


def split(text: str, separator: str, width: int = 0) -> Iterator[Row]:
    """Every row after the opening comments, even empty ones. `width` is a hint, if known."""
    opening = next((i for i, line in enumerate(_lines(text)) if not _PREAMBLE.match(line)), None)
    if opening is None:
        return
    lines = islice(_lines(text), opening, None)
    if separator == SPACES:
        for number, line in enumerate(lines, opening + 1):
            cells = _spaced_cells(line, number)
            if 0 < width < len(cells) and '"' not in line:  # as in "New York   3   4"
                wide_apart = re.split(r"\s\s+|\t", line.strip())
                cells = wide_apart if len(wide_apart) == width else cells
            yield number, cells
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = opening + 1
    try:
        for cells in reader:
            yield number, cells
            number = opening + 1 + reader.line_num
    except csv.Error:
        sound_cell = rf'(?: *"(?:[^"]|"")*+"|(?! *")[^{separator}]*+){separator}'
        line, column = line_at(text, number), 1
        while match := re.match(sound_cell, line):
            line, column = line[match.end() :], column + 1
        if '"' not in line:
            raise InputError(f"line {number}: a cell is too long to belong to a table") from None
        raise _open_quote(number, column) from None


def _spaced_cells(line: str, number: int) -> list[str]:
    if line.lstrip().startswith("# "):
        return [line.strip()]
    if line.isascii() and '"' not in line:
        return line.split()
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
    """The first rows that hold anything, as far as they can be read."""
    rows = []
    with suppress(InputError):  # reading the whole file will report it
        for line, cells in islice(split(text, separator, width), 10 * SAMPLE):
            cells = [cell.strip() for cell in cells]
            if any(cells) and not is_comment(cells):
                rows.append((line, cells))
            if len(rows) == SAMPLE:
                break
    return rows


def find_separator(text: str) -> str:
    """A tab, a semicolon or a comma, in that order of rank; or else runs of spaces."""
    if declared := re.match(r'(?i)"?sep=([^\r\n"\\^\]])', text):
        return declared[1]
    spaced = _body(text, SPACES)
    splitting = []
    for separator in "\t;,":
        rows = _body(text, separator)
        if not rows or 2 * sum(len(row) > 1 for row in rows) < len(rows):
            continue
        splitting.append(separator)
        # Cells such as "8   307.0" or "2," show that this is not what separates the numbers.
        glued = 2 * sum(any(map(_is_glued, row)) for row in rows) > len(rows)
        only_aligns = separator == "\t" and _evenness(spaced) == 1 > _evenness(rows)
        spaces_do_better = (glued or only_aligns) and _numbers(spaced) >= _numbers(rows)
        pads = separator == "\t" and all(row[0].endswith((",", ";")) for row in rows)
        if _numbers(rows) and not spaces_do_better and not pads:
            return separator
    if splitting and not _numbers(spaced):
        return splitting[0]
    # A file that stops at a broken quote has too few rows to judge, so its first line decides.
    return SPACES if _numbers(spaced) else next((s for s in "\t;," if s in text[:1000]), SPACES)


def _body(text: str, separator: str) -> list[list[str]]:
    """The sampled rows from the first that has a digit in it, so that titles do not count."""
    rows = [cells for _, cells in sample(text, separator)]
    return list(dropwhile(lambda cells: not re.search(r"\d", "".join(cells)), rows)) or rows


def _numbers(rows: list[list[str]]) -> int:
    return sum(is_number(cell) for row in rows[-20:] for cell in row)


def _evenness(rows: list[list[str]]) -> float:
    return max(Counter(map(len, rows)).values()) / len(rows) if rows else 0


def _is_glued(cell: str) -> bool:
    numbers = [is_number(word) for word in cell.split()]
    return len(numbers) > 1 and any(map(all, zip(numbers, numbers[1:]))) and not is_number(cell)
