"""Numbers, sums, matrices and eliminations, as a person writes them out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from .. import notation
from ..elimination import Elimination, Scale, Step, Swap
from ..matrix import Matrix
from ..notation import Writer, bracketed, picked
from ..render.blocks import Block, Equation, Grid, Paragraph, Steps
from ..vector import Vector

MOST_ROWS, MOST_COLUMNS, MOST_TERMS = 10, 8, 6
LONGEST_DECIMAL = 16


@dataclass(frozen=True)
class Pen:
    """A way to write numbers. `decimals` is for data that came as decimals."""

    decimals: bool = False
    digits: int = notation.DIGITS  # that are kept of a number that has to be rounded
    exact_length: int = 0  # a fraction of up to so many characters is kept, however awkward
    most_stepped: int = 6  # the steps of a matrix with more rows than this are not shown

    @staticmethod
    def suiting(vectors: Iterable[Vector], digits: int) -> "Pen":
        bottoms = {vector.denominator for vector in vectors}
        terminate = all(10**20 % bottom == 0 for bottom in bottoms)
        return Pen(terminate and any(bottom % 5 == 0 for bottom in bottoms), digits)

    def alike(self, values: Iterable[Fraction]) -> Writer:
        """The one form for numbers that stand together."""
        values = list(values)
        if all(notation.is_short(value, self.exact_length) for value in values):
            return notation.whole
        by_hand = all(map(notation.is_by_hand, values))
        if (self.decimals or not by_hand) and all(_ends(value) for value in values):
            return lambda value: notation.decimal(value, LONGEST_DECIMAL)
        return notation.alike(values, self.digits)

    def number(self, value: Fraction) -> str:
        if value.denominator == 1 and notation.is_by_hand(value):
            return str(value)
        return self.alike([value])(value)

    def factor(self, value: Fraction) -> str:
        """A number as it stands in a product or after a sign."""
        return bracketed(self.number(value))

    def crosswise(self, A: Matrix, sign: str = "−") -> str:
        """The determinant of a 2×2, written out: 3·14 − 6·6."""
        a, b, c, d = (self.factor(entry) for row in A for entry in row)
        return f"{a}·{d} {sign} {b}·{c}"

    def result(self, value: Fraction) -> list[str]:
        """A number as the last sides of an equation: a short fraction, and then its decimal."""
        text = self.number(value)
        if "/" in text:
            return [text, notation.rounded(value)]
        return [notation.whole(value), text] if "≈" in text and notation.is_short(value) else [text]

    def grid(self, value: Matrix | Vector) -> Grid:
        """A matrix, or a vector as a column. The middle of a large one is left out."""
        A = Matrix.from_columns([value]) if isinstance(value, Vector) else value
        write = self.alike(_shown(A))
        return cells(*A.shape, lambda i, j: write(A[i, j]))

    def results(self, value: Matrix | Vector) -> list[Grid]:
        """A grid as the last sides of an equation: short fractions go before their decimals."""
        grid, exact = self.grid(value), replace(self, exact_length=13).grid(value)
        is_rounded = any("≈" in cell for row in grid.cells for cell in row)
        return [exact, grid] if is_rounded and exact != grid else [grid]

    def products(self, *factors: Vector) -> str:
        """A dot product written out: 1·2 + 2·4 + 3·5."""
        terms = (
            "…" if i is None else "·".join(self.factor(v[i]) for v in factors)
            for i in picked(len(factors[0]), MOST_TERMS)
        )
        return " + ".join(terms)

    def label(self, step: Step) -> str:
        """A row operation: R2 ← R2 − 6·R1."""
        row = f"R{step.row + 1}"
        if isinstance(step, Scale):
            formula = notation.combination([1 / step.pivot], [row], self.number)
        elif isinstance(step, Swap):
            return f"{row} ↔ R{step.other + 1}"
        else:
            names = [row, f"R{step.other + 1}"]
            formula = notation.combination([Fraction(1), -step.factor], names, self.number)
        return f"{row} ← {formula}"

    def shows_steps(self, A: Matrix, beside: Matrix | None = None) -> bool:
        width = A.shape[1] + (0 if beside is None else beside.shape[1])
        return A.shape[0] <= self.most_stepped and width <= 2 * self.most_stepped

    def steps(self, A: Matrix, beside: Matrix | None, work: Elimination | None = None) -> Block:
        """The steps that the core records, each with the rows that it leaves."""
        if not self.shows_steps(A, beside):
            return Paragraph("The matrix is too large to show the steps, so they are left out.")
        work = work or A.eliminate(beside)
        bar = None if beside is None else A.shape[1]
        states = []
        for step, rows in zip([None, *work.steps], replay(A, beside, work)):
            changed = (
                (step.row, step.other) if isinstance(step, Swap) else (step.row,) if step else ()
            )
            write = self.alike(entry for row in rows for entry in row)
            grid = Grid([list(map(write, row)) for row in rows], bar, changed)
            states.append((self.label(step) if step else "start", grid))
        return Steps(states)


def _ends(value: Fraction) -> bool:
    """Whether a number is exactly a decimal that is not too long."""
    return notation.significant(value, LONGEST_DECIMAL) == value


def _shown(A: Matrix) -> list[Fraction]:
    places = product(picked(A.height, MOST_ROWS), picked(A.width, MOST_COLUMNS))
    return [A[i, j] for i, j in places if i is not None and j is not None]


def typed(value: Matrix) -> str:
    """A value on one line, exactly as it could be typed."""
    text = "; ".join(map(" ".join, Pen(exact_length=24).grid(value).cells))
    return text if value.shape == (1, 1) else f"[{text}]"


def family(name: str, particular: Grid, directions: Sequence[Grid]) -> Equation:
    """particular + t·direction, with as many t's as there are directions."""
    parts: list[str | Grid] = [particular]
    for k, direction in enumerate(directions, 1):
        parts += [f"+ t{notation.lowered(k) if directions[1:] else ''} ·", direction]
    return Equation(name, parts)


def cells(height: int, width: int, cell: Callable[[int, int], str]) -> Grid:
    """A grid of whatever `cell` says for each row and column, less the middle of a large one."""
    return Grid(notation.shortened(picked(height, MOST_ROWS), picked(width, MOST_COLUMNS), cell))


def replay(A: Matrix, beside: Matrix | None, work: Elimination) -> list[list[Vector]]:
    """The rows of [A | beside] at the start, and after each recorded step."""
    states = [list(A if beside is None else A.beside(beside))]
    for step in work.steps:
        states.append(list(states[-1]))
        step.apply(states[-1])
    return states
