"""Formulas and grids as LaTeX.

A formula is ordinary text, such as "θ₀ + 3/2·x²". A name that came from a user is wrapped by
`as_name`, so that it is never taken for mathematics or for markup.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from .numbers import LEVEL, LOWERED, RAISED, raised
from .text import CLOSE, OPEN

_TOKEN = re.compile(
    rf"{OPEN}(?P<name>.*?){CLOSE}|(?P<word>[A-Za-z]{{3,}})|(?P<fraction>\d+/\d+)"
    rf"|(?P<number>\d+(?:\.\d+)?)|(?P<above>[{RAISED}]+|\*)|(?P<below>[{LOWERED}]+)"
    r"|(?P<gap>  +)|(?P<symbol>\S)"
)
_COMMANDS = dict(
    zip(
        "·×≈←↔…⋮⋱∇±≥≤≠‖",
        ["cdot", "times", "approx", "leftarrow", "leftrightarrow", "cdots", "vdots", "ddots"]
        + ["nabla", "pm", "ge", "le", "ne", "Vert"],
    )
)
_SYMBOLS = {"−": "-", "ŷ": r"\hat{y}", "½": r"\frac{1}{2}", "λ": r"\lambda ", "µ": r"\mu "}
_SYMBOLS |= {symbol: f"\\{command} " for symbol, command in _COMMANDS.items()}
_SYMBOLS |= {
    letter: f"\\{unicodedata.name(letter).split()[-1].lower()} "
    for letter in "αβγδεζηθικμνξπρστυφχψω"
} | {"Σ": r"\Sigma ", "Δ": r"\Delta ", "Ω": r"\Omega ", "°": r"{}^{\circ}"}
_SYMBOLS |= {"\\": r"\backslash ", "~": r"\sim ", "^": r"\wedge ", "<": r"<", ">": r">", "|": "|"}


def tokens(formula: str) -> Iterator[tuple[str, str]]:
    """The kind and text of each piece of a formula.

    >>> list(tokens("3/2·x²"))
    [('fraction', '3/2'), ('symbol', '·'), ('symbol', 'x'), ('above', '2')]
    """

    def typeset(match: re.Match[str]) -> str:
        """1e-7 becomes 1×10⁻⁷, and a stacked fraction needs no brackets. Names stay as they are."""
        return f"×10{raised(int(match[1]))}" if match[1] else match[2] or match[0]

    level = str.maketrans(RAISED + LOWERED, LEVEL + LEVEL[:10])
    formula = re.sub(
        rf"{OPEN}.*?{CLOSE}|(?<=\d)e([-+]\d+)|(?<!/)\((\d+/\d+)\)(?! /)", typeset, formula
    )
    for match in _TOKEN.finditer(formula):
        kind = str(match.lastgroup)
        yield kind, match[kind].translate(level) if kind in ("above", "below") else match[kind]


def latex(formula: str) -> str:
    r"""A formula in LaTeX's math mode.

    >>> print(latex("θ₀ = 2/3"))
    \theta _{0}=\frac{2}{3}
    """
    forms: dict[str, Callable[[str], str]] = {
        "name": _latex_name,
        "word": lambda text: rf"\mathrm{{{text}}}\,",
        "fraction": lambda text: r"\frac{" + text.replace("/", "}{") + "}",
        "number": str,
        "above": lambda text: "^{" + text.replace("T", r"\mathsf{T}") + "}",
        "below": lambda text: "_{" + text + "}",
        "gap": lambda text: r"\quad ",
        "symbol": lambda text: _SYMBOLS.get(text, text),
    }
    return "".join(forms[kind](text) for kind, text in tokens(formula))


def latex_pieces(text: str) -> Iterator[tuple[bool, str]]:
    """Any text as harmless LaTeX: pieces, each with whether it needs math mode."""
    for piece in re.findall(f"[{RAISED}]+|[{LOWERED}]+|.", unicodedata.normalize("NFC", text)):
        if piece[0] in RAISED + LOWERED:
            yield True, "{}" + latex(piece)
        elif piece in "#$%&_{}":
            yield True, "\\" + piece
        elif piece in _SYMBOLS:
            yield True, _SYMBOLS[piece]
        else:
            yield False, piece.replace("`", "'")


def _latex_name(name: str) -> str:
    # Escapes stand outside \text, where pdflatex, MathJax and KaTeX all agree on them.
    text = "".join(f"}}{piece}\\text{{" if math else piece for math, piece in latex_pieces(name))
    return f"\\text{{{text}}}".replace(r"\text{}", "")


def grid_latex(cells: Sequence[Sequence[str]], bar: int | None = None) -> str:
    """A matrix in LaTeX. It is an array, because a bmatrix stops at 10 columns."""
    columns = "r" * len(cells[0]) if cells else "r"
    columns = columns if bar is None else f"{columns[:bar]}|{columns[bar:]}"
    between = r" \\[3pt] " if any("/" in cell for row in cells for cell in row) else r" \\ "
    body = between.join(" & ".join(map(latex, row)) for row in cells)
    return rf"\left[\begin{{array}}{{{columns}}} {body} \end{{array}}\right]"
