"""Roots, logarithms and sines are seldom fractions. Here each is a fraction of 50 good digits."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from math import isqrt

from ..exact import InputError
from ..notation import brief, significant

WORKING = Context(prec=50, Emin=MIN_EMIN, Emax=MAX_EMAX)
PI = Decimal("3.14159265358979323846264338327950288419716939937511")
MAX_EXPONENT = 10_000
NEGLIGIBLE = Fraction(1, 10**35)


def approximate(value: Fraction) -> Decimal:
    """A fraction at working precision."""
    return significant(value, WORKING.prec)


def root(value: Fraction) -> Fraction:
    """The square root, which is exact if it can be.

    >>> print(root(Fraction(4, 9)), significant(root(Fraction(2)), 17))
    2/3 1.414213562373095
    """
    if value < 0:
        raise InputError(f"{brief(value)} is negative, so it has no square root")
    guess = Fraction(isqrt(value.numerator), isqrt(value.denominator))
    return guess if guess * guess == value else Fraction(WORKING.sqrt(approximate(value)))


@lru_cache
def ln(value: Fraction) -> Fraction:
    if value <= 0:
        raise InputError(f"{brief(value)} is not above 0, so it has no logarithm")
    return Fraction(WORKING.ln(approximate(value)))


@lru_cache
def log10(value: Fraction) -> Fraction:
    return Fraction(WORKING.log10(approximate(value))) if value > 0 else ln(value)


@lru_cache
def exp(value: Fraction) -> Fraction:
    if abs(value) > MAX_EXPONENT:
        raise InputError(f"the exponent {brief(value)} is past the limit of ±{MAX_EXPONENT:,}")
    return Fraction(WORKING.exp(approximate(value)))


def sin(angle: Fraction) -> Fraction:
    """By its series, x − x³/3! + x⁵/5! − …, once whole turns are taken away."""
    if abs(angle) > 10**12:
        raise InputError(f"the angle {brief(angle)} is past the limit of 10¹²")
    turn = 2 * Fraction(PI)
    with localcontext(WORKING):
        x = total = term = approximate(angle - round(angle / turn) * turn)
        for k in range(2, 70, 2):
            term *= -x * x / (k * (k + 1))
            total += term
    # At multiples of π/6 it can be 0, 1/2 or 1, and then it should be exactly that.
    halves = Fraction(round(2 * total), 2)
    is_halves = abs(Fraction(total) - halves) < NEGLIGIBLE * min(Fraction(1), abs(angle))
    return halves if is_halves else Fraction(total)


def cos(angle: Fraction) -> Fraction:
    return sin(angle + Fraction(PI) / 2)


def agree(a: Fraction, b: Fraction) -> bool:
    """Whether two numbers are equal, or would be but for our own last digits."""
    if a == b:
        return True
    if max(a.denominator, b.denominator) < 10**30:
        return False
    if not a or not b:
        return abs(a or b) <= NEGLIGIBLE
    p, q = a.numerator * b.denominator, b.numerator * a.denominator
    return abs(p - q) * NEGLIGIBLE.denominator <= abs(p)
