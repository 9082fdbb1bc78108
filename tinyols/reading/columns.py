"""A table in a work file, as claims: one for each column, and one for each sum at its foot."""

import re
from contextlib import suppress
from fractions import Fraction

from ..formula import tree
from ..formula.tree import Formula
from .claims import Claim, Reader, Side
from .workfile import Table

_COUNTERS = re.compile(r"(?i)i|j|#|no\.?|obs\w*|point|row|index|student|case")


def table_claims(table: Table, reader: Reader) -> list[Claim]:
    rows, width = table.rows, len(table.header)
    is_summed = table.is_summed or _ends_in_sums(table)
    body = rows[:-1] if is_summed else rows
    columns, sums = [], []
    for j, heading in enumerate(table.header):
        cells = [(line, row[j] if j < len(row) else "") for line, row in body]
        if _COUNTERS.fullmatch(heading) or not any(text for _, text in cells):
            continue
        # Of "e = y − ŷ" the formula says more, and of "ŷ = 2 + 3x" the name.
        names = heading.split("=")
        name = reader.side(table.line, names[0 if re.search(r"\d", names[-1]) else -1])
        entries = [reader.side(line, text).readings for line, text in cells]
        column = Formula("list", tuple(found[0] if found else tree.name("?") for found in entries))
        lines = tuple(line for line, _ in cells)
        columns.append(Claim([name, Side(table.line, "", [column])], lines=lines))
        line, foot = rows[-1]
        foot = [*[""] * width, *foot][-width:]  # a short row of sums stands under the last columns
        if is_summed and foot[j]:
            total = Side(line, f"Σ{name.text}", [tree.call("Σ", way) for way in name.readings])
            sums.append(Claim([total, reader.side(line, foot[j])]))
    return columns + sums


def cell_claims(column: Claim) -> list[Claim]:
    """A column that is working, and not data, is checked cell by cell."""
    name = column.sides[0]
    return [
        Claim(
            [
                Side(line, name.text, [tree.subscript(way, i) for way in name.readings]),
                Side(line, "", [cell]),
            ],
            lines=(line,),
        )
        for i, (line, cell) in enumerate(zip(column.lines, column.result.parts), 1)
        if cell != tree.name("?")
    ]


def _ends_in_sums(table: Table) -> bool:
    """Whether a last row with no label is short, or in most columns the sum of those above."""
    *body, foot = (row for _, row in table.rows)
    if len(foot) < len(table.header):
        return True
    matches = 0
    for *cells, total in zip(*body, foot):
        with suppress(ValueError, ArithmeticError):
            matches += sum(map(Fraction, cells)) == Fraction(total)
    return len(foot) > 2 and len(body) > 1 and 2 * matches > len(foot)
