"""Problems that come out nicely by hand, because each is built backwards from its answer."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import gcd
from typing import Any

from .. import ols
from ..exact import InputError
from ..formula.functions import as_matrix, tidy
from ..matrix import Matrix
from ..notation import common_denominator, quoted
from ..vector import Vector
from .quantities import QUANTITIES
from .quantities.known import Known

KINDS = "line", "origin", "parabola", "plane", "trough", "inverse", "determinant"
MOST = 1000  # each kind has this many problems for a sheet
FITTING = "XtX", "Xty", "det", "inverse", "theta", "fitted", "residuals", "rss"


@dataclass(frozen=True)
class Problem:
    """X and y (y as a one-column Matrix), or a square X alone. Points also keep their features."""

    X: Matrix
    y: Matrix | None = None
    features: Matrix | None = None
    degree: int = 1
    intercept: bool = False


@dataclass(frozen=True)
class Exercise:
    """One problem of a sheet."""

    kind: str
    seed: int
    number: int
    problem: Problem

    @property
    def stages(self) -> Sequence[str]:
        """What the student is asked for."""
        asked = {"inverse": ["inverse"], "determinant": ["det"]}
        return asked.get(self.kind) or [
            s for s in FITTING if (s, self.kind) != ("inverse", "trough")
        ]

    @property
    def answer(self) -> dict[str, Matrix]:
        """The value of each stage. A vector is one column, and a number is 1×1."""
        X, y = self.problem.X, self.problem.y
        known = Known({"X": tidy(X), "y": tidy(y or X)}, frozenset(["best"]))
        square = "XtX" if y else "X"
        names = {quantity.stage: name for name, quantity in QUANTITIES.items()}
        names |= {"det": f"det_{square}", "inverse": f"inverse_{square}"}
        return {stage: as_matrix(known[names[stage]]) for stage in self.stages}


def exercises(kind: str = "line", seed: int = 0, count: int = 1) -> list[Exercise]:
    """So many different problems. The same seed always gives the same ones.

    >>> print(exercises("inverse", seed=1)[0].problem.X.determinant() in (1, -1))
    True
    """
    if kind not in KINDS:
        raise InputError(f"there is no kind {quoted(kind)}. The kinds are: {', '.join(KINDS)}")
    if not 1 <= count <= MOST:
        raise InputError(f"a sheet has from 1 to {MOST:,} problems: the kind {kind} has no more")
    dice = Dice(f"{kind} {seed}")
    found: dict[Any, Problem] = {}
    while len(found) < count:
        problem = (
            _square(dice, kind) if kind in ("inverse", "determinant") else _fitting(dice, kind)
        )
        if problem:  # the same points in another order would be a repeat
            key = frozenset(zip(problem.X.rows, problem.y.rows)) if problem.y else problem.X
            found.setdefault(key, problem)
    return [Exercise(kind, seed, i, problem) for i, problem in enumerate(found.values(), 1)]


class Dice:
    """Random choices made from random() alone, which is the same in every version of Python."""

    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def not_zero(self, most: int) -> int:
        return self.between(1, most) * (1 if self.random() < 0.65 else -1)

    def different(self, count: int, low: int, high: int) -> list[int]:
        return sorted(range(low, high + 1), key=lambda _: self.random())[:count]


def _fitting(dice: Dice, kind: str) -> Problem | None:
    """Choose X and θ, and residuals at right angles to X. Then y = Xθ − r. None: try again."""
    degree, intercept = 2 if kind == "parabola" else 1, kind != "origin"
    features = Matrix.from_columns(_features(dice, kind))
    X = ols.design_matrix(features, degree, intercept)
    m, width = X.shape
    perpendicular = X.T.null_space()
    if len(perpendicular) != m - width + (kind == "trough") or len(set(X.rows)) < m:
        return None
    if kind != "trough" and common_denominator((X.T @ X).inverse().rows) > 800:  # no fun by hand
        return None
    theta = [dice.between(-5, 9)] * intercept + [
        dice.not_zero(5 - width) for _ in X.columns[intercept:]
    ]
    if kind == "trough":
        theta[-1] = 0
    for _ in range(5):
        mix = Matrix.from_columns(perpendicular) @ Vector(
            dice.between(-2, 2) for _ in perpendicular
        )
        if any(mix):
            r = mix * common_denominator([mix])
            r /= gcd(*map(int, r))
            y = X @ Vector(theta) - r
            if _largest([r]) <= 4 and _largest([y]) < 20:
                return Problem(X, Matrix.from_columns([y]), features, degree, intercept)
    return None


def _features(dice: Dice, kind: str) -> list[list[int]]:
    if kind in ("line", "origin"):
        return [sorted(dice.different(dice.between(3, 5), dice.between(-3, 1), 6))]
    if kind == "parabola":
        return [sorted(dice.different(dice.between(4, 5), -3, 4))]
    m = dice.between(4, 5)
    if kind == "plane":
        return [
            sorted(dice.between(-1, 3) for _ in range(m)),
            [dice.between(-1, 2) for _ in range(m)],
        ]
    x = sorted(dice.different(m - 1, -2, 4))
    stretch, shift = dice.not_zero(2), dice.between(-2, 2)
    return [x, [stretch * value + shift for value in x]]


def _square(dice: Dice, kind: str) -> Problem | None:
    """Choose the pivots, and then run an elimination backwards. None: try again."""
    size = 2 if dice.random() < 0.3 else 3
    most = 1 if kind == "inverse" else 4  # pivots of ±1 make the inverse whole

    def triangle(diagonal: Callable[[], int]) -> Matrix:
        def entry(i: int, j: int) -> int:
            return diagonal() if i == j else dice.between(-3, 3) if i < j else 0

        return Matrix([[entry(i, j) for j in range(size)] for i in range(size)])

    rows = list((triangle(lambda: 1).T @ triangle(lambda: dice.not_zero(most))).rows)
    if dice.random() < 0.35:  # bring up a row that starts with 0, so that a swap is needed
        rows[0], rows[1] = rows[1] - rows[0] * (rows[1][0] / rows[0][0]), rows[0]
    A = Matrix(rows)
    zeros = sum(entry == 0 for row in A for entry in row)
    answer = A.inverse().rows if kind == "inverse" else ()
    return Problem(A) if zeros < size and _largest([*rows, *answer]) < 20 else None


def _largest(vectors: Sequence[Vector]) -> int:
    return int(max(abs(bound) for vector in vectors for bound in vector.bounds()))
