"""Blocks as HTML, with the mathematics in native MathML, and the page that holds them."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from ..formula.writing import MathML, mathml
from ..notation import harmless, printable
from .blocks import Block, Equation, Heading, NameLine, Paragraph, Part, Steps, Table


def text(words: str) -> str:
    """Any text, safe in HTML and in SVG."""
    return escape(printable(words))


def page(title: str, body: str, style: str = "", script: str = "") -> str:
    """A whole file, which loads nothing else. `style` comes on top of page.css."""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{text(title)}</title>
<style>{asset(__package__, "page.css")}{style}</style>
</head>
<body>
{body}
{script and f"<script>{script}</script>"}
</body>
</html>
"""


def asset(package: str, name: str) -> str:
    """A style sheet or a script that lies beside the code."""
    return files(package).joinpath(name).read_text("utf-8")


def write(block: Block) -> str:
    match block:
        case Heading(words, level, starts_page):
            kind = ' class="new-page"' if starts_page else ""
            return f"<h{level}{kind}>{text(words)}</h{level}>"
        case Paragraph():
            return f"<p>{_words(block)}</p>"
        case Part(letter, question, room):
            return f'<p class="part" style="--room: {room}">({letter}) {_words(question)}</p>'
        case NameLine(name):
            return f'<p>Name: <span class="name">{text(name)}</span></p>'
        case Table(header, rows, has_totals):
            names = (mathml(name) + MathML().sign(mark) for name, mark in zip(header, block.marks))
            top = "".join(f'<th scope="col">{_math(name)}</th>' for name in names)
            body = ("".join(f"<td>{_math(mathml(cell))}</td>" for cell in row) for row in rows)
            lines = "".join(f"<tr>{row}</tr>" for row in (top, *body))
            kind = "totalled" if has_totals else "plain"
            return f'<div class="scroll"><table class="{kind}">{lines}</table></div>'
        case Steps(states):
            items = (_line([mathml(s.operation), *_sides(s.matrix, s.changed)]) for s in states)
            return f'<ol class="steps">{"".join(f"<li>{item}</li>" for item in items)}</ol>'
        case Equation():
            return _line(_sides(block))


def _words(paragraph: Paragraph) -> str:
    return "".join(
        escape(harmless(piece)) if isinstance(piece, str) else f"<math>{mathml(piece)}</math>"
        for piece in paragraph.pieces
    )


def _sides(equation: Equation, marked: Sequence[int] = ()) -> list[str]:
    style = MathML(marked)
    return [style.sign(sign) + style.write(s) for sign, s in zip(equation.signs, equation.sides)]


def _line(sides: Sequence[str]) -> str:
    """Each side is its own formula, so that a narrow screen can break the line between them."""
    return f'<div class="equation scroll">{"".join(map(_math, sides))}</div>'


def _math(inside: str) -> str:
    return f'<math displaystyle="true">{inside}</math>'
