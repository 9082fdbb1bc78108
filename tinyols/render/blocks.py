"""The parts of a document. The mathematics in them is formula trees."""

from collections.abc import Sequence
from typing import NamedTuple

from ..formula.functions import SPELLINGS
from ..formula.grammar import formula
from ..formula.tokens import Vocabulary
from ..formula.tree import Formula

_NAMES = Vocabulary(["RSS", "θ*", "A⁺", "∇J"], SPELLINGS)


def math(text: str) -> Formula:
    """A formula of our own, such as "(XᵀX)⁻¹Xᵀy"."""
    return formula(text, _NAMES)


class Equation:
    """Sides that are equal. The sign beside one that is rounded is ≈.

    >>> from ..formula.tree import number
    >>> Equation("θ", "2/3", number(0, "≈0.67")).signs
    ['', '=', '≈']
    """

    def __init__(self, *sides: Formula | str) -> None:
        self.sides: list[Formula] = []
        for side in sides:
            tree = math(side) if isinstance(side, str) else side
            if not self.sides or tree != self.sides[-1]:
                self.sides.append(tree)
        rounded = [side.is_rounded for side in self.sides]
        self.signs = ["≈" if rounded[0] and not rounded[1:] else ""]
        self.signs += ["≈" if any(pair) else "=" for pair in zip(rounded, rounded[1:])]


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str


class Table(NamedTuple):
    header: Sequence[Formula]
    rows: Sequence[Sequence[Formula]]

    @property
    def marks(self) -> list[str]:
        """A column that is rounded says so once, after its name."""
        return ["≈" if any(c.is_rounded for c in column) else "" for column in zip(*self.rows)]


class State(NamedTuple):
    """A row operation, the matrix that it leaves, and the rows that it changed."""

    operation: Formula
    matrix: Equation
    changed: tuple[int, ...] = ()


class Steps(NamedTuple):
    """An elimination."""

    states: Sequence[State]


Block = Heading | Paragraph | Equation | Table | Steps
