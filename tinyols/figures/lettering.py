"""Making numbers and words fit into a picture."""

import re
import unicodedata
from fractions import Fraction

from .. import notation


def short(value: Fraction) -> str:
    """A number that is short enough for a picture."""
    if value.denominator == 1 and abs(value) < 10**12:
        return str(value)
    if notation.significant(value, 7) == value:
        return notation.decimal(value)
    if notation.is_by_hand(value) and notation.is_short(value, 6):
        return str(value)
    return notation.rounded(value, 4)


def text_width(text: str, size: float) -> float:
    """A generous guess, as the reader's font is not known."""

    def ems(c: str) -> float:
        if c in "=+−×≈":
            return 0.84
        if c in " ijlftr.,:;'()·-/|₀₁₂₃²³":
            return 0.42
        if c in "mwMW@%…←<>#^~" or unicodedata.east_asian_width(c) in "WF":
            return 1.05
        return 0.8 if c.isupper() or c > "\u03ff" else 0.65

    return size * sum(map(ems, notation.printable(text)))


def clipped(text: str, size: float, room: float) -> str:
    """Text, less its middle if it would not fit: names often differ only at one end."""
    text = shown = notation.printable(text)
    kept = min(len(text), 200)
    while kept and text_width(shown, size) > room:
        kept -= 1
        shown = f"{text[: (kept + 1) // 2]}…{text[len(text) - kept // 2 :]}"
    return shown


def wrapped(text: str, size: float, room: float) -> list[str]:
    lines = [""]
    for word in re.split(r"(?<![=≈+]) (?![=≈+])", text):
        if lines[-1] and text_width(f"{lines[-1]} {word}", size) > room:
            lines.append("")
        lines[-1] = f"{lines[-1]} {clipped(word, size, room)}".strip()
    return lines
