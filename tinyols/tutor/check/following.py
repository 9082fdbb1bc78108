"""What follows from the student's own values, by any route of the table."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

from ...formula import tree
from ...formula.functions import Value, entries, shaped, upright
from ...formula.tree import Formula
from ...formula.value import pick, value_of
from ..quantities.functions import FUNCTIONS
from ..quantities.known import STUCK, split
from .page import Option, Page, key

MOST_OPTIONS, MOST_MIXES = 12, 24
DETOURS = 1  # how often a search may leave the definitions for another route


class Follower:
    """The options that differ from the truth. A stage that was skipped is worked out on the way."""

    def __init__(self, page: Page) -> None:
        self.page, self.known = page, page.known
        self.memo: dict[tuple[str, int], list[Option]] = {}
        self.has_formulas = any(name[0] == " " for name in (*page.facts, *page.patches))
        self.latest = max((f.place for f in page.facts.values() if f.options), default=-1)
        self.is_idle = self.latest < 0 and not page.patches and not page.hints

    def options(self, subject: Formula) -> Iterator[Option]:
        """For what a claim is about, the nearest first."""
        for detours in () if self.is_idle else (0, DETOURS):
            if subject.kind == "name":
                yield from self._stated(subject.text, self._routed(subject.text, detours, free=True))
            else:
                yield from self._stated(key(subject), self.mixes(subject, detours))

    def of(self, name: str, detours: int = DETOURS) -> list[Option]:
        """For a name that something else is worked out from."""
        if (name, detours) not in self.memo:
            self.memo[name, detours] = []  # so that no route goes in a circle
            fact = self.page.facts.get(name)
            is_settled = name in self.known.givens or (fact and fact.place >= self.latest)
            is_settled = is_settled or (fact and not split(name)[0] == "θ")
            derived = [] if is_settled else self._routed(name, detours, free=False)
            self.memo[name, detours] = _different(self._stated(name, derived))
        return self.memo[name, detours]

    def _stated(self, name: str, derived: list[Option]) -> list[Option]:
        """What the student wrote or implied, and what was derived; all with their own entries."""
        fact = self.page.facts.get(name)
        options = [*(fact.options if fact else ()), *self.page.hints.get(name, ()), *derived]
        if patches := self.page.patches.get(name):
            whole = next(iter(patches.values())).whole
            with suppress(*STUCK):
                bases = [*options[:4], Option(self.known.by(whole))]
                sources = frozenset(fact.place for fact in patches.values())
                options = [
                    Option(_patched(base.value, {k: f.options[way].value for k, f in patches.items()}), base.sources | sources)
                    for base in bases
                    for way in (0, -1)
                ] + options
        return options

    def _routed(self, full_name: str, detours: int, free: bool) -> list[Option]:
        step, found = split(full_name)[1], []
        for k, route in enumerate(self.known.routes(full_name)):
            left = detours if free or k == 0 else detours - 1
            inputs = [self.known.at(name, step) for name in route.inputs]
            if left >= 0 and (self.has_formulas or any(self.of(name, left) for name in inputs)):
                found += self.mixes(self.known.placed(route.formula, step), left, inside=False)
        return found

    def mixes(self, formula: Formula, detours: int, inside: bool = True) -> list[Option]:
        """The values of a formula, as each name in it is the student's or the true one."""
        found = []
        for template, scope, sources in self.bindings(formula, detours, inside):
            with suppress(*STUCK):
                found.append(Option(value_of(template, scope.__getitem__, FUNCTIONS), sources))
        return found

    def bindings(
        self, formula: Formula, detours: int, inside: bool = False
    ) -> Iterator[tuple[Formula, dict[str, Value], frozenset[int]]]:
        """The formula, with each way to give values to its names. `inside` is below its top."""
        choices: dict[str, list[Option]] = {}

        def variable(node: Formula) -> Formula | None:
            if node.kind == "name":
                choices[node.text] = [*self.of(node.text, detours), *self._true(node)]
            elif self.has_formulas and node.parts and not (inside and node is formula):
                name = key(node)
                if name in self.page.facts or name in self.page.patches:
                    own = self._stated(name, self.mixes(node, detours))
                    choices[name] = [*_different(own), *self._true(node)]
                    return tree.name(name)
            return None

        template = formula.replaced(variable)
        for mix in islice(product(*choices.values()), MOST_MIXES):
            if sources := frozenset[int]().union(*(option.sources for option in mix)):
                yield template, dict(zip(choices, (option.value for option in mix))), sources

    def _true(self, formula: Formula) -> list[Option]:
        with suppress(*STUCK):
            return [Option(self.known.by(formula))]
        return []

    def own_values(self, but: Formula) -> dict[str, Value]:
        """One value for each name that the student has written otherwise than it truly is."""
        names = [name for name in (*self.page.facts, *self.page.patches) if name[0] != " "]
        names += [self.known.at("θ", split(name)[1]) for name in names if split(name)[0] in self.page.problem.entries]
        options = {name: self.of(name) for name in names if name != but.text}
        return {name: found[0].value for name, found in options.items() if found}

    def in_other_worlds(self, subject: Formula) -> Iterator[Option]:
        """What follows from a slip that an earlier line showed, in a stage that was not written."""
        own = self.own_values(but=subject) if self.page.worlds else {}
        for values, source in self.page.worlds:
            for others in [own, {}] if own else [{}]:
                with suppress(*STUCK):
                    if subject.text not in values:
                        known = self.known.having({**values, **others})
                        yield Option(known.by(subject), frozenset([source]))


def _different(options: list[Option]) -> list[Option]:
    firsts: dict[Value, Option] = {}
    for option in options:
        firsts.setdefault(option.value, option)
    return list(firsts.values())[:MOST_OPTIONS]


def _patched(whole: Value, parts: dict[str, Value]) -> Value:
    """A list or a matrix, with some entries or columns put in."""
    whole = upright(whole)
    numbers = entries(whole)
    places = shaped([Fraction(k) for k in range(len(numbers))], whole)
    for digits, part in parts.items():
        for place, entry in zip(entries(pick(places, digits)), entries(part)):
            numbers[int(place)] = entry
    return shaped(numbers, whole)
