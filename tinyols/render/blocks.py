"""The parts of a document. The mathematics in them is formula trees."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..formula import tree, writing
from ..formula.functions import SPELLINGS
from ..formula.grammar import formula
from ..formula.tokens import Vocabulary
from ..formula.tree import Formula
from ..notation import width

_NAMES = Vocabulary(["RSS", "θ*", "A⁺", "∇J"], SPELLINGS)


def math(text: str) -> Formula:
    """A formula of our own, such as "(XᵀX)⁻¹Xᵀy" or "S_xy"."""
    if lowered := re.fullmatch(r"(\w+)_([a-z]+)", text):
        return Formula("subscript", (tree.name(lowered[1]),), lowered[2])
    return formula(text, _NAMES)


def breadth(node: Formula) -> float:
    """About how many ems a formula takes when it is typeset. It errs on the wide side."""
    if node.kind == "grid":
        columns = zip(*(row.parts for row in node.parts))
        return 1 + sum(1.1 + max(map(breadth, column)) for column in columns)
    if node.kind == "quotient":
        return 0.5 + max(map(breadth, node.parts))
    if node.kind == "number":
        signs = 1.7 * node.text.startswith("-") + 2.5 * ("e" in node.text)
        return signs + 0.66 * max(map(len, node.text.split("/")))
    if not node.parts:
        return 0.75 * width(node.text)
    return sum(breadth(part) + 1.2 for part in node.parts)


class Equation:
    """Sides that are equal. The sign beside one that is rounded is ≈.

    >>> Equation("θ", "2/3", tree.number(0, "≈0.67")).signs
    ['', '=', '≈']
    """

    def __init__(self, *sides: Formula | str) -> None:
        self.sides: list[Formula] = []
        for side in sides:
            side = math(side) if isinstance(side, str) else side
            if not self.sides or _look(side) != _look(self.sides[-1]):
                self.sides.append(side)
        rounded = [side.is_rounded for side in self.sides]
        self.signs = ["≈" if rounded[0] and not rounded[1:] else ""]
        self.signs += ["≈" if any(pair) else "=" for pair in zip(rounded, rounded[1:])]

    @property
    def inline(self) -> Formula:
        """As one formula, to stand among words."""
        joined = self.sides[0]
        for sign, side in zip(self.signs[1:], self.sides[1:]):
            joined = Formula("relation", (joined, side), sign)
        return joined


def _look(side: Formula) -> str:
    return writing.text(side).replace(" / ", "/")


class Heading(NamedTuple):
    text: str
    level: int = 2
    starts_page: bool = False  # on paper


class Paragraph:
    """Words, with formulas among them."""

    def __init__(self, *pieces: str | Formula) -> None:
        self.pieces = pieces

    @property
    def text(self) -> str:
        return "".join(p if isinstance(p, str) else writing.text(p) for p in self.pieces)


def prose(template: str, read: Callable[[str], Formula] = math, /, **words: object) -> Paragraph:
    """Our own words, with formulas between $ signs. Anyone else's go in the {blanks}.

    >>> prose("So $y = 2x$, for {price}.", price="$5").text
    'So y = 2x, for $5.'
    """
    pieces: list[str | Formula] = []
    for k, piece in enumerate(template.split("$")):
        if k % 2 == 0:
            pieces.append(piece.format(**words))
        elif sign := re.search("[=←]", piece):
            pieces.append(Formula("relation", tuple(map(read, piece.split(sign[0]))), sign[0]))
        else:
            pieces.append(read(piece))
    return Paragraph(*pieces)


class Part(NamedTuple):
    """A lettered part of a problem. On paper, so many lines are left under it to work in."""

    letter: str
    words: Paragraph
    room: int = 0


class NameLine(NamedTuple):
    """Whose sheet this is. Without a name, there is a line to write one on."""

    name: str = ""


class Table(NamedTuple):
    header: Sequence[Formula]
    rows: Sequence[Sequence[Formula]]
    has_totals: bool = False  # in its last row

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


Block = Heading | Paragraph | Part | NameLine | Equation | Table | Steps
