"""Blocks as plain text. Every matrix in it can be pasted back into tinyols."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from ..formula import writing
from ..notation import aligned, grid_text, printable, width
from .blocks import Block, Equation, Heading, NameLine, Paragraph, Part, Steps, Table

WIDTH = 88
EDGE = "\0"  # of a matrix, which takes several lines


class _Tall(writing.Style):
    def grid(self, cells: list[list[str]], bar: int | None) -> str:
        return EDGE + grid_text(cells, bar) + EDGE


def write(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{printable(text)}\n{('=' if level == 1 else '-') * width(printable(text))}"
        case Paragraph():
            return _wrapped(block)
        case Part(letter, words):
            return _wrapped(Paragraph(f"({letter}) ", *words.pieces))
        case NameLine(name):
            return f"Name: {printable(name) or '_' * 40}"
        case Table(header, rows, has_totals):
            names = [f"{writing.text(n)} {mark}".strip() for n, mark in zip(header, block.marks)]
            lines = aligned([names, *(list(map(writing.text, row)) for row in rows)])
            if has_totals:
                lines.insert(-1, "-" * width(lines[0]))
        case Steps(states):
            labels = [writing.text(state.operation) for state in states]
            room = max(map(width, labels)) + 2
            lines = []
            for label, state in zip(labels, states):
                lines += [*_equation(state.matrix, label.ljust(room)), ""]
            lines.pop()
        case Equation():
            lines = _equation(block)
    return textwrap.indent("\n".join(line.rstrip() for line in lines), "  ")


def _wrapped(paragraph: Paragraph) -> str:
    """Lines that break between words, and not inside a short formula."""
    tied = printable(paragraph.text)
    for formula in (writing.text(p) for p in paragraph.pieces if not isinstance(p, str)):
        if len(formula) < WIDTH / 2:
            tied = tied.replace(formula, formula.replace(" ", "\N{NBSP}"))
    return textwrap.fill(tied, WIDTH, break_on_hyphens=False).replace("\N{NBSP}", " ")


def _equation(equation: Equation, label: str = "") -> list[str]:
    """The sides in a row, with a new row whenever the next side would not fit."""
    first, *others = (
        [piece.strip() for piece in [sign, *_Tall().write(side).split(EDGE)] if piece.strip()]
        for sign, side in zip(equation.signs, equation.sides)
    )
    rows = [[label, *first] if label else first]
    indent = " " * (len(label) - 2 if label else min(12, max(map(width, _beside(first)))))
    for i, side in enumerate(others):
        fits = max(map(width, _beside(rows[-1] + side))) <= WIDTH
        if fits or (i == 0 and len(indent) < 12 and not label):
            rows[-1] += side
        else:
            rows.append([indent, *side])
    tall = any("\n" in piece for row in rows for piece in row)
    return ("\n\n" if tall else "\n").join("\n".join(_beside(row)) for row in rows).split("\n")


def _beside(pieces: Sequence[str]) -> list[str]:
    """Pieces side by side, with their top lines level."""
    boxes = [piece.split("\n") for piece in pieces]
    lines = zip_longest(*boxes, fillvalue="")
    return [
        " ".join(piece or " " * width(box[0]) for piece, box in zip(line, boxes)).rstrip()
        for line in lines
    ]
