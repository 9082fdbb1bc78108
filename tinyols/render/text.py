"""Blocks as plain text. Every matrix in it can be pasted back into tinyols."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from ..notation import aligned, grid_text, plain, printable, width
from .blocks import Block, Equation, Heading, Paragraph, Part, Steps, Table

WIDTH = 88


def write(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{printable(text)}\n{('=' if level == 1 else '-') * width(printable(text))}"
        case Paragraph(text):
            return textwrap.fill(printable(plain(text)), WIDTH, break_on_hyphens=False)
        case Table(rows):
            lines = aligned([[plain(cell) for cell in row] for row in rows])
        case Steps(states):
            room = max(width(label) for label, _ in states) + 2
            lines = "\n\n".join(
                "\n".join(_beside([label.ljust(room), grid])) for label, grid in states
            ).split("\n")
        case Equation():
            lines = _equation(block.sides)
    return textwrap.indent("\n".join(lines), "  ")


def _equation(sides: list[list[Part]]) -> list[str]:
    """The sides in a row, with a new row whenever the next side would not fit."""
    rows = [list(sides[0])]
    indent = " " * min(12, max(map(width, _beside(sides[0]))))
    for i, side in enumerate(sides[1:]):
        fits = max(map(width, _beside(rows[-1] + side))) <= WIDTH
        if fits or (i == 0 and len(indent) < 12):
            rows[-1] += side
        else:
            rows.append([indent, *side])
    tall = any(len(_beside(row)) > 1 for row in rows)
    return ("\n\n" if tall else "\n").join("\n".join(_beside(row)) for row in rows).split("\n")


def _beside(parts: Sequence[Part]) -> list[str]:
    """Parts side by side, with their top lines level."""
    texts = [plain(p) if isinstance(p, str) else grid_text(p.cells, p.bar) for p in parts]
    boxes = [text.split("\n") for text in texts]
    lines = zip_longest(*boxes, fillvalue="")
    return [
        " ".join(piece or " " * width(box[0]) for piece, box in zip(line, boxes)).rstrip()
        for line in lines
    ]
