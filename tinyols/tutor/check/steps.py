"""At which θ each claim is taken: the best one, a guess, or a step of gradient descent.

Each θ has a number. 0 is the best θ, and 1 is where a descent starts.
"""

from fractions import Fraction
from typing import NamedTuple

from ...formula.functions import Value, entries
from ...formula.tree import Formula
from ...formula.value import value_of
from ...reading.claims import Claim
from ...reading.operations import Operation, State
from ...vector import Vector
from ..quantities.known import STUCK
from .data import numbers
from .letters import plain_name

STARTS = {"given", "guess", "start", "starting", "initial", "initialise", "initialize", "init"}
STARTS |= {"initially", "try", "at", "current"}
THETAS = {"θ", "β", "w", "b", "m", "c", "a", "slope", "intercept", "bias"}
MOST_STEPS = 200


class Task(NamedTuple):
    """Something to judge, with the θ at which its first side is taken, and its others."""

    line: Claim | Operation | State
    step: int = 0
    rest: int = 0


def step_number(subject: Formula) -> int | None:
    """The 2 of θ⁽²⁾."""
    exponent = subject.parts[1] if subject.kind == "power" else subject
    is_numbered = exponent.kind == "brackets" and exponent.parts[0].text.isdigit()
    return min(MOST_STEPS, int(exponent.parts[0].text)) if is_numbered else None


def tasks(
    working: list[Claim | Operation | State], terms: int, rows: int, has_rate: bool, letters: set[str]
) -> tuple[list[Task], dict[int, int], dict[str, Value]]:
    """The tasks; the θ from which each step is taken; and the θ's that are only implied."""
    walk = _Walk(terms, rows, letters)
    claims = [line for line in working if isinstance(line, Claim)]
    slots = [slot for claim in claims if (slot := walk.slot(claim))]
    has_gradient = any("∇" in side.text or "grad" in side.text for c in claims for side in c.sides)
    walk.is_descent = has_rate and (has_gradient or len(slots) > len(set(slots)) or walk.works_a_step(claims))
    found = [walk.task(line) if isinstance(line, Claim) else Task(line) for line in working]
    return found, walk.steps, walk.implied


class _Walk:
    def __init__(self, terms: int, rows: int, letters: set[str]) -> None:
        self.rows = rows
        self.terms, self.names, self.is_descent = terms, THETAS | letters, False
        self.steps: dict[int, int] = {}
        self.implied: dict[str, Value] = {}
        self.current = self.open = self.last = 0  # in use; being written; the highest so far
        self.written: dict[int, dict[str, list[Fraction]]] = {}  # the numbers under each name

    def slot(self, claim: Claim) -> str:
        """The part of θ to which a claim gives numbers, if it does."""
        subject, value = claim.subject, numbers(claim)
        if step_number(subject) is not None:
            subject = subject.parts[0]
        parts = subject.parts if subject.kind == "list" else [subject]
        names = [plain_name(part) for part in parts]
        if value is None or not all(name.rstrip("0123456789") in self.names for name in names):
            return ""
        if names == ["m"] and value == self.rows:
            return ""
        return "θ" if len(entries(value)) == self.terms > 1 else names[0]

    def works_a_step(self, claims: list[Claim]) -> bool:
        return any(self.slot(claim) and (len(claim.sides) > 2 or self._is_marked(claim)) for claim in claims)

    def _is_marked(self, claim: Claim) -> bool:
        return bool(STARTS & set(claim.words)) or step_number(claim.subject) == 0

    def task(self, claim: Claim) -> Task:
        if slot := self.slot(claim):
            return self._theta(claim, slot)
        step = self._at_numbers(claim.subject)
        if step is None and self.is_descent and not self.last and claim.name not in ("m", "n", "X"):
            is_moving = any(mark in claim.name for mark in ("J", "∇", "grad", "\u0302", "err"))
            if is_moving:
                self._start_at_zero()
        step = self.current if step is None else step
        return Task(claim, step, step)

    def _new(self, before: int | None) -> int:
        self.last += 1
        if before:
            self.steps[self.last] = before
        return self.last

    def _start_at_zero(self) -> None:
        self.current = self.open = self._new(None)
        self.implied[f"θ@{self.last}"] = Vector([0] * self.terms) if self.terms > 1 else Fraction(0)
        self.written[self.last] = {"θ": [Fraction(0)] * self.terms}

    def _theta(self, claim: Claim, slot: str) -> Task:
        values = entries(numbers(claim) or Fraction(0))
        is_stated = all(_is_plain(side.readings[0]) for side in claim.sides[1:] if side.readings)
        number, written = step_number(claim.subject), self.written.get(self.open, {})
        is_full = sum(map(len, written.values())) >= self.terms
        if self.open and not is_full and slot not in written:
            pass  # another entry of the same θ
        elif is_stated and self.current and self._repeats(values):
            return Task(claim, self.current, self.current)
        elif is_stated and (self._is_marked(claim) and not (self.is_descent and self.last) or self.is_descent and not self.last):
            self.open = self._new(None)
        elif self.is_descent or (self.last and not is_stated and number):
            if not self.last:
                self._start_at_zero()
            self.open = self._new(self.current)
            while number is not None and self.last <= number and self.last - 1 in self.steps | {1: 0}:
                self.open = self._new(self.open)
        else:
            self.current = self.open = 0
            return Task(claim)
        is_all = slot == "θ" or (values == [0] and slot in ("θ", "β"))
        names = [slot, *(side.text for side in claim.sides[1:-1] if is_stated)]
        written = self.written.setdefault(self.open, {})
        written |= dict.fromkeys(names, values * (self.terms if is_all and not values[1:] else 1))
        task = Task(claim, self.open, self.steps.get(self.open, self.open))
        if sum(map(len, written.values())) >= self.terms or self.open not in self.steps:
            self.current = self.open
        return task

    def _repeats(self, values: list[Fraction], step: int | None = None) -> bool:
        """Whether these numbers only say again what a θ is."""
        known = [v for part in self.written.get(step or self.current, {}).values() for v in part]
        return all(any(abs(v - k) <= abs(k) / 200 for k in known) for v in values)

    def _at_numbers(self, subject: Formula) -> int | None:
        """The θ of a claim such as J(0, 0.5)."""
        if subject.kind != "call" or subject.text not in ("J", "∇J", "L", "cost", "MSE", "RSS"):
            return None
        try:
            values = [entry for part in subject.parts for entry in entries(value_of(part))]
        except STUCK:
            return None
        if len(values) != self.terms:
            return None
        for step in reversed(self.written):
            if self._repeats(values, step):
                return step
        if self.is_descent and not self.last:
            step = self.current = self.open = self._new(None)
            self.written[step] = {"θ": values}
        else:
            step = 1000 + len(self.implied)
        self.implied[f"θ@{step}"] = Vector(values) if values[1:] else values[0]
        return step


def _is_plain(formula: Formula) -> bool:
    """Whether a side only states numbers, or names, and works nothing out."""
    return not any(node.kind in ("sum", "product") for node in formula.nodes())
