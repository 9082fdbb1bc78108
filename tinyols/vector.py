"""A vector is a list of numbers. Vectors can be added, scaled, and multiplied by the dot product.

Every entry is an exact Fraction. Adding Fractions one by one is slow, because each sum looks
for a common denominator and then cancels. So a Vector does what you would do by hand: it puts
its entries over one denominator, once. (1/2, 2/3, 1) is kept as the `numerators` (3, 4, 6) and
the `denominator` 6. All the work is then on whole numbers, and `Vector.over` cancels at the end.

What is not mathematics, such as printing, v[i], and making + call `plus`, comes from `Entries`.
"""

from __future__ import annotations

from fractions import Fraction
from math import lcm
from operator import mul

from .exact.entries import Entries


class Vector(Entries):
    """Exact numbers in a row. A Vector never changes: arithmetic makes a new one.

    >>> v = Vector([1, "1/2", 0.25])
    >>> print(v + v, 4 * v, v.dot(v))
    (2, 1, 1/2) (4, 2, 1) 21/16
    """

    def dot(self, other: Vector) -> Fraction:
        """The dot product u·v: multiply matching entries, and add up.

        >>> print(Vector([1, 2, 3]).dot(Vector([2, 4, 5])))
        25
        """
        other = self.matching(other)  # another length is an error
        products = map(mul, self.numerators, other.numerators)  # a·b, for each pair a and b
        return Fraction(sum(products), self.denominator * other.denominator)

    def minus(self, factor: Fraction | int, other: Vector) -> Vector:
        """u − factor·v: the row operation, which elimination repeats.

        >>> print(Vector([6, 14, 25]).minus(2, Vector([3, 6, 11])))
        (0, 2, 3)
        """
        other = self.matching(other)
        below = factor.denominator * other.denominator  # the denominator of factor·v
        common = lcm(self.denominator, below)
        mine = common // self.denominator
        theirs = common // below * factor.numerator
        pairs = zip(self.numerators, other.numerators)
        return Vector.over([mine * a - theirs * b for a, b in pairs], common)

    def plus(self, other: Vector) -> Vector:
        """u + v: matching entries added."""
        return self.minus(-1, other)

    def scaled(self, top: int, bottom: int) -> Vector:
        """Every entry multiplied by the fraction top / bottom."""
        return Vector.over([top * a for a in self.numerators], bottom * self.denominator)

    def times(self, other: Vector) -> Vector:
        """Matching entries multiplied, and not added up: x.times(x) is the column x²."""
        other = self.matching(other)
        products = list(map(mul, self.numerators, other.numerators))
        return Vector.over(products, self.denominator * other.denominator)

    def total(self) -> Fraction:
        """The sum of the entries."""
        return Fraction(sum(self.numerators), self.denominator)


def ones(length: int) -> Vector:
    """The vector (1, 1, …, 1)."""
    return Vector.over([1] * length, 1)


def unit(length: int, position: int) -> Vector:
    """The vector with a 1 at this position, and 0 everywhere else."""
    numerators = [0] * length
    numerators[position] = 1
    return Vector.over(numerators, 1)
