"""Blocks as HTML, with the mathematics in native MathML."""

from collections.abc import Sequence
from html import escape

from ..notation import plain, printable, tokens
from .blocks import Block, Equation, Grid, Heading, Paragraph, Part, Steps, Table


def text(words: str) -> str:
    """Any text, safe in HTML and in SVG."""
    return escape(printable(plain(words)))


def write(block: Block) -> str:
    match block:
        case Heading(words, level):
            return f"<h{level}>{text(words)}</h{level}>"
        case Paragraph(words):
            return f"<p>{text(words)}</p>"
        case Table(rows):
            header = "".join(f'<th scope="col">{_math([cell])}</th>' for cell in rows[0])
            body = ("".join(f"<td>{_math([cell])}</td>" for cell in row) for row in rows[1:])
            lines = "".join(f"<tr>{row}</tr>" for row in (header, *body))
            return f'<div class="scroll"><table>{lines}</table></div>'
        case Steps(states):
            items = (f"<li>{_line([[label], [grid]])}</li>" for label, grid in states)
            return f'<ol class="steps">{"".join(items)}</ol>'
        case Equation():
            return _line(block.sides)


def _line(sides: Sequence[Sequence[Part]]) -> str:
    """Each side is its own formula, so that a narrow screen can break the line between them."""
    return f'<div class="equation scroll">{"".join(map(_math, sides))}</div>'


def _math(parts: Sequence[Part]) -> str:
    inside = "".join(_formula(part) if isinstance(part, str) else _grid(part) for part in parts)
    return f'<math displaystyle="true">{inside}</math>'


def _grid(grid: Grid) -> str:
    """A matrix. The style sheet draws its brackets, which few fonts could stretch."""
    rows = []
    for i, row in enumerate(grid.cells):
        cells = (
            ('<mtd class="bar">' if j == grid.bar else "<mtd>") + f"{_formula(cell)}</mtd>"
            for j, cell in enumerate(row)
        )
        rows.append(('<mtr class="marked">' if i in grid.marked else "<mtr>") + "".join(cells))
    return f'<mrow class="matrix"><mtable>{"</mtr>".join(rows)}</mtr></mtable></mrow>'


def _formula(formula: str) -> str:
    elements: list[str] = []
    before = "("
    for kind, token in tokens(formula):
        safe = escape(token.replace("-", "−") if kind != "name" else token)
        if kind in ("above", "below"):
            tag, base = "msup" if kind == "above" else "msub", elements.pop()
            script = f"<mn>{safe}</mn>" if token[-1].isdigit() else f"<mtext>{safe}</mtext>"
            elements.append(f"<{tag}>{base}{script}</{tag}>")
        elif kind == "fraction":
            elements.append(f"<mfrac><mn>{safe.replace('/', '</mn><mn>')}</mn></mfrac>")
        elif kind == "number":
            elements.append(f"<mn>{safe}</mn>")
        elif kind == "gap":
            elements.append('<mspace width="1em"></mspace>')
        elif kind in ("name", "word"):
            elements.append(f"<mtext>{safe}{'&thinsp;' * (token == 'det')}</mtext>")
        elif token.isalpha():
            elements.append(f'<mi mathvariant="normal">{safe}</mi>')
        elif token in "()‖∇/" or (token == "-" and before in "(=≈←"):  # these take no space
            elements.append(f"<mtext>{safe}</mtext>")
        else:
            elements.append(f'<mo form="infix">{safe}</mo>')
        before = token
    return "".join(elements)
