"""The knobs that a picture turns.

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
from ..vector import unit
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
            self.to_theta = reordered @ _independent_turns(reordered.T @ A @ reordered)
            self.to_knobs = self.to_theta.inverse()
        self.are_mixed = self.to_theta != reordered
        symbols = [fit.symbols[j] for j in order]
        self.names = [
            combination(row[order], symbols, lambda amount: decimal(amount, 30))
            for row in self.to_knobs
        ]


def _independent_turns(A: Matrix) -> Matrix:
    """Turns that hardly undo each other: a thin column loses round amounts of the earlier ones."""
    n = A.width
    work = Elimination(A.rows, n).down()
    turns = [unit(n, j) for j in range(n)]
    if len(work.pivot_columns) < n:
        return Matrix.from_columns(turns)
    pivots = {step.row: step.pivot for step in work.steps if isinstance(step, Scale)}
    left_over = [pivots.get(j, Fraction(1)) for j in range(n)]  # of each square
    for j in range(n):
        if left_over[j] < A[j, j] * (THIN_OF_TWO if n == 2 else THIN_OF_MORE):
            for i in reversed(range(j)):
                step = round_step(root(left_over[j] / left_over[i]) / 4)
                turns[j] = turns[j].minus(snapped(work.rows[i].dot(turns[j]), step), turns[i])
    return Matrix.from_columns(turns)
