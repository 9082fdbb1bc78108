"""What do we do where a fraction cannot be the answer?

Square roots and tail probabilities are irrational, so at that last step we round. We use
Decimals, because a float stops at 1e-308 and real p-values go far below that. The working has
50 digits, and 17 are reported.
"""

from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import count

from ..formula.irrational import PI, WORKING, approximate
from ..notation import significant

NEGLIGIBLE = Decimal("1e-25")


def reported(value: Fraction | Decimal) -> Decimal:
    """A result at the precision that we stand behind."""
    return significant(value, 17)


@lru_cache
def f_tail(f: Fraction, top: int, bottom: int) -> Decimal:
    """The chance of an F this large or larger, on `top` and `bottom` degrees of freedom.

    t² is an F with top = 1, so this also gives the two-sided p of a t.

    >>> print(reported(f_tail(Fraction(1), 1, 1)))
    0.5
    """
    if f == 0:
        return Decimal(1)
    x, a, b = bottom / (bottom + top * f), Fraction(bottom, 2), Fraction(top, 2)
    with localcontext(WORKING):
        # The small side is computed directly: 1 − (nearly 1) would lose all of its digits.
        return _beta_share(x, a, b) if x < (a + 1) / (a + b + 2) else 1 - _beta_share(1 - x, b, a)


@lru_cache
def critical_t(df: int, level: Fraction = Fraction(95, 100)) -> Fraction:
    """The t whose two-sided p is 1 − level, by Newton's method from below it.

    >>> print(significant(critical_t(10), 7))
    2.228139
    """
    with localcontext(WORKING):
        t = step = approximate(level) * 2 if level > Fraction(94, 100) else approximate(level)
        while abs(step) > t * NEGLIGIBLE * 1000:
            square = Fraction(t) ** 2
            slope = 2 * _beta_peak(df / (df + square), Fraction(df, 2), Fraction(1, 2)) / t
            step = (f_tail(square, 1, df) - approximate(1 - level)) / slope
            t += step
    return Fraction(t)


def _beta_share(x: Fraction, a: Fraction, b: Fraction) -> Decimal:
    """The incomplete beta function Iₓ(a, b), from its continued fraction 1 + d₁/(1 + d₂/(1 + …)).

    Lentz's method works through it from the top, so it can stop once a level changes nothing.
    """
    peak = _beta_peak(x, a, b)
    z, p, q = approximate(x), approximate(a), approximate(b)
    value, upper, lower = Decimal(1), Decimal(1), Decimal(0)
    for level in count(1):
        k = level // 2
        d = -(p + k) * (p + q + k) if level % 2 else k * (q - k)
        d *= z / ((p + level - 1) * (p + level))
        upper, lower = 1 + d / upper, 1 / (1 + d * lower)
        value *= upper * lower
        if abs(upper * lower - 1) < NEGLIGIBLE:
            break
    return peak / (p * value)


def _beta_peak(x: Fraction, a: Fraction, b: Fraction) -> Decimal:
    """xᵃ(1 − x)ᵇ · Γ(a + b) / Γ(a)Γ(b), by way of logarithms."""
    p, q = approximate(a), approximate(b)
    powers = p * approximate(x).ln() + q * approximate(1 - x).ln()
    return (powers + _log_gamma(p + q) - _log_gamma(p) - _log_gamma(q)).exp()


@lru_cache
def _log_gamma(z: Decimal) -> Decimal:
    """ln Γ(z), by Stirling's series. That needs a large z, which Γ(z + 1) = z·Γ(z) provides."""
    climbed = Decimal(1)
    while z < 100:
        climbed, z = climbed * z, z + 1
    series = 1 / (12 * z) - 1 / (360 * z**3) + 1 / (1260 * z**5) - 1 / (1680 * z**7)
    return z * z.ln() - z + ((2 * PI / z).sqrt() / climbed).ln() + series
