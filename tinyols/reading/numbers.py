"""From the cells of the chosen columns to Vectors: which rows count, and what a comma means."""

import re
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, takewhile
from math import isclose, lcm
from typing import NoReturn

from ..exact import InputError
from ..exact.values import DECIMAL, ratio
from ..notation import printable, quoted
from ..vector import Vector
from .choice import label
from .column import MISSING, Column, is_word, marks
from .layout import Table

_TOTALS = (
    r"(?:(?:grand|sub)[- ]?)?(?:totals?|totale|totaal|totaux|summe|gesamt|итого|合计|合計|总计)"
)
_TOTAL = rf"(?i)\W*(?:{_TOTALS}(?:\s*[:(-].*| (?:of|for|all)\b.*)?|.* {_TOTALS})\W*"
_SUMMARY = rf"(?i)\W*(?:sum|mean|average|avg|median|overall|all|Σ|{_TOTALS} .*)\W*"


class Numbers:
    """The rows of a table that a model can use. `dropped` has the reason for each other line."""

    def __init__(self, table: Table, used: list[Column], decimal: str | None) -> None:
        self.table, self.decimal = table, decimal
        reasons = self._totals()
        for column in used:
            words = column.rows_like(filter(is_word, column.shapes))
            if stray := [row for row in words if row not in reasons]:
                hint = (
                    "; if this row is units or a title, delete it"
                    if column.name and stray[0] == 0
                    else ""
                )
                self._refuse(
                    column, stray[0], f"is not a number{hint if column.is_numeric else ''}"
                )
        for column in used:
            for row in column.rows_like(
                shape for shape in column.shapes if shape.lower() in MISSING
            ):
                reasons.setdefault(row, f"{printable(column.name) or label(column)} is missing")
        if len(reasons) == len(table.lines):
            raise InputError(f"no row is left to fit: on line {table.lines[0]}, {reasons[0]}")
        self.skipped = set(reasons)
        self.dropped = {table.lines[row]: reasons[row] for row in sorted(reasons)}

    def vector(self, column: Column) -> Vector:
        """The column's numbers, in the rows that count."""
        cells = column.plain_cells(self._mark(column))
        if skipped := self.skipped:
            cells = [cell for row, cell in enumerate(cells) if row not in skipped]
        try:
            if "/" in column.packed:
                _check_denominators(cells)
            return Vector(cells, "{}")
        except InputError as error:
            position, _, problem = str(error).partition(": ")
            where = f"line {self._kept_lines[int(position) - 1]}, " if position.isdigit() else ""
            raise InputError(f"{where}{label(column)}: {problem if where else error}") from None

    def weightless(self, column: Column, weights: Vector) -> dict[int, str]:
        """The lines whose weight is 0. A negative weight is refused."""
        lowest = weights.bounds()[0]
        rows = [i for i, weight in enumerate(weights) if weight <= 0] if lowest <= 0 else []
        if negative := [i for i in rows if weights[i]]:
            line = self._kept_lines[negative[0]]
            raise InputError(f"line {line}, {label(column)}: a weight cannot be negative")
        return {self._kept_lines[i]: "its weight is 0" for i in rows}

    @cached_property
    def _kept_lines(self) -> list[int]:
        return [line for row, line in enumerate(self.table.lines) if row not in self.skipped]

    def _totals(self) -> dict[int, str]:
        """Rows labelled as a total; and at the very end, as a sum or a mean too."""
        rows, height = set[int](), len(self.table.lines)
        for column in self.table.columns:
            words = list(filter(is_word, column.shapes))
            labels = [word for word in words if re.fullmatch(_SUMMARY, word)]
            totals = set(column.rows_like(word for word in words if re.fullmatch(_TOTAL, word)))
            summaries = set(column.rows_like(labels))
            # A word such as "average" that is also used higher up is a category, not a summary.
            ending = range(min(summaries, default=height), height)
            at_end = len(summaries) == len(labels) and set(ending) <= totals | summaries
            rows |= totals | (summaries if at_end else set())
            # Higher up, "Total North" is a total if it adds up, and "Total Recall" is a film.
            doubtful = column.rows_like(word for word in labels if " " in word)
            rows |= set(filter(self._adds_up, doubtful[:1000]))
        return dict.fromkeys(rows, "it is labelled as a total or a summary")

    def _adds_up(self, row: int) -> bool:
        """Whether the last number in a row is the sum of two or more right above it."""
        upwards = self._last_numbers[max(0, row - 1000) : row + 1][::-1]
        total, *above = [float(c) for c in takewhile(re.compile(DECIMAL).fullmatch, upwards)] or [0]
        return any(isclose(total, running) for running in list(accumulate(above))[1:])

    @cached_property
    def _last_numbers(self) -> list[str]:
        last = [column for column in self.table.columns if column.is_numeric][-1:]
        return last[0].plain_cells(min(last[0].evidence, default=".")) if last else []

    def _mark(self, column: Column) -> str:
        """The decimal mark: as the user says, or the column shows, or the other columns do."""
        readings = {shape: marks(shape) for shape in column.shapes}
        doubtful = [
            s for s, reading in readings.items() if len(reading) == 2 and re.search("[.,]", s)
        ]
        evidence = {self.decimal} if self.decimal else column.evidence
        if doubtful and not evidence:
            evidence = {
                m for other in self.table.columns if other.is_numeric for m in other.evidence
            }
            if len(evidence) != 1:
                if rows := column.rows_like(shape for shape in doubtful if "," in shape):
                    problem = "could have a decimal comma or a thousands comma"
                    self._refuse(column, rows[0], f"{problem}: say which with `decimal=`")
                return "."

        def insisting(mark: str) -> list[int]:
            return column.rows_like(shape for shape in readings if readings[shape] == mark)

        mark = min(evidence, default=".")
        if len(evidence) > 1:  # the column disagrees with itself, and the fewer cells are blamed
            mark = max(",.", key=lambda m: len(insisting(m)))
        other = "." if mark == "," else ","
        misfits = insisting(other) or [column.row_with_zero_before(other)]
        if misfits[0] >= 0:
            self._refuse(column, misfits[0], f"does not fit this column's decimal mark, '{mark}'")
        return mark

    def _refuse(self, column: Column, row: int, problem: str) -> NoReturn:
        cell = quoted(column.cells()[row])
        raise InputError(f"line {self.table.lines[row]}, {label(column)}: {cell} {problem}")


def _check_denominators(cells: list[str]) -> None:
    """Many different fractions make a common denominator so long that it would fill the memory."""
    digits, common = min(20_000, 10**8 // len(cells)), 1
    for cell in {cell for cell in cells if "/" in cell}:
        with suppress(InputError):  # Vector will report it, with its position
            common = lcm(common, ratio(cell)[1])
        if common.bit_length() * 0.3 > digits:
            raise InputError(
                f"its fractions' common denominator is past the limit of {digits:,} digits"
            )
