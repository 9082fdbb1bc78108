"""Problems that come out nicely by hand, because each is built backwards from its answer.

A seed must keep its problems, so the order in which the dice are thrown must never change.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import gcd

from ... import ols
from ...matrix import Matrix
from ...notation import common_denominator
from ...vector import Vector

USUAL_POINTS = 5  # at most, unless more are asked for


@dataclass(frozen=True)
class Problem:
    """X and y, or a square X alone. Points also keep their features."""

    X: Matrix
    y: Vector | None = None
    features: Matrix | None = None
    degree: int = 1
    intercept: bool = False
    rss: int = 0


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


def fitting(dice: Dice, kind: str, points: int | None) -> Problem | None:
    """Choose X and θ, and residuals at right angles to X. Then y = Xθ − r. None: try again."""
    degree, intercept = 2 if kind == "parabola" else 1, kind != "origin"
    features = Matrix.from_columns(_features(dice, kind, points))
    X = ols.design_matrix(features, degree, intercept)
    m, width = X.shape
    perpendicular = X.T.null_space()
    if len(perpendicular) != m - width + (kind == "trough") or len(set(X.rows)) < m:
        return None
    larger = max(1, m - USUAL_POINTS + 1)  # more points need more room
    if kind != "trough" and common_denominator((X.T @ X).inverse().rows) > 800 * larger**2:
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
            if _largest([r]) <= 3 + larger and _largest([y]) < 15 + 5 * larger:
                return Problem(X, y, features, degree, intercept, int(r.dot(r)))
    return None


def _features(dice: Dice, kind: str, points: int | None) -> list[list[int]]:
    m = points or dice.between(3 if kind in ("line", "origin") else 4, USUAL_POINTS)
    more = max(0, m - USUAL_POINTS)
    if kind in ("line", "origin"):
        return [sorted(dice.different(m, dice.between(-3, 1), 6 + more))]
    if kind == "parabola":
        return [sorted(dice.different(m, -3 - more // 2, 4 + more // 3))]
    if kind == "plane":
        return [
            sorted(dice.between(-1, 3) for _ in range(m)),
            [dice.between(-1, 2) for _ in range(m)],
        ]
    x = sorted(dice.different(points or m - 1, -2 - more // 2, 4 + more))
    stretch, shift = dice.not_zero(2), dice.between(-2, 2)
    return [x, [stretch * value + shift for value in x]]


def square(dice: Dice, kind: str, size: int | None) -> Problem | None:
    """Choose the pivots, and then run an elimination backwards. None: try again."""
    size = size or (2 if dice.random() < 0.3 else 3)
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
