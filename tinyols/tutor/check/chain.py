"""Whether a chain holds: each side must be a value that sound work could reach, and the one before."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ...formula import tree
from ...formula.functions import Value, entries, shape, shaped
from ...formula.irrational import agree
from ...formula.rounding import Written, loss
from ...formula.tree import Formula
from ...formula.value import Scope, value_of
from ..quantities.functions import FUNCTIONS
from ..quantities.known import STUCK, split
from .following import DETOURS, Follower
from .page import Option, Page, Sources
from .unknowns import among_the_best, substituted

NEAR = Fraction(1, 50)  # values that differ only by rounding are at least this close
Compute = Callable[[Formula, Scope], Value]


def plainly(formula: Formula, scope: Scope) -> Value:
    return value_of(formula, scope, FUNCTIONS)


class Attempt(NamedTuple):
    """One meaning of a claim: what it is about, and its other sides with their lines."""

    page: Page
    subject: Formula
    sides: list[tuple[int, Formula]]
    compute: Compute = plainly  # from a side to a value of the subject


class Link(NamedTuple):
    """One side. It `stands` for a sound value, or for none if the chain breaks here."""

    line: int
    written: Written
    stands: Option | None
    is_miscalculated: bool = False  # whether it is not even equal to the arithmetic before it


class Chain:
    def __init__(self, attempt: Attempt, deep: bool) -> None:
        """Unless it looks `deep`, it uses only the true values."""
        self.attempt, self.page, self.deep = attempt, attempt.page, deep
        self.follower = Follower(self.page)
        self.here = frozenset([self.page.place])
        self.truth = self.page.known.by(attempt.subject)
        self.reached: list[Option] = []  # by the sides so far
        self.routes: list[Formula] = []  # the sides that are formulas for the subject
        self.links: list[Link] = []
        self._followed: list[Option] = []
        self._following = self._follow()
        for line, side in attempt.sides:
            self.links.append(self._link(line, side))
            if not deep and not self.links[-1].stands:
                break

    @property
    def holds(self) -> bool:
        return all(link.stands for link in self.links)

    def written(self, side: Formula, scope: Scope) -> Written:
        def compute(formula: Formula) -> Value:
            value = self.attempt.compute(formula, scope)
            is_zeros = value == 0 and formula is side and side.kind == "number"
            return self.truth * 0 if is_zeros else value  # 0 may be a vector of zeros

        return Written(side, compute, self.page.exact)

    def _link(self, line: int, side: Formula) -> Link:
        first = self.written(side, self.page.known.__getitem__)
        is_open = self.attempt.compute is plainly and bool(set(side.names()) - {"π"})
        if is_open and first.equals(self.truth):
            self.routes.append(side)
            return Link(line, first, Option(self.truth))
        before = self.links[-1].written if self.links else None
        is_sum = before is not None and (self.attempt.compute is not plainly or not before.formula.names())
        is_miscalculated = bool(before and is_sum and not is_open and not _overlap(before, first))
        if not is_miscalculated:
            for written, sources in self._ways(first, is_open):
                if stands := self._match(written):
                    stands = Option(stands.value, stands.sources | sources)
                    value = written.value if is_open else first.value
                    inside = frozenset() if written.equals(stands.value) else self.here
                    self.reached.insert(0, Option(value, stands.sources | inside))
                    if is_open:
                        self.routes.append(side)
                    return Link(line, written if is_open else first, stands)
        if is_open and self.deep:  # go on from their own values
            first = next((w for w, sources in self._ways(first, True) if sources), first)
            self.routes.append(side)
        first.may_be_cut = False
        self.reached.insert(0, Option(first.value, self.here))
        return Link(line, first, None, is_miscalculated)

    def _ways(self, first: Written, is_open: bool) -> Iterator[tuple[Written, Sources]]:
        """A side as it stands; with the student's own values; and with their wrong numbers mended."""
        yield first, frozenset()
        if not self.deep:
            return
        if first.is_stated:
            first.may_be_cut = True
            yield first, frozenset()
        side = first.formula
        for template, scope, sources in self.follower.bindings(side, DETOURS) if is_open else ():
            with suppress(*STUCK):
                yield self.written(template, scope.__getitem__), sources
        corrections = self.page.corrections
        wrong = {n.value for n in side.nodes() if n.kind == "number" and n.value in corrections}
        for chosen in [wrong, *({value} for value in wrong)] if wrong and not first.is_stated else ():

            def mended(node: Formula, chosen: set[Fraction] = chosen) -> Formula | None:
                is_chosen = node.kind == "number" and node.value in chosen
                return tree.number(entries(corrections[node.value].value)[0]) if is_chosen else None

            with suppress(*STUCK):
                sources = frozenset[int]().union(*(corrections[value].sources for value in chosen))
                yield self.written(side.replaced(mended), self.page.known.__getitem__), sources

    def _match(self, written: Written) -> Option | None:
        """The sound value that a side stands for: the truth if it can be, and else the nearest."""
        if written.allows(self.truth):
            return Option(self.truth)
        is_theta = split(self.attempt.subject.text)[0] == "θ" and self.attempt.subject.kind == "name"
        if is_theta and (best := among_the_best(self.page, written, self.deep)):
            return best
        for option in self.options():
            if written.allows(option.value):
                return option
        if not self.deep or not shape(self.truth) or shape(written.value) != shape(self.truth):
            return None
        return self._theta_by_entries(written) if is_theta else _by_entries(written, [Option(self.truth), *self.options()])

    def options(self) -> Iterator[Option]:
        """What the sides so far have reached, and then all that follows from earlier lines."""
        yield from self.reached
        if self.deep:
            yield from self._followed
            for option in self._following:
                self._followed.append(option)
                yield option
            for route in self.routes:
                yield from self.follower.mixes(route, DETOURS, inside=False)

    def _follow(self) -> Iterator[Option]:
        yield from self.follower.options(self.attempt.subject)
        yield from substituted(self.page, self.attempt.subject, self.follower)
        yield from self.follower.in_other_worlds(self.attempt.subject)

    def _theta_by_entries(self, written: Written) -> Option | None:
        """Each entry of θ may have been worked out from others that stand beside it."""
        page, step = self.page, split(self.attempt.subject.text)[1]
        names = [tree.name(page.known.at(name, step)) for name in page.problem.entries]
        found: dict[int, Option] = {}
        for _ in names:
            follower = Follower(page)
            for k, name in enumerate(names):
                if k in found:
                    continue
                options = [Option(entries(self.truth)[k]), *follower.options(name), *substituted(page, name, follower)]
                if match := _first_allowed(written, k, options):
                    found[k] = match
                    own = Option(written.entries[k], match.sources | self.here)
                    page = page.stating(name, (own,) if match.sources or own.value != match.value else ())
        if len(found) < len(names):
            return None
        return _joined([found[k] for k in range(len(names))], written)


