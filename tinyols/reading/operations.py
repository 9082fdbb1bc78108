"""Row operations as people write them: R2 <- R2 - 2 R1, R1 <-> R2, R1 / 3."""

import re
import unicodedata
from fractions import Fraction

from ..exact import InputError
from ..exact.values import MINUS_SIGNS, exact
from ..matrix import Matrix
from ..notation import quoted
from ..vector import Vector, unit

_NUMBER = r"-?[\d.]++(?:/[\d.]++)?"
_FACTOR = rf"(?:\({_NUMBER}\)|{_NUMBER})"
_TERM = re.compile(rf"([-+]?)(?:({_FACTOR})\*?)?R(\d{{1,4}})(?:\*({_FACTOR}))?(?:/({_FACTOR}))?")


def read_operations(text: str, size: int) -> Matrix:
    """The matrix E such that E @ rows is what these operations, in turn, make of the rows.

    >>> print(read_operations("R2 <- R2 - 2 R1", 2))
    [  1  0 ]
    [ -2  1 ]
    """
    effect = Matrix.identity(size)
    for written in filter(str.strip, re.split(r"[;\n]|,(?!\s*[Rr]\d+\s*$)|\bthen\b", text)):
        try:
            effect = _operation(written, size) @ effect
        except (LookupError, ZeroDivisionError):
            example = "R2 <- R2 - 2 R1, R1 <- R1 / 3 or R1 <-> R2"
            raise InputError(f"cannot read {quoted(written)}. Write it like {example}") from None
    return effect


def _operation(written: str, size: int) -> Matrix:
    text = unicodedata.normalize("NFKC", re.sub("[²³¹]", "?", written)).translate(MINUS_SIGNS)
    text = re.sub(r"[\s_{}]", "", text.upper()).replace("ROW", "R").replace("⁄", "/")
    text = re.sub("[·×]", "*", text)
    if outside := [n for n in re.findall(r"R(\d+)", text) if not 1 <= float(n) <= size]:
        raise InputError(f"there is no row {outside[0][:9]}: the rows are R1 to R{size}")
    rows = list(Matrix.identity(size).rows)
    if swap := re.fullmatch(r"(?:SWAP)?R(\d+)(?:<->|<=>|↔|⟷|⇄|⇔|AND|WITH|,|)R(\d+)", text):
        first, second = int(swap[1]) - 1, int(swap[2]) - 1
        rows[first], rows[second] = rows[second], rows[first]
        return Matrix(rows)
    if update := re.fullmatch(r"(R\d+)([-+*/])=(.*)", text):  # R2 -= 2 R1
        text = update[1] + update[2] + (f"({update[3]})" if update[2] in "*/" else update[3])
    # The row that changes stands alone, on either side of an arrow; or else it comes first.
    sides = re.split(r"<-|->|:?=>?|[←→⟵⟶]", text)
    if len(sides) > 2:
        raise LookupError
    if not re.fullmatch(r"R\d+", sides[0]):
        sides.reverse()
    rows[int(re.findall(r"R(\d+)", sides[0])[0]) - 1] = _mix(sides[-1], size)
    return Matrix(rows)


def _mix(text: str, size: int) -> Vector:
    """How much of each row a sum such as 2R1-R2/3 takes."""
    if whole := re.fullmatch(rf"({_FACTOR})?\*?\(([^()]*R[^()]*)\)(?:/({_FACTOR}))?", text):
        return _mix(whole[2], size) * _number(whole[1]) / _number(whole[3])
    text = text.replace("+-", "-").replace("--", "+")
    terms = list(_TERM.finditer(text))
    if not terms or "".join(t[0] for t in terms) != text or not all(t[1] for t in terms[1:]):
        raise LookupError
    total = Vector([0] * size)
    for sign, before, row, after, divisor in (term.groups() for term in terms):
        amount = _number(before) * _number(after) / _number(divisor)
        total += unit(size, int(row) - 1) * (-amount if sign == "-" else amount)
    return total


def _number(text: str | None) -> Fraction:
    return exact((text or "1").strip("()"))
