"""The knobs that a picture turns, and a guess to start from.

Usually each knob is one entry of θ. But with years as x, the smallest turn of θ₁ throws the line
far off, and only θ₀ can bring it back. The first knob is then θ₀ + 2022·θ₁, which is the line's
height amid the data, and turning the second leaves that height alone.
"""

from fractions import Fraction

from .. import ols
from ..beyond.model import Model
from ..elimination import Elimination, Scale
from ..formula.irrational import root
from ..matrix import Matrix
from ..notation import combination, decimal
from ..vector import Vector, unit
from .axes import round_step, snapped

MOST_KNOBS = 4
# A column is thin if this share of its square, or less, is not a mix of earlier columns.
THIN_OF_TWO, THIN_OF_MORE = Fraction(1, 20), Fraction(1, 2000)


class Knobs:
    """The knobs for a bowl that curves as A does. The intercept's comes first."""

    def __init__(self, fit: Model, A: Matrix) -> None:
        n, ones = A.width, ols.ones_column(fit.X)
        order = sorted(range(n), key=lambda j: j != ones)
        reordered = Matrix.from_columns([unit(n, j) for j in order])
        self.to_theta = reordered  # each column is what a turn of one knob adds to θ
        self.to_knobs = reordered.T
        if n <= MOST_KNOBS:
            self.to_theta = reordered @ _apart(reordered.T @ A @ reordered)
            self.to_knobs = self.to_theta.inverse()
        self.are_mixed = self.to_theta != reordered
        symbols = [fit.symbols[j] for j in order]
        self.names = [
            combination(row[order], symbols, lambda amount: decimal(amount, 30))
            for row in self.to_knobs
        ]


def _apart(A: Matrix) -> Matrix:
    """Turns that hardly undo each other: a thin column loses round amounts of the earlier ones."""
    n = A.width
    work = Elimination(A.rows, n).down()
    turns = [unit(n, j) for j in range(n)]
    if len(work.pivot_columns) < n:
        return Matrix.from_columns(turns)
    pivots = {step.row: step.pivot for step in work.steps if isinstance(step, Scale)}
    own = [pivots.get(j, Fraction(1)) for j in range(n)]  # what each adds to the earlier columns
    for j in range(n):
        if own[j] < A[j, j] * (THIN_OF_TWO if n == 2 else THIN_OF_MORE):
            for i in reversed(range(j)):
                step = round_step(root(own[j] / own[i]) / 4)
                turns[j] = turns[j].minus(snapped(work.rows[i].dot(turns[j]), step), turns[i])
    return Matrix.from_columns(turns)


def round_guess(fit: Model, knobs: Knobs) -> Vector:
    """A round θ that is plainly not the best, so that there are misses to look at."""
    if fit.powers and max(fit.powers) == 1 and not fit.directions:
        return _tilted(fit, fit.powers)
    best, n = knobs.to_knobs @ fit.theta, len(fit.terms)
    sizes = [reach(fit, turn) * 2 / (n + 2) for turn in knobs.to_theta.columns]
    guesses = []
    for flip in -1, 1:  # every other knob goes down; or all go up
        signs = [flip ** (n - 1 - j) * (-1 if best[n - 1] < 0 else 1) for j in range(n)]
        settings = (
            snapped(value + sign * size, round_step(size / 3))
            for value, sign, size in zip(best, signs, sizes)
        )
        guesses.append(knobs.to_theta @ Vector(settings))
    bowl, lowest = fit.bowl, fit.bowl.cost(fit.theta)
    opposed, together = (bowl.cost(guess) - lowest for guess in guesses)
    return guesses[0] if 30 * opposed > together else guesses[1]


def reach(fit: Model, turn: Vector) -> Fraction:
    """How much of this change to θ moves some prediction by the whole range of y."""
    columns = [amount * column for amount, column in zip(turn, fit.X.columns) if amount]
    farthest = max(map(abs, sum(columns[1:], start=columns[0]).bounds()))
    return _extent(fit.y, from_zero=not fit.centred) / (farthest or 1)


def _tilted(fit: Model, powers: list[int]) -> Vector:
    """A line through the middle of the dots, with the wrong slope."""
    x, slope = fit.X[:, powers.index(1)], fit.theta[powers.index(1)]
    rise, run = (_extent(values, from_zero=0 not in powers) for values in (fit.y, x))
    tilt = rise / run * (Fraction(3, 5) if 0 in powers else Fraction(1, 4))
    tilt = abs(slope) * 2 / 3 if abs(slope) > tilt / 2 else tilt
    slope = snapped(slope - tilt if slope > 0 else slope + tilt, round_step(tilt / 3))
    height = snapped((fit.y.total() - slope * x.total()) / len(x), round_step(rise / 10))
    return Vector(slope if power else height for power in powers)


def _extent(values: Vector, from_zero: bool) -> Fraction:
    ends = [*values.bounds(), Fraction(0)] if from_zero else values.bounds()
    return max(ends) - min(ends) or abs(ends[0]) or Fraction(1)
