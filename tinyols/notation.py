"""From Fractions, grids and formulas to text and LaTeX.

A formula is ordinary text, such as "θ₀ + 3/2·x²". A name that came from a user is wrapped by
`as_name`, so that it is never taken for mathematics or for markup.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from math import lcm

Bounds = tuple[Fraction, Fraction]

INTERCEPT = "(intercept)"  # the name of the column of ones
DIGITS, RAISED, LOWERED = "0123456789-+T", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀ", "₀₁₂₃₄₅₆₇₈₉"
OPEN, CLOSE = "\ue000", "\ue001"  # private-use characters, which `printable` never lets through

# Numbers


def whole(value: Fraction) -> str:
    """Every digit of a fraction. Decimal does the writing, as str() stops at 4,300 digits."""
    top, bottom = Decimal(value.numerator), Decimal(value.denominator)
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"


def significant(value: Fraction | Decimal, digits: int) -> Decimal:
    """A value of any size, rounded to so many significant digits."""
    context = Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX)
    if isinstance(value, Fraction):
        value = context.divide(value.numerator, value.denominator)
    return context.normalize(value)


def decimal(value: Fraction | Decimal, digits: int = 7) -> str:
    """A value as a decimal.

    >>> decimal(Fraction(2, 3)), decimal(Fraction(1, 4 * 10**400))
    ('0.6666667', '2.5e-401')
    """
    rounded = significant(value, digits)
    return f"{rounded:f}" if -6 < rounded.adjusted() < max(digits, 10) else f"{rounded:e}"


def rounded(value: Fraction, digits: int = 7) -> str:
    """A value as a decimal, with ≈ if that is not all of it."""
    return ("" if significant(value, digits) == value else "≈") + decimal(value, digits)


def is_short(value: Fraction, length: int = 13) -> bool:
    """Whether a fraction can be taken in at a glance. Whole numbers may be a little longer."""
    size = value.numerator.bit_length() + value.denominator.bit_length()
    length += 5 * (value.denominator == 1)
    return size < 4 * length and len(whole(abs(value))) <= length


def brief(value: Fraction, digits: int = 7, length: int = 13) -> str:
    """A short fraction as it is, and a long one as a decimal, with ≈ if it had to be rounded.

    >>> brief(Fraction(2, 3)), brief(Fraction(2, 3) ** 30)
    ('2/3', '≈5.215095e-6')
    """
    return whole(value) if is_short(value, length) else rounded(value, digits)


def equals(left: str, right: str) -> str:
    """Two sides joined by =, or by ≈ if anything on the right is rounded."""
    return f"{left} {'≈' if '≈' in right else '='} {right.replace('≈', '')}"


def count(number: int, noun: str) -> str:
    """A number with its noun: "1 row", "3 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def picked(length: int, most: int) -> Sequence[int | None]:
    """The positions to show. None stands for those that are left out."""
    return range(length) if length <= most else [*range(most - 3), None, length - 1]


def bracketed(number: str) -> str:
    """A number as a factor or a later term: in brackets, if it is negative or a fraction."""
    return f"({number})" if "/" in number or number.lstrip("≈").startswith("-") else number


def raised(number: int) -> str:
    return str(number).translate(str.maketrans(DIGITS, RAISED))


def lowered(number: int) -> str:
    return str(number).translate(str.maketrans(DIGITS[:10], LOWERED))


# Users' text


def printable(text: str) -> str:
    """Text on one line, with control characters spelled out so that they cannot act."""
    line = " ".join(text.split())
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else ascii(c)[1:-1] for c in line)


def quoted(text: str) -> str:
    """Text as an error message quotes it: short and harmless."""
    return f"'{printable(text[:40])}{'…' if len(text) > 40 else ''}'"


def as_name(name: str) -> str:
    """A user's name for something, made ready to stand in a formula."""
    return name if re.fullmatch(f"[a-z][{RAISED}]*", name) else OPEN + printable(name) + CLOSE


def plain(formula: str) -> str:
    """A formula as plain text."""
    return formula.replace(OPEN, "").replace(CLOSE, "")


# Formulas and grids


