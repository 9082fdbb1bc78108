"""How the entries of a typed table are laid out: what parts them, and the grid that they make."""

import re
from collections.abc import Iterable

from ..exact import InputError
from ..notation import quoted
from . import tree
from .cursor import Placed
from .spelling import MAX_DEPTH
from .tokens import CLOSERS, Token, written
from .tree import Formula

NO_DECIMAL_COMMAS = "typed text has no decimal commas or thousands separators: write 1.5, not 1,5"


def is_spaced(inside: Iterable[Token], closer: str, square: bool) -> bool:
    """Whether spaces separate the entries of the table that starts with these tokens.

    They do between two numbers; and without commas, in square brackets or where there are rows.
    A comma at the end of a row separates nothing, and does not count.
    """
    has_commas = False
    signs, level, before = set(), 0, Token("sign", "")
    for token in inside:
        if not 0 <= level <= MAX_DEPTH or (level == 0 and token.text == closer):
            break
        if level == 0:
            if token.gap and token.kind == before.kind == "number":
                return True
            has_commas |= before.text in (",", "&") and token.text not in (";", "\n")
            signs.add(token.text)
        level += (token.text in CLOSERS) - (token.text in CLOSERS.values())
        before = token
    is_arithmetic = any(sign.startswith("Σ") for sign in signs)  # [n Σxy − Σx Σy]
    return not has_commas and (bool(signs & {";", "\n"}) or (square and not is_arithmetic))


def arranged(rows: list[list[Formula]], bars: list[int], closer: str) -> Formula:
    """Rows of entries as a tree. Entries that are rows themselves are stacked."""
    if not rows:
        raise InputError("there are no numbers here")
    entries = [entry for row in rows for entry in row]
    if len(entries) == 1:
        is_bare = not closer or (closer == "]" and entries[0].kind in ("grid", "list"))
        return entries[0] if is_bare else Formula("brackets", (entries[0],), closer)
    if not any(bars) and all(map(_is_row, entries)):
        rows = [list((e.parts[0] if e.kind == "grid" else e).parts) for e in entries]
        bars = [int(entry.text) if entry.kind == "grid" and entry.text else 0 for entry in entries]
        closer = "]"
    elif len({_is_row(entry) for entry in entries if entry.kind == "grid"}) > 1:
        raise Placed("some of these brackets hold one row, and some several: look for a stray ;")
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Placed(f"row {i} has length {len(row)}, but row 1 has length {len(rows[0])}")
    for i, bar in enumerate(bars, 1):
        if bar != bars[0] or bar < 0 or bar == len(rows[0]):
            raise Placed(f"row {i}: each row needs one bar, in the same place, or none")
    if len(rows) == 1 and closer != "]" and not bars[0]:
        return Formula("list", tuple(rows[0]))
    return tree.grid(rows, bars[0])


def _is_row(entry: Formula) -> bool:
    if entry.kind == "brackets":
        return entry.text in "]}"
    return entry.kind == "list" or (entry.kind == "grid" and len(entry.parts) == 1)


def check_commas(row: list[Token]) -> None:
    """Refuse commas that are more likely to be decimal ones than to separate entries."""
    if any(token.text in CLOSERS for token in row) or not any(token.text == "," for token in row):
        return
    text = written(row)
    is_mixed = re.search(r"\d,\d", text) and re.search(r"[\d.] +-?[\d.]", text)
    if is_mixed or re.search(r"\d,0\d", text) or re.fullmatch(r"-?\d+,\d+(, +-?\d+,\d+)+", text):
        raise InputError(f"in {quoted(text)}: {NO_DECIMAL_COMMAS}")
