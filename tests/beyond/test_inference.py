from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyols import ols
from tinyols.beyond import model
from tinyols.beyond.approximate import critical_t, f_tail
from tinyols.beyond.inference import table
from tinyols.formula.irrational import root

mpmath = pytest.importorskip("mpmath")

mpmath.mp.dps = 40


def tail(f, top, bottom):
    """The F distribution's density, integrated numerically from f onwards."""
    a, b, f = mpmath.mpf(top) / 2, mpmath.mpf(bottom) / 2, mpmath.mpf(str(float(f)))

    def log_density(x):
        return a * mpmath.log(a * x / b) - (a + b) * mpmath.log1p(a * x / b) - mpmath.log(x)

    cuts = [f * (1 + mpmath.mpf(4) ** k) for k in range(-8, 6)]
    area = mpmath.quad(
        lambda x: mpmath.exp(log_density(x) - log_density(f)), [f, *cuts, mpmath.inf]
    )
    return area * mpmath.exp(log_density(f)) / mpmath.beta(a, b)


@pytest.mark.parametrize(("top", "bottom"), [(1, 1), (1, 30), (1, 10**6), (7, 4), (99, 10**6)])
@pytest.mark.parametrize("f", ["0.25", "1", "3.5", "453", "10000"])
def test_tails_are_good_to_12_digits(f, top, bottom):
    ours = mpmath.mpf(str(f_tail(Fraction(f), top, bottom)))
    assert abs(ours / tail(f, top, bottom) - 1) < 1e-13


@pytest.mark.parametrize("df", [1, 2, 9, 10**6])
def test_the_critical_t_leaves_five_percent(df):
    assert abs(tail(critical_t(df) ** 2, 1, df) * 20 - 1) < 1e-13


@given(st.fractions(min_value=0), st.integers(-900, 900))
def test_a_root_squares_back_at_any_size(value, power):
    value *= Fraction(10) ** power
    assert abs(root(value) ** 2 - value) <= value / 10**45


def test_the_table_of_four_dots():
    """By the schoolbook: Sxx = 5, RSS = 27/10, s² = 27/20, and t on 2 df has a closed form."""
    result = table(ols.fit([1, 2, 3, 4], [5, 2, 3, 1]))
    slope, error = result.terms[1], 0.27**0.5
    t, reach = -1.1 / error, 0.95 * (2 / (1 - 0.95**2)) ** 0.5
    assert (result.df, result.f_df, result.f) == (2, 1, Fraction(121, 27))
    assert (result.r_squared, result.adjusted_r_squared) == (Fraction(121, 175), Fraction(94, 175))
    p = 1 + t / (2 + t * t) ** 0.5
    ours = [slope.t, slope.p, result.f_p, *slope.interval, result.residual_standard_error]
    right = [t, p, p, -1.1 - reach * error, -1.1 + reach * error, 1.35**0.5]
    assert list(map(float, ours)) == pytest.approx(right, rel=1e-13)


def test_f_counts_every_slope():
    """On 2 and 2 degrees of freedom, the tail beyond F is 1 / (1 + F)."""
    result = table(ols.fit(range(5), [1, 0, 3, 9, 11], degree=2))
    assert float(result.f_p) == pytest.approx(1 / (1 + result.f), rel=1e-14)


def test_without_an_intercept_no_degree_of_freedom_goes_to_the_mean():
    result = table(ols.fit([1, 2, 3, 4], [10, 9, 11, 10], intercept=False))
    assert result.adjusted_r_squared == 1 - Fraction(1859, 12060) * Fraction(4, 3)


@pytest.mark.parametrize(
    ("x", "y", "more", "why"),
    [
        ([1, 2], [1, 5], {}, "no more rows than terms"),
        ([1, 2, 3], [2, 4, 6], {}, "perfect"),
        ([1, 2, 3], [7, 7, 7], {}, "y is constant"),
        ([2, 2, 2], [1, 2, 4], {"shortest": True}, "shortest"),
        ([1, 2, 3], [2, 4, 5], {"ridge": 1}, "Ridge"),
    ],
)
def test_what_is_undefined_says_why(x, y, more, why):
    result = table(model.fit(x, y, **more))
    assert why in " ".join(result.undefined)
    assert {result.f, result.f_p, *(term.p for term in result.terms)} == {None}
