"""A vector is a row of numbers. Vectors can be added, scaled, and multiplied by the dot product.

Every entry is an exact Fraction. Adding Fractions one by one is slow, because each sum looks
for a common denominator and then cancels. So a Vector does what you would do by hand: it puts
its entries over one denominator, once. (1/2, 2/3, 1) is kept as (3, 4, 6) over 6. All the work
is then on whole numbers, with one cancelling at the end. Only this file knows that.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import mul
from typing import Any, overload

from . import notation
from .exact import InputError, Number, listed, over_one_denominator, ratio


class Vector:
    """Exact numbers in a row. A Vector never changes: arithmetic makes a new one.

    >>> v = Vector([1, "1/2", 0.25])
    >>> print(v + v, 4 * v, v.dot(v))
    (2, 1, 1/2) (4, 2, 1) 21/16
    """

    __slots__ = ("_numerators", "_denominator")
    __array_ufunc__ = None  # asks NumPy to leave `number * vector` to us, and so keep it exact
    _numerators: tuple[int, ...]
    _denominator: int

    def __new__(cls, values: Iterable[Any] = (), place: str = "entry {}") -> Vector:
        """`place` is how an error names a bad value, with {} for its position."""
        if isinstance(values, Vector):
            return values
        numerators, denominator = over_one_denominator(listed(values), place)
        return _over(numerators, denominator)

    # Arithmetic

    def dot(self, other: Vector) -> Fraction:
        """The dot product: multiply matching entries, and add up.

        >>> print(Vector([1, 2, 3]).dot(Vector([2, 4, 5])))
        25
        """
        other = self._matching(other)
        total = sum(map(mul, self._numerators, other._numerators))
        return Fraction(total, self._denominator * other._denominator)

    def minus(self, factor: Fraction | int, other: Vector) -> Vector:
        """self − factor·other, which is the step that elimination repeats."""
        other = self._matching(other)
        top, bottom = factor.as_integer_ratio()
        bottom *= other._denominator
        shared = gcd(self._denominator, bottom)
        mine, theirs = bottom // shared, top * (self._denominator // shared)
        differences = [a * mine - b * theirs for a, b in zip(self._numerators, other._numerators)]
        return _over(differences, self._denominator * mine)

    def times(self, other: Vector) -> Vector:
        """Matching entries multiplied, and not added up: x.times(x) is the column x²."""
        other = self._matching(other)
        products = tuple(map(mul, self._numerators, other._numerators))
        return _over(products, self._denominator * other._denominator)

    def __add__(self, other: Vector) -> Vector:
        return self.minus(-1, other)

    def __sub__(self, other: Vector) -> Vector:
        return self.minus(1, other)

    def __mul__(self, factor: Number) -> Vector:
        if isinstance(factor, Vector):
            raise TypeError("* scales a vector by a number; for the dot product, use @")
        top, bottom = ratio(factor)
        return _over([a * top for a in self._numerators], self._denominator * bottom)

    def __truediv__(self, divisor: Number) -> Vector:
        top, bottom = ratio(divisor)
        if top == 0:
            raise ZeroDivisionError("cannot divide by zero")
        if top < 0:  # a denominator is always positive
            top, bottom = -top, -bottom
        return _over([a * bottom for a in self._numerators], self._denominator * top)

    def __neg__(self) -> Vector:
        return self * -1

    __rmul__ = __mul__
    __matmul__ = dot

    def _matching(self, other: Vector) -> Vector:
        if type(other) is not Vector:
            other = Vector(other)
        if len(self._numerators) != len(other._numerators):
            raise InputError(f"the vectors differ in length: {len(self)} and {len(other)}")
        return other

    # Looking inside

    def __len__(self) -> int:
        return len(self._numerators)

    def __iter__(self) -> Iterator[Fraction]:
        return (Fraction(a, self._denominator) for a in self._numerators)

    @overload
    def __getitem__(self, where: int) -> Fraction: ...
    @overload
    def __getitem__(self, where: slice) -> Vector: ...
    def __getitem__(self, where: int | slice) -> Fraction | Vector:
        if isinstance(where, slice):
            return _over(self._numerators[where], self._denominator)
        return Fraction(self._numerators[where], self._denominator)

    def total(self) -> Fraction:
        """The sum of the entries."""
        return Fraction(sum(self._numerators), self._denominator)

    def bounds(self) -> tuple[Fraction, Fraction]:
        """The lowest entry and the highest."""
        low, high = min(self._numerators), max(self._numerators)
        return Fraction(low, self._denominator), Fraction(high, self._denominator)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Vector):
            return NotImplemented
        return self._denominator == other._denominator and self._numerators == other._numerators

    def __hash__(self) -> int:
        return hash((self._numerators, self._denominator))

    def __reduce__(self) -> tuple[Any, ...]:  # how pickle and copy make it again
        return _over, (self._numerators, self._denominator)

    def __str__(self) -> str:
        return "(" + ", ".join(map(notation.whole, self)) + ")"

    def __repr__(self) -> str:
        return notation.python("Vector", [self])

    def _repr_latex_(self) -> str:  # what Jupyter shows
        return f"${notation.grid_latex([[notation.whole(entry)] for entry in self])}$"


def ones(length: int) -> Vector:
    """The vector (1, 1, …, 1)."""
    return _over((1,) * length, 1)


def unit(length: int, position: int) -> Vector:
    """The vector with a 1 at this position, and 0 everywhere else."""
    return _over((0,) * position + (1,) + (0,) * (length - position - 1), 1)


def joined(left: Vector, right: Vector) -> Vector:
    """One vector followed by another."""
    common = lcm(left._denominator, right._denominator)
    return _over(_numerators_over(common, left) + _numerators_over(common, right), common)


def transposed(vectors: Sequence[Vector]) -> tuple[Vector, ...]:
    """The first entry of every vector, then the second of every vector, and so on."""
    common = lcm(*[vector._denominator for vector in vectors])
    numerators = [_numerators_over(common, vector) for vector in vectors]
    return tuple([_over(entries, common) for entries in zip(*numerators)])


def dot_products(lefts: Sequence[Vector], rights: Sequence[Vector]) -> tuple[Vector, ...]:
    """For each vector on the left, its dot products with all the vectors on the right."""
    totals: list[list[int]] = []
    for i, left in enumerate(lefts):
        # Where both sides are the same vectors, a·b = b·a, and the earlier rows have it already.
        known = [row[i] for row in totals] if lefts is rights else []
        entries = left._numerators
        totals.append(known + [sum(map(mul, entries, r._numerators)) for r in rights[len(known) :]])
    common = lcm(*[right._denominator for right in rights])
    if common > 1:
        scales = [common // right._denominator for right in rights]
        totals = [list(map(mul, row, scales)) for row in totals]
    return tuple([_over(row, left._denominator * common) for row, left in zip(totals, lefts)])


def _numerators_over(common: int, vector: Vector) -> tuple[int, ...]:
    """The numerators that this vector would have over a larger denominator."""
    scale = common // vector._denominator
    return tuple([a * scale for a in vector._numerators]) if scale > 1 else vector._numerators


def _over(numerators: Sequence[int], denominator: int) -> Vector:
    """The vector of these numerators over this denominator, cancelled to lowest terms."""
    if denominator > 1 and (common := gcd(denominator, *numerators)) > 1:
        numerators, denominator = [a // common for a in numerators], denominator // common
    vector = object.__new__(Vector)
    vector._numerators, vector._denominator = tuple(numerators), denominator
    return vector
