"""Blocks as HTML, with the mathematics in native MathML."""

from collections.abc import Sequence
from html import escape

from ..formula.writing import MathML, mathml
from ..notation import printable
from .blocks import Block, Equation, Heading, Paragraph, Steps, Table


def text(words: str) -> str:
    """Any text, safe in HTML and in SVG."""
    return escape(printable(words))


def write(block: Block) -> str:
    match block:
        case Heading(words, level):
            return f"<h{level}>{text(words)}</h{level}>"
        case Paragraph(words):
            return f"<p>{text(words)}</p>"
        case Table(header, rows):
            names = (mathml(name) + MathML().sign(mark) for name, mark in zip(header, block.marks))
            top = "".join(f'<th scope="col">{_math(name)}</th>' for name in names)
            body = ("".join(f"<td>{_math(mathml(cell))}</td>" for cell in row) for row in rows)
            lines = "".join(f"<tr>{row}</tr>" for row in (top, *body))
            return f'<div class="scroll"><table>{lines}</table></div>'
        case Steps(states):
            items = (_line([mathml(s.operation), *_sides(s.matrix, s.changed)]) for s in states)
            return f'<ol class="steps">{"".join(f"<li>{item}</li>" for item in items)}</ol>'
        case Equation():
            return _line(_sides(block))


def _sides(equation: Equation, marked: Sequence[int] = ()) -> list[str]:
    style = MathML(marked)
    return [style.sign(sign) + style.write(s) for sign, s in zip(equation.signs, equation.sides)]


def _line(sides: Sequence[str]) -> str:
    """Each side is its own formula, so that a narrow screen can break the line between them."""
    return f'<div class="equation scroll">{"".join(map(_math, sides))}</div>'


def _math(inside: str) -> str:
    return f'<math displaystyle="true">{inside}</math>'
