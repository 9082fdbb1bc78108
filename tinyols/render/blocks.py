"""The parts of a document. Mathematics in them is a formula, in the sense of notation.py."""

from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Grid:
    """A matrix of formulas, perhaps with a bar after some columns, and some rows marked."""

    cells: Sequence[Sequence[str]]
    bar: int | None = None
    marked: tuple[int, ...] = ()


Part = str | Grid


class Equation:
    """Sides that are equal. Each side is a formula, a grid, or a list of them.

    A number in a side may start with ≈. The signs next to that side then become ≈.

    >>> Equation("θ", "2/3", "≈0.67").sides
    [['θ'], ['=', '2/3'], ['≈', '0.67']]
    """

    def __init__(self, *sides: Part | Sequence[Part]) -> None:
        given = [[side] if isinstance(side, Part) else list(side) for side in sides]
        bare = [[_without_marks(part) for part in side] for side in given]
        rounded = [before != after for before, after in zip(given, bare)]
        self.sides = [bare[0] if bare[1:] else given[0]]
        for i in range(1, len(bare)):
            if bare[i] != bare[i - 1]:
                self.sides.append(["≈" if rounded[i] or rounded[i - 1] else "=", *bare[i]])


def _without_marks(part: Part) -> Part:
    if isinstance(part, str):
        return part.replace("≈", "")
    return replace(part, cells=[[cell.replace("≈", "") for cell in row] for row in part.cells])


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Table:
    """Rows of formulas, of which the first is the header."""

    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Steps:
    """An elimination: each row operation, with the matrix that it leaves."""

    states: Sequence[tuple[str, Grid]]


Block = Heading | Paragraph | Equation | Table | Steps
