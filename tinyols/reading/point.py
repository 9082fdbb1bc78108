"""A point to predict at, as it is typed: 150,3 or hp=150,wt=3."""

import re
from collections.abc import Sequence
from fractions import Fraction

from ..exact import InputError
from ..notation import quoted
from .choice import loosely
from .typed import read_matrix

# A name may hold commas, so a value ends at the first comma or semicolon after its =.
_PAIR = re.compile(r"\s*([^=]+?)\s*=\s*([^,;\s=]+)\s*(?:[,;]|$|(?<=\s))")


def read_point(text: str, features: Sequence[str]) -> list[Fraction] | dict[str, str]:
    """The values in order, or by name. Letter case is forgiven where only one feature fits.

    >>> read_point("WT=3, hp=150", ["hp", "wt"])
    {'wt': '3', 'hp': '150'}
    """
    if "=" not in text:
        return [entry for row in read_matrix(text) for entry in row]
    point: dict[str, str] = {}
    position = 0
    while position < len(text):
        if not (pair := _PAIR.match(text, position)):
            raise InputError("give a name to every value or to none, as in hp=150,wt=3 or 150,3")
        similar = [name for name in features if loosely(name) == loosely(pair[1])]
        name = similar[0] if len(similar) == 1 else pair[1]
        if name in point:
            raise InputError(f"{quoted(name)} is given twice")
        point[name], position = pair[2], pair.end()
    return point
