"""Numbers, sums, matrices and eliminations, as a person writes them out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from .. import notation
from ..elimination import Elimination, Scale, Step, Swap
from ..matrix import Matrix
from ..notation import bracketed, picked
from ..render.blocks import Block, Equation, Grid, Paragraph, Steps
from ..vector import Vector, joined

MOST_ROWS, MOST_COLUMNS, MOST_TERMS = 10, 8, 6


@dataclass(frozen=True)
class Pen:
    """A way to write numbers: as fractions, or as decimals where the data came as decimals."""

    decimals: bool = False
    length: int = 24  # a fraction with more characters than this is rounded
    most_stepped: int = 6  # the steps of a matrix with more rows than this are not shown

    @staticmethod
    def suiting(vectors: Iterable[Vector]) -> "Pen":
        samples = ([*vector[:50], vector.total()] for vector in vectors)
        bottoms = {entry.denominator for sample in samples for entry in sample}
        terminate = all(10**20 % bottom == 0 for bottom in bottoms)
        return Pen(True, 16) if terminate and any(bottom % 5 == 0 for bottom in bottoms) else Pen()

    def number(self, value: Fraction) -> str:
        if self.decimals and value.denominator > 1 and notation.significant(value, 16) == value:
            return notation.decimal(value, 16)
        return notation.brief(value, 10, self.length)

    def factor(self, value: Fraction) -> str:
        """A number as it stands in a product or after a sign."""
        return bracketed(self.number(value))

    def crosswise(self, A: Matrix, sign: str = "−") -> str:
        """The determinant of a 2×2, written out: 3·14 − 6·6."""
        a, b, c, d = (self.factor(entry) for row in A for entry in row)
        return f"{a}·{d} {sign} {b}·{c}"

    def with_decimal(self, value: Fraction) -> list[str]:
        """A number, and then its decimal if that is any help."""
        text = self.number(value)
        return [text, notation.rounded(value)] if "/" in text else [text]

    def grid(self, value: Matrix | Vector) -> Grid:
        """A matrix, or a vector as a column. The middle of a large one is left out."""
        columns = [value] if isinstance(value, Vector) else value.columns
        return cells(len(columns[0]), len(columns), lambda i, j: self.number(columns[j][i]))

    def typed(self, value: Matrix) -> str:
        """A value on one line, as it could be typed."""
        text = "; ".join(map(" ".join, self.grid(value).cells))
        return text if value.shape == (1, 1) else f"[{text}]"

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
            grid = Grid([list(map(self.number, row)) for row in rows], bar, changed)
            states.append((self.label(step) if step else "start", grid))
        return Steps(states)


def family(name: str, particular: Grid, directions: Sequence[Grid]) -> Equation:
    """particular + t·direction, with as many t's as there are directions."""
    parts: list[str | Grid] = [particular]
    for k, direction in enumerate(directions, 1):
        parts += [f"+ t{notation.lowered(k) if directions[1:] else ''} ·", direction]
    return Equation(name, parts)


def cells(height: int, width: int, cell: Callable[[int, int], str]) -> Grid:
    """A grid of whatever `cell` says for each row and column, less the middle of a large one."""
    columns = picked(width, MOST_COLUMNS)
    return Grid(
        [
            ["⋮" if i is None else "…" if j is None else cell(i, j) for j in columns]
            for i in picked(height, MOST_ROWS)
        ]
    )


def replay(A: Matrix, beside: Matrix | None, work: Elimination) -> list[list[Vector]]:
    """The rows of [A | beside] at the start, and after each recorded step."""
    states = [list(A.rows if beside is None else map(joined, A.rows, beside.rows))]
    for step in work.steps:
        states.append(list(states[-1]))
        step.apply(states[-1])
    return states
