"""For people who write their own least squares: worked examples, problems to try, and a score.

Everything is exact. `floats` turns any of it into what NumPy and other float code expects.
Only the strategies need Hypothesis, and they import it when they are called.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from importlib.resources import files
from itertools import accumulate
from math import isfinite, log10
from typing import TYPE_CHECKING, Any, TypeVar

from .. import ols
from ..exact import InputError
from ..exact.containers import is_list, listed
from ..matrix import Matrix
from ..vector import Vector, unit

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

T = TypeVar("T")


@dataclass(frozen=True)
class Problem:
    """X, with its column of ones if it has one, and y."""

    X: Matrix
    y: Vector

    @property
    def theta(self) -> Vector:
        """The best θ; or where many are best, the shortest, which `numpy.linalg.lstsq` gives."""
        return ols.all_solutions(self.X, self.y).shortest


@dataclass(frozen=True)
class Example:
    """A worked example. `answer` holds the published values by name; tinyols did not make them."""

    id: str
    kind: str
    source: str = field(repr=False)
    X: Matrix = field(repr=False)  # the design matrix, or the A of a matrix problem
    y: Vector | None = field(repr=False)
    answer: dict[str, Any] = field(repr=False)
    ridge: Fraction | None = field(repr=False)

    def __str__(self) -> str:
        return self.id


def examples(having: str = "") -> list[Example]:
    """The worked examples, or only those whose answer has this key.

    >>> print(examples("theta")[0].answer["theta"])
    (2/3, 3/2)
    """
    cases = json.loads(files(__package__).joinpath("examples.json").read_text("utf-8"))
    return [_example(case) for case in cases if not having or having in case["answer"]]


def _example(case: dict[str, Any]) -> Example:
    def exactly(value: Any) -> Any:
        if not isinstance(value, list):
            return value and Fraction(value)
        return Matrix(value) if isinstance(value[0], list) else Vector(value)

    X = exactly(case.get("X")) or ols.design_matrix(
        case["x"], case.get("degree", 1), case["kind"] != "origin"
    )
    answer = {name: exactly(value) for name, value in case["answer"].items()}
    return Example(
        case["id"],
        case["kind"],
        case["source"],
        X,
        exactly(case.get("y")),
        answer,
        exactly(case.get("ridge")),
    )


def floats(value: Any) -> Any:
    """A Fraction, a Vector or a Matrix as a float, a list, or a list of lists."""
    return [floats(item) for item in value] if is_list(value) else float(value)


def correct_digits(got: Any, exact: Any) -> float:
    """How many significant digits of a float answer are right, from 0 to 17, in its worst entry.

    That is −log₁₀ of the relative error. Where the exact entry is 0, the error is measured
    against the largest exact entry, or against 1 if they are all 0.

    >>> round(correct_digits([0.6667, 1.5], ["2/3", "3/2"]), 1)
    4.3
    """
    answers, truths = _flat(got), list(Vector(_flat(exact)))
    if len(answers) != len(truths) or not truths:
        raise InputError(f"the answers differ in size: {len(answers)} and {len(truths)}")
    if not all(isinstance(a, str | int | Fraction) or isfinite(a) for a in answers):
        return 0.0
    largest = max(map(abs, truths)) or 1
    worst = max(abs(a - t) / (abs(t) or largest) for a, t in zip(Vector(answers), truths))
    return abs(log10(min(Fraction(1), max(worst, Fraction(1, 10**17)))))


def _flat(value: Any) -> list[Any]:
    return [entry for item in listed(value) for entry in _flat(item)] if is_list(value) else [value]


# Strategies for Hypothesis. They shrink towards few rows and small whole numbers.


def vectors(length: int) -> SearchStrategy[Vector]:
    """Vectors of small whole numbers and quarters, which a float holds exactly."""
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
    return _strategy(lambda draw: _independent(draw, (n := size or _size(draw)), n))


def singular_matrices(size: int | None = None) -> SearchStrategy[Matrix]:
    """Square matrices that have none."""
    return _strategy(lambda draw: _dependent(draw, (n := size or _size(draw)), n))


def full_rank_problems() -> SearchStrategy[Problem]:
    """Problems with exactly one best θ."""
    return _problems(lambda draw, n: _independent(draw, n + _size(draw, 0), n))


def rank_deficient_problems() -> SearchStrategy[Problem]:
    """Problems with many best θ. Some have fewer rows than columns."""
    return _problems(lambda draw, n: _dependent(draw, _size(draw, 2, 6), n + 1))


def ill_conditioned_problems() -> SearchStrategy[Problem]:
    """Problems with one best θ, but with an x so far from 0 that it is nearly a constant."""

    def design(draw: DrawFn, n: int) -> Matrix:
        degree, offset = 1 + n // 3, 10 ** _size(draw, 3, 7)
        x = accumulate(_size(draw) for _ in range(degree + _size(draw)))
        return ols.design_matrix([offset + value for value in x], degree)

    return _problems(design)


def _problems(design: Callable[[DrawFn, int], Matrix]) -> SearchStrategy[Problem]:
    def build(draw: DrawFn) -> Problem:
        X = design(draw, _size(draw, 1, 4))
        return Problem(X, draw(vectors(X.shape[0])))

    return _strategy(build)


def _independent(draw: DrawFn, rows: int, columns: int) -> Matrix:
    """Any matrix, with its diagonal nudged until no column is a mix of the others."""
    A = draw(matrices(rows, columns))
    while A.rank() < columns:
        A += Matrix([unit(rows, j) for j in range(columns)]).T
    return A


def _dependent(draw: DrawFn, rows: int, columns: int) -> Matrix:
    """Any matrix, with one column replaced by a mix of the others."""
    A, j = draw(matrices(rows, columns)), _size(draw, 0, columns - 1)
    amounts = Vector(0 if k == j else _size(draw, -2, 2) for k in range(columns))
    return Matrix.from_columns([*A.columns[:j], A @ amounts, *A.columns[j + 1 :]])


def _size(draw: DrawFn, low: int = 1, high: int = 5) -> int:
    from hypothesis.strategies import integers

    return draw(integers(low, high))


def _strategy(build: Callable[[DrawFn], T]) -> SearchStrategy[T]:
    from hypothesis.strategies import composite

    return composite(build)()