def combination(
    amounts: Iterable[Fraction], names: Iterable[str], show: Callable[[Fraction], str] = whole
) -> str:
    """A sum of so much of each name. The name "" stands for the number 1.

    >>> combination([Fraction(2, 3), Fraction(-1), Fraction(0)], ["", "x", "x²"])
    '2/3 − x'
    """
    text = ""
    for amount, name in zip(amounts, names):
        if amount:
            size = "" if name and abs(amount) == 1 else show(abs(amount))
            sign = (" − " if amount < 0 else " + ") if text else ("-" if amount < 0 else "")
            text += sign + "·".join(filter(None, [size, name]))
    return text or "0"


def equation(theta: Iterable[Fraction], terms: Iterable[str], digits: int | None) -> str:
    """The formula for ŷ. Long fractions are rounded to `digits`, or kept whole if it is None."""
    names = ["" if term == INTERCEPT else as_name(term) for term in terms]
    return equals(
        "ŷ", combination(theta, names, lambda v: brief(v, digits) if digits else whole(v))
    )


def dependencies(directions: Iterable[Iterable[Fraction]], terms: Sequence[str]) -> dict[str, str]:
    """For each term that is a mix of earlier ones, the mix, read from a direction with Xv = 0.

    >>> dependencies([map(Fraction, [0, -12, 1])], [INTERCEPT, "feet", "inches"])
    {'inches': 'inches = 12·feet'}
    """
    names = ["" if term == INTERCEPT else printable(term) for term in terms]
    reasons = {}
    for v in map(list, directions):
        last = max(j for j, amount in enumerate(v) if amount)  # the free column, where v is 1
        name = names[last] or INTERCEPT
        mix = equals(name, combination([-amount for amount in v[:last]], names, brief))
        varies = any(amount and term for amount, term in zip(v[:last], names))
        reasons[name] = mix if varies else f"{name} is constant ({mix})"
    return reasons


def enough_digits(theta: Sequence[Fraction], columns: Sequence[Bounds], y: Bounds) -> int:
    """How many digits of θ keep every fitted value right to a millionth of the range of y.

    `columns` and `y` give the lowest and highest value of each column of X, and of y.
    """

    def worst_error(digits: int) -> Fraction:
        lost = [abs(Fraction(significant(amount, digits)) - amount) for amount in theta]
        return Fraction(sum(loss * max(-low, high) for loss, (low, high) in zip(lost, columns)))

    digits, spread = 7, y[1] - y[0] or abs(y[0])
    while spread and worst_error(digits) * 10**6 > spread:
        digits = digits * 3 // 2
    return digits


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not _is_accent(c))


def _is_accent(character: str) -> bool:
    return unicodedata.category(character) == "Mn"


def aligned(cells: Sequence[Sequence[str]], left: int = 0) -> list[str]:
    """Lines of cells in columns. The first `left` columns are set left, the others right."""
    widths = [max(map(width, column)) for column in zip(*cells)]

    def padded(j: int, cell: str) -> str:
        gap = " " * (widths[j] - width(cell))
        return cell + gap if j < left else gap + cell

    return ["  ".join(padded(j, cell) for j, cell in enumerate(row)) for row in cells]


def grid_text(cells: Sequence[Sequence[str]], bar: int | None = None) -> str:
    """A matrix as text, perhaps with a bar after `bar` columns."""
    barred = cells if bar is None else [[*row[:bar], "|", *row[bar:]] for row in cells]
    return "\n".join(f"[ {line} ]" for line in aligned(barred))


def common_denominator(rows: Iterable[Iterable[Fraction]]) -> int:
    return lcm(*[value.denominator for row in rows for value in row])


def python(kind: str, rows: Sequence[Iterable[Fraction]]) -> str:
    """Python that makes this Vector or Matrix again."""
    values = [list(row) for row in rows]
    if all(is_short(value, 900) for row in values for value in row):
        cells = [[f"{v}" if v.denominator == 1 else f"'{v}'" for v in row] for row in values]
        divisor = ""
    else:  # Python and tinyols both limit the length of decimal text, but not of hexadecimal
        common = common_denominator(values)
        cells = [[hex(int(value * common)) for value in row] for row in values]
        divisor = f" / {common:#x}"
    inside = ", ".join(f"[{', '.join(row)}]" for row in cells)
    return f"{kind}({inside if kind == 'Vector' else f'[{inside}]'}){divisor}"


# LaTeX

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

    level = str.maketrans(RAISED + LOWERED, DIGITS + DIGITS[:10])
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
