"""Numbers, symbols, users' words and grids as LaTeX."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from .numbers import LOWERED, RAISED, levelled
from .text import harmless, printable

_COMMANDS = {"·": "cdot", "×": "times", "≈": "approx", "←": "leftarrow", "↔": "leftrightarrow"}
_COMMANDS |= {"…": "cdots", "⋮": "vdots", "∇": "nabla", "∂": "partial", "±": "pm", "‖": "Vert"}
_COMMANDS |= {"≥": "ge", "≤": "le", "≠": "ne", "⟨": "langle", "⟩": "rangle", "√": "surd"}
_COMMANDS |= {"Σ": "Sigma", "Δ": "Delta", "Ω": "Omega", "λ": "lambda", "µ": "mu"}
_COMMANDS |= {"\\": "backslash", "~": "sim", "^": "wedge"}
_COMMANDS |= {c: unicodedata.name(c).split()[-1].lower() for c in "αβγδεζηθικμνξπρστυφχψω"}
_SYMBOLS = {symbol: f"\\{command} " for symbol, command in _COMMANDS.items()}
_SYMBOLS |= {"−": "-", "ŷ": r"\hat{y}", "ȳ": r"\bar{y}", "½": r"\frac{1}{2}", "°": r"{}^{\circ}"}
_SYMBOLS |= {"<": "<", ">": ">", "|": "|"}


def symbols_latex(symbols: str) -> str:
    """Our own letters and signs, for math mode."""
    return "".join(_SYMBOLS.get(symbol, symbol) for symbol in symbols)


def number_latex(number: str) -> str:
    r"""A number as `numbers` writes it.

    >>> print(number_latex("-2/3"), number_latex("1.5e-7"))
    -\frac{2}{3} 1.5\times 10^{-7}
    """
    number = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", number.replace("%", r"\%"))
    number = re.sub(r"[eE]\+?(-?\d+)", r"\\times 10^{\1}", number)
    return re.sub("[≈…⋮]", lambda symbol: _SYMBOLS[symbol[0]], number)


def latex_pieces(text: str) -> Iterator[tuple[bool, str]]:
    """Any text as harmless LaTeX: pieces, each with whether it needs math mode."""
    pattern = f"[{RAISED}]+|[{LOWERED}]+|[a-zβθσ][\u0302\u0304]|."
    for piece in re.findall(pattern, unicodedata.normalize("NFC", harmless(text))):
        if piece[0] in RAISED:
            yield True, "{}^{" + levelled(piece).replace("T", r"\mathsf{T}") + "}"
        elif piece[0] in LOWERED:
            yield True, "{}_{" + levelled(piece) + "}"
        elif piece[1:]:
            yield (
                True,
                (r"\hat{" if piece[1] == "\u0302" else r"\bar{") + symbols_latex(piece[0]) + "}",
            )
        elif piece in "#$%&_{}":
            yield True, "\\" + piece
        elif piece in _SYMBOLS:
            yield True, _SYMBOLS[piece]
        else:
            yield False, piece.replace("`", "'")


def words_latex(words: str) -> str:
    """A user's words, for math mode."""
    if len(words) == 1 and words.isascii() and words.isalpha():
        return words
    # Escapes stand outside \text, where pdflatex, MathJax and KaTeX all agree on them.
    text = "".join(
        f"}}{piece}\\text{{" if math else piece for math, piece in latex_pieces(printable(words))
    )
    return f"\\text{{{text}}}".replace(r"\text{}", "")


def grid_latex(cells: Sequence[Sequence[str]], bar: int | None = None) -> str:
    """Cells of LaTeX as a matrix. It is an array, because a bmatrix stops at 10 columns."""
    columns = "r" * len(cells[0]) if cells else "r"
    columns = columns if bar is None else f"{columns[:bar]}|{columns[bar:]}"
    is_tall = any(r"\frac" in cell for row in cells for cell in row)
    body = (r" \\[3pt] " if is_tall else r" \\ ").join(" & ".join(row) for row in cells)
    return rf"\left[\begin{{array}}{{{columns}}} {body} \end{{array}}\right]"
