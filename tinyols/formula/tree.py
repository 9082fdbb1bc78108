"""A formula is a tree. Every node is a Formula, whose `kind` says what its other fields hold.

kind        as in       parts               text
number      0.67                            as it is written
name        θ                               the name
label       hours                           a user's own words, which are never mathematics
sum         a − b       the terms
minus       − b         b                   "±" where it has both signs
product     2·a b       the factors         each gap: "·", "×", " ", or "_" for no gap at all
quotient    a / b       a, b
power       a²          a, 2
transpose   Aᵀ          A
subscript   h₁₂         h                   the digits
call        ln x        the arguments       the function. "‖" and "|" are functions too
brackets    (a)         a
list        (1, 2)      the entries
grid        [1 2 | 3]   a list for each row how many columns stand left of the bar, if any
relation    R1 ↔ R2     the two sides       the sign, or "" for formulas side by side. Only written
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

ZERO = Fraction(0)


class Formula(NamedTuple):
    kind: str
    parts: tuple["Formula", ...] = ()
    text: str = ""
    value: Fraction = ZERO  # of a number
    slack: Fraction = ZERO  # how far a rounded number may be from the true one: 0.005 for 0.67

    def nodes(self) -> Iterator["Formula"]:
        """This node and all those below it, from left to right."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.parts))

    def names(self) -> list[str]:
        return list(dict.fromkeys(node.text for node in self.nodes() if node.kind == "name"))

    @property
    def is_rounded(self) -> bool:
        return any(node.slack for node in self.nodes())

    def having(self, parts: Iterable["Formula"]) -> "Formula":
        """The same node over other parts."""
        return Formula(self.kind, tuple(parts), self.text, self.value, self.slack)

    def replaced(self, new: Callable[["Formula"], "Formula | None"]) -> "Formula":
        """This tree, with whatever `new` gives in place of each node for which it gives any."""
        if found := new(self):
            return found
        return self.having([part.replaced(new) for part in self.parts]) if self.parts else self

    def bare(self) -> "Formula":
        """Without its outer brackets."""
        return self.parts[0].bare() if self.kind == "brackets" else self


def number(value: Fraction | int, text: str = "") -> Formula:
    """A number. `text` is how `notation` writes it, and so starts with ≈ if that is rounded."""
    value = Fraction(value) if isinstance(value, int) else value
    if not text.startswith("≈"):
        return Formula("number", (), text or str(value), value)
    return Formula("number", (), text[1:], value, half_unit(text[1:]))


def half_unit(decimal: str) -> Fraction:
    """Half a unit in the last place of a decimal such as 0.67 or 1.2e-7."""
    digits, _, exponent = decimal.lower().partition("e")
    place = int(exponent or 0) - len(digits.partition(".")[2])
    return Fraction(10**place, 2) if place >= 0 else Fraction(1, 2 * 10**-place)


def name(text: str) -> Formula:
    return Formula("name", (), text)


def label(text: str) -> Formula:
    return Formula("label", (), text)


def call(function: str, *arguments: Formula) -> Formula:
    return Formula("call", arguments, function)


def minus(term: Formula) -> Formula:
    return Formula("minus", (term,))


def total(*terms: Formula) -> Formula:
    return Formula("sum", terms) if terms[1:] else terms[0]


def product(*factors: Formula, gap: str = "·") -> Formula:
    return Formula("product", factors, gap * (len(factors) - 1)) if factors[1:] else factors[0]


def quotient(above: Formula, below: Formula) -> Formula:
    return Formula("quotient", (above, below))


def power(base: Formula, exponent: int) -> Formula:
    return Formula("power", (base, number(exponent)))


def subscript(whole: Formula, *positions: int) -> Formula:
    """An entry or a column, counted from 1."""
    return Formula("subscript", (whole,), ",".join(map(str, positions)))


def grid(rows: Iterable[Sequence[Formula]], bar: int | None = None) -> Formula:
    return Formula("grid", tuple(Formula("list", tuple(row)) for row in rows), str(bar or ""))


DOTS, DOTS_DOWN = name("…"), name("⋮")
