"""The cost over a floor of two θ's: where its bottom is, and how much of it is worth drawing."""

from fractions import Fraction
from math import sqrt

from ..beyond.descent import Bowl
from ..beyond.model import Model
from ..exact import InputError
from ..formula.irrational import root
from ..matrix import Matrix
from ..notation import INTERCEPT, combination, decimal, significant
from .axes import Axis, round_step, snapped
from .canvas import Point

ACROSS, ALONG = 0.36, 0.64  # how a trough shares out the floor


class Landscape:
    """A bowl or a trough, from its bottom up to a rim that is `rise` higher.

    With years as x, the bowl over θ₀ and θ₁ is as thin as a razor. The first axis is then
    θ₀ + shear·θ₁, which is the line's height amid the data, and over that the bowl is round.
    """

    def __init__(self, fit: Model, bowl: Bowl | None = None, rise: Fraction | None = None) -> None:
        if len(fit.terms) != 2:
            raise InputError(f"its floor has an axis for each of two terms, not {len(fit.terms)}")
        self.bottom = bowl.A.all_solutions(bowl.b).shortest if bowl else fit.theta
        bowl = bowl or fit.bowl
        self.lowest = bowl.cost(self.bottom)
        self.rise = rise or usual_rise(fit)
        i, j = (1, 0) if fit.terms[1] == INTERCEPT else (0, 1)
        a, b, c = bowl.A[i, i], bowl.A[i, j], bowl.A[j, j]
        if not a and not c:
            raise InputError("X is all zeros, so the cost is the same for every θ")
        det = a * c - b * b
        self.is_trough = det == 0
        self.shear = Fraction(0)
        if 0 < det < a * c / 20:
            self.shear = snapped(b / a, round_step(root(det) / a / 4))
            b, c = b - self.shear * a, c - 2 * self.shear * b + self.shear**2 * a
        swap = Matrix([[i == 0, i == 1], [j == 0, j == 1]])
        self.to_floor = Matrix([[1, self.shear], [0, 1]]) @ swap
        self.curvature = a, b, c

        if self.is_trough:
            spans = [root(2 * self.rise / (k or a + c)) / Fraction(2 * ACROSS) for k in (a, c)]
        else:
            spans = [root(2 * self.rise * k / det) for k in (c, a)]
        spans = [Fraction(significant(span, 12)) for span in spans]
        symbols = [fit.symbols[i], fit.symbols[j]]
        names = [
            combination([Fraction(1), self.shear], symbols, lambda v: decimal(v, 30)),
            symbols[1],
        ]
        self.axes = [
            Axis(name, [middle - span, middle + span], spare=0)
            for name, middle, span in zip(names, self.to_floor @ self.bottom, spans)
        ]
        self.lean = sqrt(b * b / (a * c)) * (-1 if b > 0 else 1) if b else 0.0
        self.notes = []
        if self.shear:
            self.notes = [
                f"Over {symbols[0]} the bowl is too thin to see, so that axis is {names[0]}."
            ]

    def place(self, u: float, v: float) -> Point:
        """A point of the floor, from −1 to 1 each way, where the cost is `height(u, v)` up."""
        if not self.is_trough:
            return u, self.lean * u + sqrt(1 - self.lean**2) * v
        if self.lean:
            return ACROSS * u + ALONG * v, self.lean * (ALONG * v - ACROSS * u)
        return (2 * ACROSS * u, v) if self.curvature[0] else (v, 2 * ACROSS * u)

    def height(self, u: float, v: float) -> float:
        """The cost at `place(u, v)`, from 0 at the bottom to 1 at the rim."""
        return u * u + (0 if self.is_trough else v * v)


def usual_rise(fit: Model) -> Fraction:
    """Twice the cost of ignoring x: enough to hold any sensible guess."""
    return (fit.tss or fit.yty or Fraction(1)) / len(fit.y)
