"""What if y does not follow a straight line in x, or x is not a number at all?

"Linear" means linear in θ. A column of X can be anything that is worked out from the data: log(x),
1/x, or x times z. Categories become columns of 0 and 1, one for each level. Those add up to the
column of ones, which would make the bowl a trough, so the first level is left out. It is the
baseline, and each other level's θ says how far that level lies above it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce
from itertools import product
from math import prod
from typing import Any, NamedTuple

from ..exact import InputError
from ..exact.containers import plain_items
from ..exact.effort import check_terms
from ..exact.features import Features
from ..exact.form import Form
from ..exact.labels import Labels
from ..exact.values import NUMBER
from ..formula import tree
from ..formula.terms import (
    Columns,
    Place,
    columns_in,
    factors_of,
    name_of,
    place_of,
    values_of,
)
from ..formula.tree import Formula
from ..notation import as_typed, factor, printable, quoted
from ..vector import Vector

Level = str | Fraction
ROW, POINT = partial(place_of, "row", None), partial(place_of, "point", None)


class Part(NamedTuple):
    """One column of X: an amount, in the rows that have these levels, and 0 in the others."""

    amount: Formula | None
    levels: tuple[tuple[str, Level], ...]

    @property
    def name(self) -> str:
        names = [name_of(self.amount)] if self.amount else []
        names += [f"{group} = {_written(level)}" for group, level in self.levels]
        return "·".join(map(factor, names)) if names[1:] else names[0]

    def values(self, table: Columns, place: Place) -> tuple[Vector, bool]:
        """And whether they are rounded."""
        columns = [Vector([int(cell == level) for cell in table[g]]) for g, level in self.levels]
        amounts, is_rounded = values_of(self.amount, table, place) if self.amount else (None, False)
        return reduce(Vector.times, columns + ([amounts] if amounts else [])), is_rounded


class Terms(dict[str, Vector]):
    """The columns that some formulas make of a table, by name.

    >>> from ..formula.terms import parse_term
    >>> table = {"x": Vector([1, 2, 4]), "soil": ["sand", "clay", "sand"]}
    >>> Terms([parse_term(term, list(table)) for term in ("1/x", "soil")], table)
    {'1/x': Vector([1, '1/2', '1/4']), 'soil = sand': Vector([1, 0, 1])}
    """

    def __init__(
        self,
        formulas: list[Formula],
        table: Columns,
        place: Place = ROW,
        intercept: bool = True,
    ) -> None:
        self.formulas, self.table, self.place = formulas, table, place
        texts = [name for name, column in table.items() if not isinstance(column, Vector)]
        terms = [factors_of(formula, texts) for formula in formulas]
        self.levels = {group: _levels(group, table) for _, groups in terms for group in groups}
        self.parts = _parts(terms, self.levels, intercept)
        self.is_rounded = False
        for part in self.parts:
            if part.name in self:
                raise InputError(f"{quoted(part.name)} is chosen twice")
            self[part.name], is_rounded = part.values(table, place)
            self.is_rounded |= is_rounded

    @property
    def _is_as_made(self) -> bool:
        return list(self) == [part.name for part in self.parts]

    def without_intercept(self) -> "Terms":
        """With no column of ones, a first group has room for all its levels."""
        if not self.levels or not self._is_as_made:
            return self
        terms = Terms(self.formulas, self.table, self.place, intercept=False)
        terms.is_rounded |= self.is_rounded
        return terms

    def form(self, degree: int, intercept: bool) -> Form:
        """Plain columns need no recipe. Nor can a dict that has been changed since have one."""
        labels = tuple(self)
        are_plain = not self.levels and all(term.kind == "label" for term in self.formulas)
        if are_plain or not self._is_as_made:
            return Form(labels, degree, intercept, self.is_rounded)
        return Recipe(labels, degree, intercept, self.is_rounded, self.parts, self.levels)


def _levels(group: str, table: Columns) -> list[Level]:
    """In sorted order: numbers by size, and words as a dictionary has them."""
    column = table[group]
    levels: list[Level] = (
        [*sorted(set(column))]
        if isinstance(column, Vector)
        else [*sorted(set(column), key=lambda word: (word.casefold(), word.swapcase()))]
    )
    if len(levels) < 2:
        only = quoted(_written(levels[0]))
        raise InputError(f"{group} has only one level, {only}, in the rows that are used")
    return levels


def _parts(
    terms: list[tuple[list[Formula], list[str]]], levels: dict[str, list[Level]], intercept: bool
) -> list[Part]:
    """A group loses its first level where the rest of its term is in the model by itself."""
    present = {frozenset([*numbers, *groups]) for numbers, groups in terms}
    ones = frozenset[Formula | str]()  # the term that is a product of nothing
    if intercept:
        present.add(ones)
    parts: list[Part] = []
    for numbers, groups in terms:
        whole = frozenset([*numbers, *groups])
        kept = [levels[g][1:] if whole - {g} in present else levels[g] for g in groups]
        keeps_all = kept == [levels[g] for g in groups]
        if len(groups) > 1 and not numbers and ones in present and keeps_all:
            raise InputError(f"a product of groups needs {' and '.join(groups)} as terms too")
        if len(whole) == len(groups) == 1:  # all its levels together do the work of the ones
            present.add(ones)
        check_terms(len(parts) + prod(map(len, kept)))
        amount = tree.product(*numbers) if numbers else None
        parts += [Part(amount, tuple(zip(groups, chosen))) for chosen in product(*kept)]
    return parts


def _written(level: Level) -> str:
    return printable(level) if isinstance(level, str) else as_typed(level)


@dataclass(frozen=True, eq=False)
class Recipe(Form):
    """The form of a model with such terms. A new point gives the columns' own values."""

    parts: Sequence[Part] = ()
    levels: dict[str, list[Level]] = field(default_factory=dict)

    @property
    def inputs(self) -> Labels:
        names = [
            name
            for amount, levels in self.parts
            for name in [*(columns_in(amount) if amount else ()), *dict(levels)]
        ]
        return tuple(dict.fromkeys(names))

    @property
    def baselines(self) -> list[str]:
        """The levels that have no column of their own."""
        alone = [part.levels[0] for part in self.parts if not part.amount and not part.levels[1:]]
        anywhere = [level for part in self.parts for level in part.levels]
        return [
            f"{group} = {_written(first)}"
            for group, (first, *_) in self.levels.items()
            if (group, first) not in (alone if group in dict(alone) else anywhere)
        ]

    def features(self, columns: Sequence[Any]) -> Features:
        given = dict(zip(map(str, self.inputs), columns))
        table = {name: self._known(name, column) for name, column in given.items()}
        Features.check_lengths((name, len(column)) for name, column in table.items())
        made = [part.values(table, POINT)[0] for part in self.parts]
        return Features(self.labels, made)

    def _known(self, name: str, values: Any) -> Vector | list[str]:
        levels = self.levels.get(name, [])
        column = column_of(name, values, is_text=any(isinstance(level, str) for level in levels))
        if levels and (unknown := [cell for cell in column if cell not in levels]):
            listing = ", ".join(quoted(_written(level)) for level in levels)
            raise InputError(
                f"{name} has no level {quoted(_written(unknown[0]))}. Its levels are {listing}"
            )
        return column


def column_of(name: str, values: Any, is_text: bool | None = None) -> Vector | list[str]:
    """Numbers, or text. Unless `is_text` says which, a column is text if most of it is words."""
    items = plain_items(values)
    if is_text is None:
        words = sum(isinstance(item, str) and not NUMBER.fullmatch(item.strip()) for item in items)
        is_text = 2 * words > len(items)
    if not is_text:
        return Vector(items, f"row {{}}, column {name}")
    for row, item in enumerate(items, 1):
        if not isinstance(item, str | int) or item == "":
            raise InputError(f"row {row}, column {name}: {quoted(str(item))} is not a level")
    return list(map(str, items))
