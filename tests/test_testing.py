import numpy as np
import pytest
from hypothesis import Phase, find, given, settings

from tests import oracles
from tinyols import InputError, Matrix, testing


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
