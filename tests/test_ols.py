from fractions import Fraction
from unittest.mock import Mock

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests import oracles
from tinyols import InputError, Matrix, SingularMatrixError, ols
from tinyols.testing import full_rank_problems, rank_deficient_problems, vectors

problems = full_rank_problems() | rank_deficient_problems()


@given(problems)
def test_the_residual_is_at_right_angles_to_every_column(p):
    r = [oracles.dot(row, p.theta) - y for row, y in zip(p.X, p.y)]
    assert not any(oracles.dot(column, r) for column in p.X.columns)
    assert not any(ols.gradient(p.X, p.y, p.theta))


@given(st.data(), problems)
def test_no_nudge_of_theta_lowers_the_cost(data, p):
    nudged = p.theta + data.draw(vectors(p.X.shape[1])) / 100
    assert ols.cost(p.X, p.y, nudged) == oracles.rss(p.X, p.y, nudged) / (2 * len(p.y))
    assert ols.cost(p.X, p.y, nudged) >= ols.cost(p.X, p.y, p.theta)


@given(st.data(), problems)
def test_the_gradient_is_the_slope_of_the_cost(data, p):
    theta, step = (data.draw(vectors(p.X.shape[1])) for _ in "12")
    rise = ols.cost(p.X, p.y, theta + step) - ols.cost(p.X, p.y, theta - step)
    assert ols.gradient(p.X, p.y, theta).dot(step) == rise / 2


@given(st.lists(st.tuples(st.fractions(), st.fractions()), min_size=2, max_size=8))
def test_the_line_agrees_with_the_schoolbook_sums(points):
    (x, y), m = zip(*points), len(points)
    sxx, syy, sxy = (m * oracles.dot(u, v) - sum(u) * sum(v) for u, v in [(x, x), (y, y), (x, y)])
    assume(sxx)
    fit = ols.fit(x, y)
    assert list(fit.theta) == [(sum(y) - sxy / sxx * sum(x)) / m, sxy / sxx]
    assert fit.r_squared == (sxy**2 / (sxx * syy) if syy else None)
    assert fit.rss == oracles.rss(fit.X, y, fit.theta) == 2 * m * fit.cost
    assert [fit.predict(value) - observed for value, observed in points] == list(fit.residuals)


@given(full_rank_problems())
def test_the_normal_equation_agrees_with_cramers_rule(p):
    assert list(ols.normal_equation(p.X, p.y)) == oracles.least_squares(p.X, p.y)


@given(problems)
def test_the_projection_is_idempotent(p):
    shadow = ols.project(p.X, p.y)
    assert ols.project(p.X, shadow) == shadow == p.X @ p.theta


@pytest.mark.parametrize(
    ("x", "why"),
    [
        ({"feet": [1, 2, 4], "inches": [12, 24, 48]}, "inches = 12·feet.\nDrop inches, or take"),
        ({"C": [0, 10, 20], "F": [32, 50, 68]}, "F = 32 + 9/5·C"),
        ([5, 5, 5], "x is constant"),
        ([[1, 2, 3], [4, 5, 7], [0, 1, 0]], "4 terms but 3 rows"),
    ],
)
def test_a_singular_fit_says_why_and_what_to_do(x, why):
    with pytest.raises(SingularMatrixError) as error:
        ols.fit(x, [1, 2, 4])
    assert why in str(error.value)
    assert "shortest" in str(error.value) and "ridge" in str(error.value)


def test_a_given_column_of_ones_counts_as_the_intercept():
    assert ols.fit([[1, 1], [2, 1], [3, 1]], [2, 4, 5], intercept=False).r_squared == Fraction(
        27, 28
    )


def test_fit_goes_through_the_formula(monkeypatch):
    monkeypatch.setattr(ols, "normal_equation", spy := Mock(wraps=ols.normal_equation))
    ols.fit([1, 2, 3], [2, 4, 5])
    assert spy.call_count == 1


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: ols.fit([1, 2, 3], [1, 2]), "X is 3×2 but y is 2×1"),
        (lambda: ols.fit([1, 2, float("nan")], [1, 2, 3]), "row 3, column x:"),
        (lambda: ols.fit({"a{}": [1, None]}, [1, 2]), "row 2, column a{}:"),
        (
            lambda: ols.fit({"a": [1, 2], "b": [1]}, [1, 2]),
            "'a' has 2, 'b' has 1",
        ),
        (lambda: ols.fit([1, 2], [1, "two"]), "row 2, column y:"),
        (lambda: ols.fit([], []), "no rows"),
        (lambda: ols.fit([[1, 2]], [1], degree=2), "exactly one feature"),
        (lambda: ols.fit([1], [1], degree=10**9), "limit of 10 minutes"),
        (lambda: ols.fit([1], [1], degree=1.5), "whole number"),
        (lambda: ols.fit([[0] * 2000], [1]), "2,000 terms"),
        (lambda: ols.fit([1, 2], [1, 2]).predict([1, 2]), "needs 1 number"),
        (lambda: ols.cost(Matrix([[1]]), [1], [1, 2]), "1×1 and a 2×1"),
    ],
)
def test_bad_input_names_its_cause(attempt, message):
    with pytest.raises(InputError) as error:
        attempt()
    assert message in str(error.value)
