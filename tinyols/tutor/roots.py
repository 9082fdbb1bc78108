"""A square root, as it is left in a book: 2√21 or 1/√3."""

from fractions import Fraction
from functools import lru_cache
from math import isqrt

from ..formula import tree
from ..formula.irrational import agree
from ..formula.tree import Formula

LARGEST = 10**7  # under the root


@lru_cache
def surd(value: Fraction) -> Formula | None:
    """A value whose square is a short fraction, as a root. None for any other.

    >>> from ..formula import irrational, writing
    >>> [writing.text(surd(irrational.root(Fraction(n)))) for n in (84, "1/3", "9/2", "3/2")]
    ['2√21', '1/√3', '3/√2', '3/√6']
    """
    square = (value * value).limit_denominator(LARGEST)
    is_short = square.numerator * square.denominator <= LARGEST and bool(square) == bool(value)
    if not is_short or not agree(square, value * value):
        return None
    whole, root = _drawn_out(square.numerator * square.denominator)
    times = Fraction(whole, square.denominator)  # the value is this times √root
    if root == 1:
        return tree.number(times if value > 0 else -times)
    if times.denominator == 1:
        size = _times_root(times.numerator, root)
    else:  # with the root below the line, the entries of a unit column all look alike
        times *= root
        size = tree.quotient(tree.number(times.numerator), _times_root(times.denominator, root))
    return tree.minus(size) if value < 0 else size


def _drawn_out(whole: int) -> tuple[int, int]:
    """The a and b for which √whole is a√b."""
    a = next((a for a in range(isqrt(whole), 1, -1) if whole % (a * a) == 0), 1)
    return (a, whole // (a * a)) if whole else (0, 1)


def _times_root(a: int, b: int) -> Formula:
    root = tree.call("√", tree.number(b))
    return root if a == 1 else tree.product(tree.number(a), root, gap="_")
