"""One reading of a piece of work, as far as it has got: what was written, and what was assumed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from ...formula.functions import Value
from ...formula.tree import Formula
from ...formula.writing import text
from ...matrix import Matrix
from ...reading.claims import Claim
from ...reading.operations import Operation
from ..quantities.known import Known
from .problem import Problem
from .report import Finding

Choices = Mapping[str, str | int]  # what was assumed of each name with several meanings
Sources = frozenset[int]  # claims, by their place among those that were judged


class Option(NamedTuple):
    """A value that sound work could have reached, and the claims of the student's that it uses."""

    value: Value
    sources: Sources = frozenset()


Hints = Mapping[str, tuple[Option, ...]]


def united(options: Iterable[Option]) -> Sources:
    return frozenset[int]().union(*(option.sources for option in options))


class Fact(NamedTuple):
    """What a claim says of something. It has no options if it is exactly right."""

    place: int
    options: tuple[Option, ...] = ()  # as it is written, and then with any digits left off
    whole: Formula = Formula("name")  # if it is about an entry, of what


class World(NamedTuple):
    """A slip that would explain a wrong line, as the values that it changes."""

    values: Mapping[str, Value]
    source: int


class Reduction(NamedTuple):
    """Where a row reduction stands."""

    state: Matrix
    slack: Matrix
    sources: Sources = frozenset()
    of: str = ""  # the matrix that stood on the left at the start
    scale: Fraction = Fraction(1)  # by which its steps have multiplied the determinant


class Judged(NamedTuple):
    findings: list[Finding]
    sources: Sources = frozenset()
    loss: Fraction = Fraction(0)  # the share of its value that rounding took
    claim: Claim | None = None  # if it is a chain, with
    subject: Formula = Formula("name")  # what that is about

    @property
    def verdicts(self) -> list[str]:
        return [finding.verdict for finding in self.findings]


@dataclass(frozen=True)
class Page:
    problem: Problem
    choices: Choices = field(default_factory=dict)
    habits: Mapping[str, str] = field(default_factory=dict)  # what each name last meant
    own: Mapping[str, Formula] = field(default_factory=dict)  # the student's own names
    facts: Mapping[str, Fact] = field(default_factory=dict)
    patches: Mapping[str, Mapping[str, Fact]] = field(default_factory=dict)  # facts about entries
    hints: Hints = field(default_factory=dict)  # values only implied
    worlds: tuple[World, ...] = ()
    exact: frozenset[Fraction] = frozenset()  # decimals on the page that are not rounded
    corrections: Mapping[Fraction, Option] = field(default_factory=dict)  # for its wrong numbers
    equations: tuple[Option, ...] = ()  # each as its coefficients, and then its right side
    reduction: Reduction | None = None
    operations: tuple[Operation, ...] = ()  # that wait for the state that they lead to
    point: Mapping[str, Formula] = field(default_factory=dict)  # as in "when x = 6"
    judged: tuple[Judged, ...] = ()
    given_lines: tuple[int, ...] = ()

    @property
    def known(self) -> Known:
        return self.problem.known

    @property
    def place(self) -> int:
        """Of the claim that is being judged."""
        return len(self.judged)

    def knowing(self, known: Known) -> "Page":
        return (
            self
            if known is self.known
            else replace(self, problem=replace(self.problem, known=known))
        )

    def hinting(self, name: str, *options: Option) -> "Page":
        return replace(self, hints={**self.hints, name: (*options, *self.hints.get(name, ()))[:8]})

    def finding(self, judged: Judged) -> "Page":
        return replace(self, judged=(*self.judged, judged))

    def stating(self, subject: Formula, options: tuple[Option, ...]) -> "Page":
        """With a fact about a name, a formula, an entry of one, or a list of names."""
        fact = Fact(self.place, options)
        if subject.kind == "subscript":
            if not options:
                return self
            whole = key(subject.parts[0])
            patches = {
                **self.patches.get(whole, {}),
                subject.text: fact._replace(whole=subject.parts[0]),
            }
            return replace(self, patches={**self.patches, whole: patches})
        if subject.kind == "name" or options:
            patches_left = {k: v for k, v in self.patches.items() if k != key(subject)}
            return replace(self, facts={**self.facts, key(subject): fact}, patches=patches_left)
        return self

    def roots(self, sources: Sources) -> set[int]:
        """These claims, and all that they were worked out from."""
        found, waiting = set[int](), list(sources)
        while waiting:
            if (place := waiting.pop()) not in found and place < len(self.judged):
                found.add(place)
                waiting += self.judged[place].sources
        return found


def key(formula: Formula) -> str:
    """How a name or a formula is looked up. That of a formula starts with a space."""
    return formula.text if formula.kind == "name" else " " + text(formula)
