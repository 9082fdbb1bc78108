"""The base of Vector: taking values in, holding them, looking at them, and printing them."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any, Self, overload

from .. import notation
from . import InputError
from .array import Array
from .containers import is_list, listed
from .indexing import picks
from .values import over_one_denominator

PLAIN = {int, float, str, Fraction}


class Entries(Array):
    """Exact numbers, held in lowest terms over one positive denominator."""

    __slots__ = ("numerators", "denominator")
    numerators: tuple[int, ...]
    denominator: int

    def __new__(cls, values: Iterable[Any] = (), place: str = "entry {}") -> Self:
        """`place` is how an error names a bad value, with {} for its position."""
        if type(values) is cls:
            return values
        if isinstance(values, Entries):
            return cls.over(values.numerators, values.denominator)
        items = listed(values)
        kinds = set(map(type, items))
        if not kinds <= PLAIN and all(map(is_list, items)):
            items = _one_column(items)
            kinds = set(map(type, items))
        return cls.over(*over_one_denominator(items, kinds, place))

    @classmethod
    def over(cls, numerators: Sequence[int], denominator: int) -> Self:
        """These numerators over this denominator, cancelled to lowest terms."""
        if denominator != 1:
            common = gcd(denominator, *numerators)
            if denominator < 0:
                common = -common
            if common != 1:
                numerators, denominator = [a // common for a in numerators], denominator // common
        made = object.__new__(cls)
        made.numerators, made.denominator = tuple(numerators), denominator
        return made

    def matching(self, other: Iterable[Any]) -> Self:
        """Another vector, which must be as long as this one."""
        if type(other) is not type(self):
            other = type(self)(other)
        if len(self.numerators) != len(other.numerators):
            raise InputError(f"the vectors differ in length: {len(self)} and {len(other)}")
        return other

    def joined(self, other: Self) -> Self:
        """This vector, followed by another."""
        common = lcm(self.denominator, other.denominator)
        return self.over(self._numerators_over(common) + other._numerators_over(common), common)

    def _numerators_over(self, common: int) -> tuple[int, ...]:
        scale = common // self.denominator
        return tuple([a * scale for a in self.numerators]) if scale > 1 else self.numerators

    # Operators

    def dot(self, other: Any) -> Fraction:
        raise NotImplementedError

    def minus(self, factor: Fraction | int, other: Any) -> Self:
        raise NotImplementedError

    def __sub__(self, other: Any) -> Self:
        return self.minus(1, other)

    def __matmul__(self, other: Self) -> Fraction:
        if isinstance(other, Array) and not isinstance(other, Entries):
            return NotImplemented  # the matrix knows how
        return self.dot(other)

    def __rmatmul__(self, other: Any) -> Any:
        items = listed(other)
        if items and is_list(items[0]):
            return type(self)([self.dot(row) for row in items])
        return self.dot(items)

    # Looking inside

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    def __len__(self) -> int:
        return len(self.numerators)

    def __iter__(self) -> Iterator[Fraction]:
        return (Fraction(a, self.denominator) for a in self.numerators)

    def tolist(self) -> list[Fraction]:
        return list(self)

    @overload
    def __getitem__(self, where: int) -> Fraction: ...
    @overload
    def __getitem__(self, where: slice | Sequence[int]) -> Self: ...
    def __getitem__(self, where: Any) -> Fraction | Self:
        if type(where) is int:
            return Fraction(self.numerators[where], self.denominator)
        if type(where) is slice:
            return self.over(self.numerators[where], self.denominator)
        (pick,) = picks(where, self.shape)
        if isinstance(pick, list):
            return self.over([self.numerators[i] for i in pick], self.denominator)
        return self[pick]

    def bounds(self) -> tuple[Fraction, Fraction]:
        """The lowest entry and the highest."""
        low, high = min(self.numerators), max(self.numerators)
        return Fraction(low, self.denominator), Fraction(high, self.denominator)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Entries):
            return NotImplemented
        return self.denominator == other.denominator and self.numerators == other.numerators

    def __hash__(self) -> int:
        return hash((self.numerators, self.denominator))

    def __reduce__(self) -> tuple[Any, ...]:  # how pickle and copy make it again
        return self.over, (self.numerators, self.denominator)

    def __str__(self) -> str:
        return "(" + ", ".join(map(notation.in_full, self)) + ")"

    def __repr__(self) -> str:
        return notation.python("Vector", [self])

    def glance(self) -> list[list[str]]:
        return notation.glance(len(self), 1, lambda i, _: self[i])


def _one_column(rows: Sequence[Any]) -> list[Any]:
    """The values of a table that has a single column."""
    table = [listed(row) for row in rows]
    for i, row in enumerate(table, 1):
        if len(row) != 1:
            raise InputError(f"expected one column of numbers, but row {i} holds {len(row)}")
    return [value for (value,) in table]
