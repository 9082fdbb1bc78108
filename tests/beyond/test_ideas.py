"""The theorem of each idea."""

from fractions import Fraction
from itertools import pairwise, product
from math import log
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracles
from tinyols import InputError, Matrix, SingularMatrixError, Vector, ols
from tinyols.beyond import inference, model
from tinyols.beyond.bias_variance import accuracy
from tinyols.beyond.descent import DivergenceError, descend
from tinyols.beyond.likelihood import best_variance, log_likelihood
from tinyols.beyond.pseudoinverse import pseudoinverse
from tinyols.beyond.qr import least_squares, qr
from tinyols.beyond.ridge import ridge
from tinyols.beyond.scaling import scaled
from tinyols.beyond.weights import weighted
from tinyols.testing import full_rank_problems, matrices, rank_deficient_problems, vectors

problems = full_rank_problems() | rank_deficient_problems()
positive = st.fractions(Fraction(1, 10), 10, max_denominator=10)
X, y = ols.design_matrix([1, 2, 3, 4]), Vector([5, 2, 3, 1])


@given(full_rank_problems())
def test_ridge_at_zero_is_least_squares(p):
    assert list(ridge(p.X, p.y, 0)) == oracles.least_squares(p.X, p.y)


@given(problems, positive, positive)
def test_ridge_turns_any_trough_into_a_bowl_and_shrinks_the_slopes(p, strength, more):
    X = ols.design_matrix(p.X)
    theta = ridge(X, p.y, strength)
    assert X.T @ (p.y - X @ theta) == strength * Vector([0, *theta[1:]])
    smaller = ridge(X, p.y, strength + more)[1:]
    assert smaller.dot(smaller) <= theta[1:].dot(theta[1:])


@given(st.data(), full_rank_problems())
def test_a_whole_weight_repeats_a_row(data, p):
    weights = [data.draw(st.integers(1, 3)) for _ in p.y]
    rows = [i for i, weight in enumerate(weights) for _ in range(weight)]
    repeated = Matrix([p.X.rows[i] for i in rows]), [p.y[i] for i in rows]
    assert list(weighted(p.X, p.y, weights)) == oracles.least_squares(*repeated)
    for strength in (None, 2):
        ours = model.fit(p.X, p.y, weights=weights, ridge=strength, shortest=True)
        theirs = model.fit(*repeated, ridge=strength, shortest=True)
        assert (ours.theta, ours.r_squared) == (theirs.theta, theirs.r_squared)
        assert ours.rss == oracles.rss(theirs.X, theirs.y, theirs.theta)


def test_a_zero_weight_is_no_row_and_a_negative_one_is_refused():
    with_it = model.fit([1, 2, 3, 9], [2, 4, 5, 0], weights=[1, 1, 1, 0])
    assert inference.table(with_it) == inference.table(ols.fit([1, 2, 3], [2, 4, 5]))
    for weights, why in [([1, -1, 1, 1], "row 2 is negative"), ([0] * 4, "every"), ([1], "each")]:
        with pytest.raises(InputError, match=why):
            weighted(X, y, weights)
    with pytest.raises(InputError, match="0 or more"):
        ridge(X, y, -1)


@given(problems)
def test_descent_never_raises_the_cost_and_closes_in(p):
    walk = descend(p.X, p.y, steps=8, exact_steps=8)
    assert walk.costs == [oracles.rss(p.X, p.y, t) / (2 * len(p.y)) for t in walk.thetas]
    for before, after in pairwise(walk.thetas):
        assert after == before - walk.rate * ols.gradient(p.X, p.y, before)
        assert ols.cost(p.X, p.y, after) <= ols.cost(p.X, p.y, before)
        far, near = before - p.theta, after - p.theta
        assert near.dot(near) < far.dot(far) or not any(far)


def test_a_long_descent_stays_short_and_arrives():
    theta = descend(X, y, steps=5000).thetas[-1]
    assert max(map(abs, theta - Vector(["11/2", "-11/10"]))) < 1e-25
    assert all(entry.denominator <= 10**30 for entry in theta)


def test_a_rate_that_diverges_is_reported():
    assert descend(X, y, steps=300, rate="0.239").costs[-1] < 4
    with pytest.raises(DivergenceError, match="A safe rate is 2/17"):
        descend(X, y, steps=10**9, rate="0.241")


@given(problems)
def test_qr_multiplies_back_and_its_columns_are_at_right_angles(p):
    Q, R = qr(p.X)
    assert oracles.product(Q, R) == oracles.lists(p.X)
    for i, j in product(range(R.shape[0]), repeat=2):
        assert i <= j or (Q.T @ Q)[i, j] == 0 == R[i, j]
    if p.X.null_space():
        pytest.raises(SingularMatrixError, least_squares, p.X, p.y)
    else:
        assert list(least_squares(p.X, p.y)) == oracles.least_squares(p.X, p.y)


@given(problems)
def test_the_pseudoinverse_meets_the_four_penrose_conditions(p):
    A, P = p.X, pseudoinverse(p.X)
    assert (A @ P @ A, P @ A @ P, (A @ P).T, (P @ A).T) == (A, P, A @ P, P @ A)
    assert P @ p.y == p.theta


@given(problems, st.booleans())
def test_scaling_does_not_change_the_predictions(p, intercept):
    X = ols.design_matrix(p.X, intercept=intercept)
    Z, S = scaled(X)
    assert X @ (S @ ols.all_solutions(Z, p.y).particular) == ols.project(X, p.y)
    for z in Z.columns:
        if len(set(z)) > 1:
            assert max(z) - min(z) == 1 and (sum(z) == 0 or not intercept)


@given(st.data(), problems, positive)
def test_the_best_theta_and_variance_are_the_most_likely(data, p, variance):
    nudged = p.theta + data.draw(vectors(p.X.shape[1]))
    top = log_likelihood(p.X, p.y, p.theta, variance)
    assert log_likelihood(p.X, p.y, nudged, variance) <= top
    best = best_variance(p.X, p.y)
    assert best == (oracles.rss(p.X, p.y, p.theta) / len(p.y) or None)
    assert best is None or log_likelihood(p.X, p.y, p.theta, best) >= top


def test_the_likelihood_is_a_product_of_bells():
    right = sum(log(NormalDist(1 + x, 2).pdf(value)) for x, value in zip([1, 2, 3, 4], y))
    assert float(log_likelihood(X, y, [1, 1], 4)) == pytest.approx(right, rel=1e-14)


@given(matrices(3, 1), vectors(2), positive, st.integers(0, 2))
def test_error_is_bias_squared_plus_variance_over_all_noise(x, truth, sigma, strength):
    X = ols.design_matrix(x)
    strength = strength or len(X.null_space())
    noises = product([-sigma, sigma], repeat=3)
    misses = [ridge(X, X @ truth + Vector(noise), strength) - truth for noise in noises]
    mean = sum(misses, Vector([0, 0])) / 8
    spread = Matrix([miss - mean for miss in misses])
    result = accuracy(X, truth, sigma**2, strength)
    assert result.bias == mean and (strength or not any(mean))
    assert result.covariance == spread.T @ spread / 8
    assert result.error == sum(miss.dot(miss) for miss in misses) / 8
