"""A route with its numbers put in, as a person writes it before working it out."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from ...formula import tree
from ...formula.functions import Value, as_matrix, as_vector, entries, shape
from ...formula.tree import DOTS, Formula
from ...notation import picked
from ...vector import Vector
from ..writing import MOST_TERMS, Pen
from .known import STUCK

Evaluate = Callable[[Formula], Value]


def with_numbers(route: Formula, value: Evaluate, pen: Pen, entry: int = 0) -> Formula | None:
    """The arithmetic that gives one entry of a route's value. None if it is too much to show."""
    with suppress(*STUCK):
        return _entry(route, value, pen, entry)
    return None


def _entry(node: Formula, value: Evaluate, pen: Pen, k: int) -> Formula:
    if node.kind == "number":
        return node
    whole = value(node)
    if node.kind in ("name", "subscript"):
        return pen.number(whole if isinstance(whole, Fraction) else entries(whole)[k])
    if node.kind == "call" and node.text == "Σ":
        rows = picked(len(as_vector(value(node.parts[0]))), MOST_TERMS)
        return tree.total(
            *(DOTS if i is None else _entry(node.parts[0], value, pen, i) for i in rows)
        )
    if node.kind == "product":
        tall = [j for j, part in enumerate(node.parts) if not isinstance(value(part), Fraction)]
        if any(not isinstance(value(node.parts[j]), Vector) for j in tall) and tall[1:]:
            left, right = (as_matrix(value(part)) for part in node.parts)  # only two can be shown
            return pen.products(left.rows[k // right.width], right.columns[k % right.width])
        return tree.product(*(_entry(part, value, pen, k) for part in node.parts))
    is_entrywise = node.kind in ("sum", "minus", "quotient", "brackets") or node.text in (
        "√",
        "ln",
        "exp",
    )
    if is_entrywise or (node.kind == "power" and len(shape(whole)) < 2):
        return node.having(_entry(part, value, pen, k) for part in node.parts)
    raise ValueError("this route is not arithmetic on single numbers")
