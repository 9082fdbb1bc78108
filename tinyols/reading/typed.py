"""Matrices as people type or paste them: 1 2; 3 4, [[1, 2], [3, 4]], LaTeX, and the rest."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ..exact import InputError
from ..exact.values import DECIMAL, MINUS_SIGNS, exact
from ..matrix import Matrix
from ..notation import quoted, whole
from ..vector import Vector

MAX_SIZE = 100
NO_DECIMAL_COMMAS = "typed text has no decimal commas or thousands separators: write 1.5, not 1,5"

# Other programs' dress, and the plain text that it stands for.
_REWRITES = [
    (r"\n\s+", "\n"),
    (r"^[^=≈[]*+[=≈]", ""),
    (r"(?<=[])}])\s*(?:'|ᵀ|\.T|\^\{?(?:T|\\top)\}?)\s*$", "ᵀ"),
    (r"\\begin\{array\}\{[^{}]*\}|\\begin\{[pbBv]?matrix\}", "["),
    (r"\\end\{(?:array|[pbBv]?matrix)\}", "]"),
    (r"\\\\(?:\[\d+pt\])?", ";"),
    (r"\\(?:left|right)[][()]|\\displaystyle|\\[][,;! ]|\$", " "),
    (r"(-?) ?\\[dt]?frac\s*+(?:\{([^{}]*)\}|(\d))\s*+(?:\{([^{}]*)\}|(\d))", r" \1\2\3/\4\5"),
    (r"\\cdot|\\times|[·×⋅]", "*"),
    (r"\\mid|│", "|"),
    (r"Fraction\((-?\d+), *(\d+)\)", r"\1/\2"),
    (r", *+\s*dtype=\w+", ""),
    (r"\b(?:(?:np|numpy|sympy)\.)?(?:array|[Mm]atrix|Vector)(?=\()|['\"]", ""),
    (r"[⎡⎢⎣]", "["),
    (r"[⎤⎥⎦]", "]"),
    (r"(?<![\w.])--(?=\d)", ""),
    (r"[^\S\n]+", " "),
    (r" ?/ ?", "/"),
]
_SCALAR = rf"{DECIMAL}(?:/{DECIMAL})?"
_FACTOR = re.compile(
    rf"(-?) ?(?:(?:({_SCALAR})|(1/)?\( ?({_SCALAR}) ?\)(?= ?[*[]))\s*\*?\s*)?(?=[\[({{])"
)
_DIVISOR = re.compile(rf"(?<=[\])}}])/({DECIMAL})$")


@dataclass(frozen=True)
class Typed:
    """A typed matrix, with what its typing says besides its value."""

    matrix: Matrix
    bar: int | None  # how many columns stand left of the bar
    slack: Matrix  # how far each entry may be from a value that rounds to it: 0.005 for 0.67
    tight_commas: bool  # whether a comma stood between two digits

    def sides(self) -> tuple[Matrix, Matrix]:
        """What stands left of the bar, and right of it."""
        columns = self.matrix.columns
        return Matrix.from_columns(columns[: self.bar]), Matrix.from_columns(columns[self.bar :])

    def system(self) -> tuple[Matrix, Vector]:
        """The A and b of A | b."""
        A, right = self.sides()
        if right.shape[1] != 1:
            raise InputError(f"one column belongs right of the bar, but there are {right.shape[1]}")
        return A, right.columns[0]

    def expect(self, *, number: bool) -> None:
        """Refuse commas that make no sense in a number or a vector, unless they are decimal."""
        sides = self.matrix.shape
        if self.tight_commas and sides[1] == 2 and (number or sides[0] > 1):
            raise InputError(NO_DECIMAL_COMMAS)


def read_matrix(text: str) -> Matrix:
    r"""A matrix in any typed form.

    >>> print(read_matrix("1/6 * [14 -6; -6 3]"))
    [ 7/3   -1 ]
    [  -1  1/2 ]
    """
    return parse(text).matrix


def parse(text: str, max_rows: int = MAX_SIZE, max_columns: int = MAX_SIZE) -> Typed:
    """A typed matrix. The limit on columns holds for each side of a bar."""
    text = "\n".join(text.translate(MINUS_SIGNS).splitlines())
    ruled = re.search(r"\\begin\{array\}\{([lcr]+)\|[lcr]+\}", text)  # LaTeX's way to draw a bar
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    text = text.strip()
    if typed := _two_blocks(text, max_rows, max_columns):
        return typed

    if text.endswith("ᵀ"):
        typed = parse(text.rstrip("ᵀ"), max_rows, max_columns)
        return Typed(typed.matrix.T, None, typed.slack.T, False)

    factor, factor_slack = Fraction(1), Fraction(0)
    if match := _FACTOR.match(text):
        number = match[2] or match[4] or "1"
        factor = exact(number) * (-1 if match[1] else 1)
        if match[3]:
            factor = exact(f"1/{whole(factor)}") if factor.denominator == 1 else 1 / factor
        elif factor:
            factor_slack = _slack(number)
        text = text[match.end() :]
    if match := _DIVISOR.search(text):
        factor, text = factor * exact(f"1/{match[1]}"), text[: match.start()]

    rows = _rows(text)
    if len(rows) > max_rows:
        raise InputError(f"{len(rows):,} rows are past the limit of {max_rows:,}")
    sides = [[_entries(side) for side in row.split("|")] for row in rows]
    if (widest := max(len(side) for row in sides for side in row)) > max_columns:
        raise InputError(f"{widest:,} columns are past the limit of {max_columns}")
    tight_commas = bool(re.search(r"\d,\d", text))
    cells = [[cell for side in row for cell in side] for row in sides]
    if tight_commas and {len(row) for row in cells} == {1, 2} and not re.search("[(\\[]", text[1:]):
        raise InputError(f"the rows differ in length. Note that {NO_DECIMAL_COMMAS}")
    matrix = Matrix(cells)
    for i, row in enumerate(sides, 1):
        if len(row) > 2 or not all(row) or len(row[0]) != len(sides[0][0]):
            raise InputError(f"row {i}: each row needs one bar, in the same place, or none")
    slack = Matrix([[_slack(cell) for cell in row] for row in cells]) * abs(factor)
    if factor_slack:
        slack += Matrix([[abs(entry) for entry in row] for row in matrix]) * factor_slack
    bar = len(sides[0][0]) if "|" in text else len(ruled[1]) if ruled else None
    return Typed(matrix * factor, bar if bar and bar < len(cells[0]) else None, slack, tight_commas)


def _two_blocks(text: str, max_rows: int, max_columns: int) -> Typed | None:
    """A whole matrix, one bar and a whole vector, as in [1 2; 3 4] | [5 6]."""
    before, _, after = text.partition("|")
    if text.count("|") != 1 or sum(map(before.count, "[({")) != sum(map(before.count, "])}")):
        return None
    left = parse(before, max_rows, max_columns)
    if left.matrix.shape[0] == 1:
        return None
    right = parse(after, max_rows, max_columns)
    right.expect(number=False)
    more, slack = right.matrix, right.slack
    if more.shape[0] == 1:
        more, slack = more.T, slack.T
    if more.shape[0] != left.matrix.shape[0]:
        shapes = *left.matrix.shape, *more.shape
        raise InputError("the bar has a {}×{} on its left but a {}×{} on its right".format(*shapes))
    matrix = Matrix.from_columns(left.matrix.columns + more.columns)
    slack = Matrix.from_columns(left.slack.columns + slack.columns)
    return Typed(matrix, left.matrix.shape[1], slack, False)


def _rows(text: str) -> list[str]:
    """The text of each row. A bracket, a semicolon or the end of a line ends one."""
    rows, closers = [""], list[str]()
    # NumPy wraps a long row inside its brackets, and LaTeX ends rows only with \\.
    wraps = bool(re.search(r"\[\s*+\[[^][;]*+][\s,]*+\[", text)) or ("&" in text and ";" in text)
    for piece in re.split(r"([][(){};\n])", text):
        if piece in ("[", "(", "{"):
            closers.append("])}"["[({".index(piece)])
            if len(closers) > 4:
                raise InputError("brackets are nested past the limit of 4 deep")
        elif piece in ("]", ")", "}"):
            if not closers or closers.pop() != piece:
                raise InputError(f"a {piece} closes no bracket")
        elif piece != ";" and (piece != "\n" or wraps):
            rows[-1] += piece
            continue
        rows.append("")
    if closers:
        raise InputError(f"a bracket is left open: {closers[-1]} is missing")
    rows = [row for row in rows if row.strip(" ,\n")]
    if not rows:
        raise InputError("there are no numbers here")
    return rows


def _entries(row: str) -> list[str]:
    """The entries of one row, which commas or spaces separate."""
    row = row.strip().removesuffix(",").strip()
    if re.search(r"\d,\d", row):
        spaced = re.search(r"[\d.] +[-+\d.]", row)
        pairs = re.fullmatch(r"-?\d+,\d+(, +-?\d+,\d+)+", row)
        if spaced or pairs or re.search(r"\d,0\d", row):
            raise InputError(f"in {quoted(row)}: {NO_DECIMAL_COMMAS}")
    return re.split(r"\s*[,&]\s*|\s+", row) if row else []


def _slack(number: str) -> Fraction:
    """Half a unit in the last decimal place, or 0 for a number that shows no decimals."""
    if "/" in number or not re.search(r"\.\d", number):
        return Fraction(0)
    return Fraction(10) ** int(Decimal(number).as_tuple().exponent) / 2
