"""A point to predict at, as it is typed: 150,3 or hp=150,wt=3 or species=Gentoo."""

import re
from collections.abc import Container, Sequence
from fractions import Fraction

from ..exact import InputError
from ..exact.labels import name_meant
from ..exact.values import exact
from ..notation import quoted
from .typed import read_matrix


def read_point(
    text: str, names: Sequence[str], texts: Container[str] = ()
) -> list[Fraction | str] | dict[str, Fraction | str]:
    """The values in order, or by name. Those of the names in `texts` are levels.

    >>> read_point("WT=3, town=New York", ["town", "wt"], texts=["town"])
    {'wt': Fraction(3, 1), 'town': 'New York'}
    """

    def value(name: str, cell: str) -> Fraction | str:
        return cell if name in texts else exact({"true": 1, "false": 0}.get(cell.lower(), cell))

    if not re.search(r"(?i)=|true|false", text) and not any(name in texts for name in names):
        return [entry for row in read_matrix(text) for entry in row]
    if "=" not in text:
        cells = [cell.strip() for cell in (re.split("[,;]", text) if names[1:] else [text])]
        return [*map(value, names, cells), *cells[len(names) :]]

    # A name may hold commas and spaces, and so may a level. A value ends where a name starts.
    known = "".join(f"{re.escape(name)}|" for name in sorted(names, key=len, reverse=True))
    before, *pairs = re.split(rf"(?i)(?:^|[,;\s]\s*)({known}[^,;=\s]+)\s*=", text.strip())
    point: dict[str, Fraction | str] = {}
    for typed, cell in zip(pairs[::2], (cell.strip(" ,;") for cell in pairs[1::2])):
        name = name_meant(typed, names) or typed
        if before or (name not in texts and re.search("[,;]", cell)):
            raise InputError("give a name to every value or to none, as in hp=150,wt=3 or 150,3")
        if name in point:
            raise InputError(f"{quoted(name)} is given twice")
        point[name] = value(name, cell) if name in names else cell
    return point
