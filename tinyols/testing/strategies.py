"""Strategies for Hypothesis. They shrink towards few rows and small whole numbers.

Every number that they make fits a float exactly. A size that is not given is drawn.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import inf, sqrt
from typing import TYPE_CHECKING, TypeVar

from ..exact import InputError
from ..matrix import Matrix
from ..vector import Vector, ones, unit
from .problem import Problem, condition

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

T = TypeVar("T")
LOWEST_CONDITION = 2  # that can be asked for


def vectors(length: int) -> SearchStrategy[Vector]:
    """Vectors of small whole numbers and quarters."""
    from hypothesis import strategies as st

    entry = st.builds(Fraction, st.integers(-9, 9), st.sampled_from([1, 1, 1, 2, 4]))
    return st.lists(entry, min_size=length, max_size=length).map(Vector)


def matrices(rows: int | None = None, columns: int | None = None) -> SearchStrategy[Matrix]:
    """Any matrix. A side that is not given is from 1 to 5."""

    def build(draw: DrawFn) -> Matrix:
        height, width = rows or _size(draw), columns or _size(draw)
        return Matrix([draw(vectors(width)) for _ in range(height)])

    return _strategy(build)


def invertible_matrices(size: int | None = None) -> SearchStrategy[Matrix]:
    """Square matrices that have an inverse."""
    return _strategy(lambda draw: _independent(draw, (n := size or _size(draw)), n, False))


def singular_matrices(size: int | None = None) -> SearchStrategy[Matrix]:
    """Square matrices that have none."""
    return _strategy(lambda draw: _dependent(draw, (n := size or _size(draw)), n, False))


def regression_problems(
    rows: int | None = None,
    columns: int | None = None,
    intercept: bool = True,
    max_condition: float = 100,
) -> SearchStrategy[Problem]:
    """Fair problems with features `x`, `y`, X with its ones, and one best θ."""
    return _full_rank(rows, columns, intercept, max_condition, fewest=1 + intercept)


def full_rank_problems(
    rows: int | None = None,
    columns: int | None = None,
    intercept: bool = False,
    max_condition: float = inf,
) -> SearchStrategy[Problem]:
    """Problems with exactly one best θ. `columns` counts any column of ones."""
    return _full_rank(rows, columns, intercept, max_condition, fewest=1)


def rank_deficient_problems(
    rows: int | None = None,
    columns: int | None = None,
    intercept: bool = False,
    max_condition: float = inf,
) -> SearchStrategy[Problem]:
    """Problems with many best θ. Some have fewer rows than columns."""
    _check(None, columns, max_condition, fewest=2)

    def build(draw: DrawFn) -> Problem:
        height, width = rows or _size(draw, 2, 6), columns or _size(draw, 2, 5)
        X = _dependent(draw, height, width, intercept)
        if condition(X) > max_condition:  # then the extra columns are zeros, which change nothing
            rank = min(height, width - 1)
            kept = _tamed(_independent(draw, height, rank, intercept), max_condition)
            X = Matrix.from_columns([*kept.columns, *[ones(height) * 0] * (width - rank)])
        return Problem(X, draw(vectors(height)), intercept)

    return _strategy(build)


def ill_conditioned_problems(
    rows: int | None = None,
    columns: int | None = None,
    intercept: bool = True,
    max_condition: float = inf,
) -> SearchStrategy[Problem]:
    """Problems with one best θ, but with features so far from 0 that each is nearly a constant."""
    full_rank = _full_rank(rows, columns, intercept, max_condition, fewest=2)

    def build(draw: DrawFn) -> Problem:
        problem = draw(full_rank)
        shift = [ones(len(problem.y)) * (j >= intercept) for j in range(problem.X.width)]
        for power in reversed(range(_size(draw, 4, 7) + 1)):
            X = problem.X + Matrix.from_columns(shift) * 10**power
            if X.rank() == X.width and condition(X) <= max_condition:
                return Problem(X, problem.y, intercept)
        return problem

    return _strategy(build)


def _check(rows: int | None, columns: int | None, max_condition: float, fewest: int) -> None:
    if columns is not None and columns < fewest:
        raise InputError(f"these problems need columns={fewest} or more, counting any ones")
    if rows is not None and rows < (columns or fewest):
        raise InputError("with fewer rows than columns there is no single best θ")
    if not max_condition >= LOWEST_CONDITION:
        raise InputError(f"max_condition must be at least {LOWEST_CONDITION}")


def _full_rank(
    rows: int | None, columns: int | None, intercept: bool, max_condition: float, fewest: int
) -> SearchStrategy[Problem]:
    _check(rows, columns, max_condition, fewest)

    def build(draw: DrawFn) -> Problem:
        width = columns or _size(draw, fewest, min(4, rows or 4))
        X = _independent(draw, rows or width + _size(draw, 0), width, intercept)
        return Problem(_tamed(X, max_condition), draw(vectors(X.height)), intercept)

    return _strategy(build)


def _drawn(draw: DrawFn, rows: int, columns: int, intercept: bool) -> list[Vector]:
    found = draw(matrices(rows, columns)).columns
    return [ones(rows), *found[1:]] if intercept else list(found)


def _independent(draw: DrawFn, rows: int, columns: int, intercept: bool) -> Matrix:
    """Any matrix, with its diagonal nudged until no column is a mix of the others."""
    A = Matrix.from_columns(_drawn(draw, rows, columns, intercept))
    nudge = Matrix.from_columns([unit(rows, j) * (j >= intercept) for j in range(columns)])
    while A.rank() < columns:
        A += nudge
    return A


def _dependent(draw: DrawFn, rows: int, columns: int, intercept: bool) -> Matrix:
    """Any matrix, with one column replaced by a mix of the others."""
    found, j = _drawn(draw, rows, columns, intercept), _size(draw, int(intercept), columns - 1)
    amounts = Vector(0 if k == j else _size(draw, -2, 2) for k in range(columns))
    found[j] = Matrix.from_columns(found) @ amounts
    return Matrix.from_columns(found)


def _tamed(X: Matrix, max_condition: float) -> Matrix:
    """X, moved half way to columns of equal length at right angles, as often as it takes."""
    m = X.height
    square = [ones(m)]
    for j in range(1, X.width):
        column = Vector([1] * j + [-j] + [0] * (m - j - 1))
        square.append(column * Fraction(round(1024 * sqrt(m / column.dot(column))), 1024))
    while max_condition < inf and (X.rank() < X.width or condition(X) > max_condition):
        X = (X + Matrix.from_columns(square)) / 2
    return X


def _size(draw: DrawFn, low: int = 1, high: int = 5) -> int:
    from hypothesis.strategies import integers

    return draw(integers(low, high))


def _strategy(build: Callable[[DrawFn], T]) -> SearchStrategy[T]:
    from hypothesis.strategies import composite

    return composite(build)()
