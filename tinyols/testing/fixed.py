"""The problems on which a function is tried. They are the same every time.

They are fair: nothing in them is hard for floats, or for gradient descent. And they are searching:
there are all shapes, zeros where pivots would be, and both signs.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice

from .. import ols
from ..matrix import Matrix
from ..tutor.exercises.backwards import Dice
from ..vector import Vector, ones
from .problem import Problem, condition, curvatures
from .worked import examples

MAX_CONDITION = 100
# The cost of a drawn problem curves this much at the least, and of any at the most. So descent
# arrives at any ordinary rate, from 0.01 to 0.1.
LEAST_CURVATURE, MOST_CURVATURE = 0.6, 9.0
SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 3), (4, 4), (5, 5)]
TALL = [(2, 1), (2, 2), (3, 1), (3, 2), (3, 3), (4, 2), (4, 3), (5, 3), (6, 4), (7, 2), (9, 5)]
# A zero in the first pivot's place: over a negative, in a swap that comes late, and in two swaps.
AWKWARD = [
    [[0, 1], [2, 3]],
    [[0, 2], [-3, 1]],
    [[1, 2, 0], [2, 4, 3], [-2, 1, 1]],
    [[0, 2, 1], [0, 0, -3], [2, 1, 0]],
    [[0, 0, 2], [3, 0, 1], [1, -2, 0]],
    [[0, 2, 0, 1], [3, 0, 1, 0], [0, 0, 0, -2], [1, 1, 4, 0]],
]


def grid(dice: Dice, height: int, width: int, in_halves: bool, most: int = 4) -> Matrix:
    below = 2 if in_halves else 1
    entries = (Fraction(dice.not_zero(most * below), below) for _ in count())
    return Matrix([list(islice(entries, width)) for _ in range(height)])


def rectangles(dice: Dice) -> Iterator[Matrix]:
    for height, width in SHAPES:
        yield from (grid(dice, height, width, in_halves) for in_halves in (False, True))


def invertible(dice: Dice) -> Iterator[Matrix]:
    yield from map(Matrix, AWKWARD)
    yield Matrix([[2, 1], [1, 3]])  # symmetric, for a function that is right only on such
    yield from (e.X for e in examples("inverse") if e.answer["inverse"])
    for size in 1, 2, 2, 2, 3, 3, 3, 4, 4, 5:
        for in_halves in False, True:
            draws = (grid(dice, size, size, in_halves) for _ in count())
            yield next(A for A in draws if A.determinant() and condition(A) <= MAX_CONDITION)


def singular() -> Iterator[Matrix]:
    yield from (Matrix([[1, 2], [2, 4]]), Matrix([[0, 1], [0, 2]]))
    yield from (e.X for e in examples("inverse") if not e.answer["inverse"])


def full_rank(dice: Dice, intercept: bool | None) -> Iterator[Problem]:
    """With ones first; or where `intercept` is None, with ones first, last or not at all."""
    for e in examples("theta"):
        has_ones = ols.ones_column(e.X) == 0 and e.X.width > 1
        if e.y and (has_ones or not intercept) and _is_fair(e.X, least=0):
            yield Problem(e.X, e.y, has_ones)
    for k, (height, width) in enumerate(TALL * 2):
        has_ones = width > 1 and (intercept or k % 3 > 0)
        if has_ones or not intercept:
            problem = _drawn(dice, height, width, has_ones, in_halves=k >= len(TALL))
            is_last = has_ones and not intercept and k % 3 == 2
            yield Problem(problem.X[:, ::-1], problem.y) if is_last else problem


def dependent(dice: Dice) -> Iterator[Problem]:
    """With a column that is a mix of the others. Some have more columns than rows."""
    yield from (Problem(e.X, e.y) for e in examples("shortest") if e.y and _is_fair(e.X, least=0))
    for k, (height, rank) in enumerate(
        [(1, 1), (2, 1), (2, 2), (3, 1), (3, 2), (4, 2), (5, 3)] * 2
    ):
        while True:
            problem = _drawn(dice, height, rank, has_ones=k % 2 == 0 and rank > 1, in_halves=k > 6)
            columns = list(problem.X.columns)
            columns.insert(k % 2 + rank - 1, problem.X @ grid(dice, 1, rank, False, most=2)[0])
            if _is_fair(X := Matrix.from_columns(columns)) and _is_even(
                Problem(X, problem.y).theta
            ):
                yield Problem(X, problem.y)
                break


def _drawn(dice: Dice, height: int, width: int, has_ones: bool, in_halves: bool) -> Problem:
    while True:
        columns = list(grid(dice, height, width, in_halves, most=3).columns)
        X = Matrix.from_columns([ones(height), *columns[1:]] if has_ones else columns)
        problem = Problem(X, grid(dice, 1, height, in_halves, most=9)[0], has_ones)
        if X.rank() == width and _is_fair(X) and _is_even(problem.theta):
            return problem


def _is_fair(X: Matrix, least: float = LEAST_CURVATURE) -> bool:
    low, high = (curvature / X.height for curvature in curvatures(X))
    return low >= max(least, high / MAX_CONDITION) and high <= MOST_CURVATURE


def _is_even(theta: Vector) -> bool:
    """No entry is so small beside the others that its digits are hard to get."""
    sizes = list(map(abs, theta))
    return 20 * min(sizes) > max(sizes)
