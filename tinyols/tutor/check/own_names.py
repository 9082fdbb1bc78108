"""A name that the table does not have: the student's own, or one that its value identifies."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...formula import tree
from ...formula.functions import shape, upright
from ...formula.layout import NO_DECIMAL_COMMAS
from ...formula.tree import Formula
from ...notation import quoted
from ...reading.claims import Claim, squeezed
from ..quantities import QUANTITIES
from ..quantities.known import STUCK, split
from .attempts import attempts, later_sides, subjects
from .chain import Chain
from .data import numbers
from .meanings import Meanings
from .names import Meaning, Names
from .page import Page
from .record import all_like, record, said
from .steps import Task

ONLY_ARITHMETIC = "as far as the arithmetic goes, which is all that could be checked"


def identified(page: Page, claim: Claim, task: Task, anything: bool) -> Page | None:
    """A claim that holds of one row of its list; or, with `anything`, of any quantity at all."""
    for meaning in _candidates(page, claim, task, anything):
        subject = meaning[0]
        for attempt in attempts(page, claim, task, [meaning]):
            with suppress(*STUCK):
                is_entry = subject.kind != "name" and not anything
                chain = Chain(attempt, deep=is_entry)
                written = chain.links[-1].written
                is_telling = not anything or written.is_precise or written.equals(chain.truth)
                if chain.holds and is_telling:
                    note = _taken_as(subject, anything)
                    after = record(chain, claim, note)
                    return replace(after, own={**after.own, claim.name: subject}) if note else after
    return None


def _taken_as(subject: Formula, anything: bool) -> str:
    is_entry = anything and subject.kind == "subscript"
    name = split((subject.parts[0] if is_entry else subject).text)[0]
    if name not in QUANTITIES:
        return ""
    return f"taking it as {'an entry of ' if is_entry else ''}{QUANTITIES[name].words}"


def _candidates(page: Page, claim: Claim, task: Task, anything: bool) -> Iterator[Meaning]:
    value, choices = numbers(claim), page.choices
    if value is None:
        return
    for subject, made in subjects(page, claim, task.step) if not shape(value) else ():
        with suppress(*STUCK):
            if split(subject.text)[0] in (
                "ŷ",
                "y",
                "raw y",
            ):  # at a point that the arithmetic shows
                written = [
                    n for r in claim.sides[1].readings[:1] for n in r.nodes() if n.kind == "number"
                ]
                for point in written[::-1][:4] if claim.sides[2:] else ():
                    yield from ((m, made) for m in Names(page, task.step).predictions([point]))
            size = shape(page.known.by(subject))
            if len(size) == 1 and split(subject.text)[0] not in ("θ", "y"):
                yield from ((tree.subscript(subject, i + 1), made) for i in range(min(size[0], 30)))
    if anything:
        yield from ((other, choices) for other in all_like(page, value, task.step))


def defined(page: Page, claim: Claim, task: Task, piece: list[Claim]) -> Page | None:
    """A new name, for a formula or for the result of some arithmetic."""
    if not is_a_name(claim):
        return None
    sides, made = next(later_sides(Meanings(page, task.rest), claim.sides[1:], page.choices))
    if not sides or (not sides[1:] and _is_bare(sides[0][1]) and not is_used(claim, piece)):
        return None
    first = subject = sides[0][1]
    if not first.names():
        subject = tree.name(f"own {claim.name} {claim.line}")
        page = page.knowing(page.known.adding(subject.text, upright(page.known.by(first))))
    page = replace(page, own={**page.own, claim.name: subject})
    if not sides[1:] and not first.names() and _is_bare(first):
        return replace(page, given_lines=(*page.given_lines, claim.line))
    chains = []
    for attempt in attempts(page, claim, task, [(subject, made)]):
        with suppress(*STUCK):
            chains.append(Chain(attempt, deep=True))
            if chains[-1].holds:
                return record(chains[-1], claim, "" if first.names() else ONLY_ARITHMETIC)
    return record(chains[0], claim) if chains else None


def is_a_name(claim: Claim) -> bool:
    """Whether the first side could be a new name: it holds no arithmetic."""
    return bool(re.fullmatch(r"[^\W\d][\w\u0302\u0304★,]*", claim.name))


def _is_bare(formula: Formula) -> bool:
    return all(node.kind in ("number", "minus", "list", "grid") for node in formula.nodes())


def is_used(claim: Claim, piece: list[Claim]) -> bool:
    """Whether a later line works with this name."""
    word = re.compile(rf"(?<![^\W\d]{{2}}){re.escape(claim.name)}(?![^\W\d]{{2}})")
    later = (side.text for other in piece if other.line > claim.line for side in other.sides)
    return any(
        word.search(text.replace("_", "")) and squeezed(text) != claim.name for text in later
    )


def unread(page: Page, claim: Claim, problem: str = "") -> Page:
    """A claim that could not be checked, and why."""
    if broken := next((side.problem for side in claim.sides if side.problem), ""):
        why = broken
    elif re.fullmatch(r"[-(\[]*\d+,\d+(?:; *-?\d+(?:,\d+)?)*[])]?", claim.sides[-1].text):
        why = NO_DECIMAL_COMMAS
    elif problem:
        why = problem
    else:
        why = _why(page, claim)
    return page.finding(said(claim, "unread", f"I cannot check this: {why}."))


def _why(page: Page, claim: Claim) -> str:
    for side in claim.sides:
        meant = next(subjects(page, Claim([side]), 0), None)
        if not meant and next(subjects(page, Claim([side]), 0, unset=True), None):
            return f"the problem does not give enough to work out {quoted(side.text)}"
        if not meant:
            return f"nothing defines {quoted(side.text)}"
        try:
            page.known.by(meant[0])
        except ZeroDivisionError:
            return f"{quoted(side.text)} divides by zero"
        except STUCK as error:
            return str(error)
    return f"{quoted(claim.sides[0].text)} is nothing that I know with a value like this"
