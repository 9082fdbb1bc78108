from fractions import Fraction
from math import log10

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from tests import oracles
from tinyols import InputError, Matrix, testing

np = pytest.importorskip("numpy")
pandas = pytest.importorskip("pandas")
polars = pytest.importorskip("polars")


@given(testing.invertible_matrices(), testing.singular_matrices())
def test_matrices_are_what_they_claim(A, B):
    assert oracles.leibniz(oracles.lists(A)) != 0 == oracles.leibniz(oracles.lists(B))


@given(testing.full_rank_problems(), testing.rank_deficient_problems())
def test_problems_are_what_they_claim(full, deficient):
    assert oracles.rank(oracles.lists(full.X)) == full.X.shape[1]
    assert oracles.rank(oracles.lists(deficient.X)) < deficient.X.shape[1]


@given(testing.ill_conditioned_problems())
def test_ill_conditioned_problems_have_one_answer_that_floats_find_hard(problem):
    assert oracles.rank(oracles.lists(problem.X)) == problem.X.shape[1]
    assert np.linalg.cond(testing.floats(problem.X)) > 1e4
    assert Matrix(testing.floats(problem.X)) == problem.X


def test_problems_shrink_to_hand_size():
    problem = find(
        testing.full_rank_problems(),
        lambda problem: problem.X.shape[1] > 1,
        settings=settings(phases=[Phase.generate, Phase.shrink]),
    )
    assert problem.X.shape == (2, 2) and all(abs(v) <= 2 for row in problem.X for v in row)


@pytest.mark.parametrize(
    ("got", "exact", "digits"),
    [
        (1.5, "3/2", 17),
        (np.array([[1.001], [2.0]]), [1, 2], 3),
        ([1e-8, 100.0], [0, 100], 10),
        ([float("nan")], [1], 0),
        ([-1e300], ["1e-300"], 0),
    ],
)
def test_correct_digits(got, exact, digits):
    assert testing.correct_digits(got, exact) == pytest.approx(digits)


def test_answers_of_different_sizes_are_refused():
    with pytest.raises(InputError, match="1 and 2"):
        testing.correct_digits([1.0], [1, 2])


@pytest.mark.parametrize(
    ("got", "exact"),
    [(np.ones((2, 2)), [1, 1, 1, 1]), ([[1, 2]], [[1], [2]]), (np.ones((2, 3)), np.ones((3, 2)))],
)
def test_answers_of_different_shapes_are_refused(got, exact):
    with pytest.raises(InputError, match="differ in shape"):
        testing.correct_digits(got, exact)


def test_a_float_is_scored_by_its_real_value():
    assert 7 < testing.correct_digits(np.float32(0.1), "1/10") < 8
    assert 16 < testing.correct_digits([0.1], ["1/10"]) < 17


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_floats_of_other_libraries():
    rows = [[1.0, 2.0], [3.0, 4.0]]
    for table in np.matrix(rows), pandas.DataFrame(rows), polars.DataFrame(rows, orient="row"):
        assert testing.floats(table) == rows


@given(testing.regression_problems())
def test_a_regression_problem_is_fair_and_has_its_ones(problem):
    X = np.column_stack([np.ones(len(problem.y)), testing.floats(problem.x)])
    assert Matrix(X) == problem.X and np.linalg.cond(X.T @ X) <= 100.001
    assert problem.condition == pytest.approx(np.linalg.cond(X.T @ X), rel=1e-5)
    assert np.linalg.lstsq(X, testing.floats(problem.y))[0] == pytest.approx(
        testing.floats(problem.theta)
    )


@pytest.mark.parametrize("kind", ["regression", "full_rank", "rank_deficient", "ill_conditioned"])
@given(
    st.data(), st.integers(2, 4), st.integers(0, 9), st.booleans(), st.sampled_from([2, 50, 1e9])
)
def test_problems_are_as_they_are_asked_for(kind, data, columns, more, intercept, most):
    strategy = getattr(testing, f"{kind}_problems")
    problem = data.draw(strategy(columns + more, columns, intercept, most))
    assert problem.X.shape == (columns + more, columns) and problem.condition <= most
    assert (oracles.rank(oracles.lists(problem.X)) < columns) == (kind == "rank_deficient")
    assert not intercept or set(problem.X[:, 0]) == {1}
    assert Matrix([map(Fraction, row) for row in testing.floats(problem.X)]) == problem.X


@given(testing.ill_conditioned_problems())
def test_the_condition_number_gives_a_threshold_that_lstsq_meets(problem):
    theta = np.linalg.lstsq(testing.floats(problem.X), testing.floats(problem.y))[0]
    assert testing.correct_digits(theta, problem.theta) >= 12 - log10(problem.condition) / 2