def _first_allowed(written: Written, k: int, options: Iterable[Option]) -> Option | None:
    return next((o for o in options if isinstance(o.value, Fraction) and written.allows_entry(k, o.value)), None)


def _by_entries(written: Written, options: list[Option]) -> Option | None:
    """Each entry may have come its own way: one from a rounded value, and one from all its digits."""
    if not written.cells:
        return None
    alike = [o for o in options if shape(o.value) == shape(written.value)]
    lists = [(entries(o.value), o.sources) for o in alike if loss(o.value, written.value) < NEAR]
    found = []
    for k in range(len(written.entries)):
        if not (match := _first_allowed(written, k, (Option(v[k], sources) for v, sources in lists))):
            return None
        found.append(match)
    return _joined(found, written)


def _joined(options: list[Option], like: Written) -> Option:
    value = shaped([entries(option.value)[0] for option in options], like.value)
    return Option(value, frozenset[int]().union(*(option.sources for option in options)))


def _overlap(before: Written, after: Written) -> bool:
    """Whether two sides could be the same value, each as far as its decimals allow."""
    if shape(before.value) != shape(after.value):
        return False
    return all(
        after.is_cut_short(k, entry) or agree(entry, after.entries[k]) or abs(entry - after.entries[k]) <= before.slacks[k] + after.slacks[k]
        for k, entry in enumerate(before.entries)
    )
