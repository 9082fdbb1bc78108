"""One column of a saved table: which cells are numbers, and how the numbers are written."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..exact.values import MINUS_SIGNS, NUMBER

MISSING = {"", "na", "nan", "?", "#n/a", "n/a", "<na>", "null"}
BETWEEN = "\0"  # a column is kept as one string, which takes far less memory than a list of cells
_GROUPING = " \u00a0\u202f\u2009'’"
_NINES = str.maketrans("012345678", "9" * 9)


def _grouped(point: str, other: str) -> re.Pattern[str]:
    groups = rf"(?:[{other}]\d\d)*(?:[{other}{_GROUPING}]\d\d\d)+"  # 1,234,567 or 12,34,567
    return re.compile(rf"[-+]?[1-9]\d?\d?{groups}(?:[{point}]\d*)?")


_GROUPED = {".": _grouped(".", ","), ",": _grouped(",", ".")}


def marks(cell: str) -> str:
    """The decimal marks under which this cell is a number: ".", ",", both, or neither.

    >>> marks("2.5"), marks("1.234,5"), marks("1,234"), marks("two")
    ('.', ',', '.,', '')
    """
    cell = cell.translate(MINUS_SIGNS)
    point = NUMBER.fullmatch(cell) or _GROUPED["."].fullmatch(cell)
    comma = "." not in cell and cell[-1:] != "," and NUMBER.fullmatch(cell.replace(",", "."))
    return "." * bool(point) + "," * bool(comma or _GROUPED[","].fullmatch(cell))


def is_number(cell: str) -> bool:
    return bool(marks(cell))


def is_word(cell: str) -> bool:
    """Whether a cell is neither a number nor missing."""
    return cell.lower() not in MISSING and not marks(cell)


def mostly_numbers(column: Iterable[str]) -> bool:
    """Whether at least half of the cells that are not missing are numbers."""
    cells = Counter(column)
    numbers = sum(times for cell, times in cells.items() if is_number(cell))
    present = sum(times for cell, times in cells.items() if cell.lower() not in MISSING)
    return numbers > 0 and 2 * numbers >= present


@dataclass(eq=False)
class Column:
    """A column's name ("" if it has none), its number from 1, and its cells."""

    name: str
    number: int
    packed: str
    header_line: int = 1

    def cells(self) -> list[str]:
        return self.packed.split(BETWEEN)

    def _shape_of_each(self) -> list[str]:
        return self.packed.translate(_NINES).split(BETWEEN)

    @cached_property
    def shapes(self) -> set[str]:
        """The cells with every digit as 9. A million numbers come in only a few shapes."""
        return set(self._shape_of_each())

    @cached_property
    def is_numeric(self) -> bool:
        mixed = any(map(is_word, self.shapes)) and any(map(is_number, self.shapes))
        return mostly_numbers(self._shape_of_each() if mixed else self.shapes)

    def rows_like(self, shapes: Iterable[str]) -> list[int]:
        """The rows whose cells have one of these shapes."""
        if not (wanted := set(shapes)):
            return []
        return [row for row, shape in enumerate(self._shape_of_each()) if shape in wanted]

    @cached_property
    def evidence(self) -> set[str]:
        """The decimal marks that some cell of this column insists on."""
        found = set(map(marks, self.shapes)) & {".", ","}
        # A shape hides a leading zero, which shows that 0,125 has no thousands in it.
        return found or {mark for mark in ".," if self.row_with_zero_before(mark) >= 0}

    def row_with_zero_before(self, mark: str) -> int:
        """The first row like 0,125 or 012,5, or -1."""
        match = mark in self.packed and re.search(rf"0(?<![\d.,]0)\d?\d?[{mark}]\d", self.packed)
        return self.packed.count(BETWEEN, 0, match.start()) if match else -1

    def plain_cells(self, mark: str) -> list[str]:
        """The cells with a decimal point for `mark`, and no thousands separators."""
        text = self.packed
        for separator in _GROUPING + ".,".replace(mark, ""):
            text = text.replace(separator, "")
        return text.replace(mark, ".").translate(MINUS_SIGNS).split(BETWEEN)
