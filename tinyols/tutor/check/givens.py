"""Claims that are not held against a true value: blanks, hypotheses, and parts of the problem."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ...formula import tree
from ...formula.functions import Value, entries, shape, upright
from ...formula.rounding import Written
from ...formula.tree import Formula
from ...reading.claims import NONE, Claim
from ...vector import Vector
from ..quantities import QUANTITIES
from ..quantities.known import STUCK, split
from ..writing import Pen
from .attempts import attempts, later_sides, subjects
from .chain import Chain
from .data import numbers
from .following import Follower
from .meanings import Meanings
from .messages import shown
from .page import Page
from .record import record, said, stage
from .steps import Task

HYPOTHESES = {"hypothesis", "null", "test", "testing", "against", "whether"}


def set_aside(page: Page, claim: Claim, task: Task) -> list[Page]:
    """The page after a claim of one of these kinds, in each of its meanings. [] for any other."""
    if not claim.sides[1:]:
        subject, _ = next(subjects(page, claim, task.step, unset=True), (NONE, {}))
        return [page.finding(said(claim, "blank", "There is no value yet.", stage(subject, claim)))]
    value = numbers(claim)
    if value == 0 and HYPOTHESES & set(claim.words):
        return [page]
    if isinstance(value, Fraction) and (feature := _feature(page, claim)):
        return [replace(page, point={**page.point, feature: tree.number(value)})]
    return _not_there(page, claim, task) or _given(page, claim, task, value)


def _feature(page: Page, claim: Claim) -> str:
    """The feature that a claim such as `when x = 6` gives a value."""
    names = page.problem.names
    meant = names.get(claim.name) or names.get(claim.name.rstrip("0h★p")) or names.get(claim.name.lower())
    is_line = page.problem.features == ["x"] and len(page.problem.entries) > 1 and claim.name == "x"
    feature = meant[-1].text if meant else "x" if is_line and claim.words else ""
    is_unknown = "X" in page.known.givens and not claim.words  # x₁ of Ax = b
    return feature if feature in page.problem.features and not is_unknown else ""


def _not_there(page: Page, claim: Claim, task: Task) -> list[Page]:
    """A claim that something does not exist; or a value for something that does not."""
    says_none = claim.sides[-1].text.lower() == "none"
    known, found = page.known, []
    for subject, _ in subjects(page, claim, task.step):
        if subject.kind != "name" or (known.has(subject.text) and not says_none):
            break
        name, exists = subject.text, known.has(subject.text)
        follower = Follower(page)
        own = known.having(follower.own_values(but=subject))
        sources = frozenset(fact.place for fact in page.facts.values() if fact.options)
        words = QUANTITIES[name].words if name in QUANTITIES else name
        if says_none and not exists:
            judged = said(claim, "right", "Right.", stage(subject, claim))
        elif says_none and not own.has(name):
            judged = said(claim, "follows", "Correct, given your work before it.", stage(subject, claim))
        elif says_none:
            message = f"It does exist, and is {shown(own[name], Pen(exact_length=13))}."
            judged = said(claim, "wrong", message, stage(subject, claim), hint="It does exist.")
        elif own.has(name) and (value := numbers(claim)) is not None:
            is_sound = any(Written(r, own.by).allows(own[name]) for r in claim.sides[-1].readings[:1])
            verdict = ("follows", "Correct, given your work before it.") if is_sound else ("wrong", "This does not follow from your work before it.")
            judged = said(claim, *verdict, stage(subject, claim))._replace(sources=sources)
            return [page.knowing(known.adding(name, upright(value))).finding(judged)]
        elif name.startswith(("inverse", "R²")):
            why = "y does not vary" if name == "R²" else "the determinant is 0"
            message = f"There is no such thing as {words} here, because {why}: write none."
            judged = said(claim, "wrong", message, stage(subject, claim), hint="Does it exist?")
        else:
            continue
        found.append(page.finding(judged))
    return sorted(found, key=lambda after: "wrong" in after.judged[-1].verdicts)[:1]


def _given(page: Page, claim: Claim, task: Task, value: Value | None) -> list[Page]:
    """Whatever cannot be worked out from what came before is part of the problem."""
    known, is_marked = page.known, "given" in claim.words
    is_open = "data" not in known.traits or bool(task.step) or is_marked
    if value is None or not is_open or claim.is_doubtful:
        return []
    meant = [m for m in subjects(page, claim, task.step, unset=True) if _suits(page, m[0], value)]
    unset = [m for m in meant if not all(map(known.is_set, m[0].names()))]
    is_unsure = claim.name in ("m", "n", "k", "p", "r")  # each is more often than not a summary
    is_given = unset[:1] == meant[:1] and (unset == meant or is_unsure or bool(task.step))
    if not meant or not (is_given or is_marked):
        return []
    if claim.name == "m" and value in range(3, 10**6) and not task.step:
        unset.reverse()
    found = []
    for subject, choices in (unset or meant[:1])[:3]:
        if task.step and "@" not in subject.names()[0] and "data" in known.traits:
            continue
        after = _with_given(replace(page, choices=choices), claim, task, subject, upright(value))
        found.append(after if task.step else replace(after, given_lines=(*after.given_lines, claim.line)))
    return found


def _suits(page: Page, subject: Formula, value: Value) -> bool:
    """Whether a value has the shape of a meaning that could be given."""
    if subject.kind == "list":
        return shape(value) == (len(subject.parts),) == (len(subject.names()),)
    name = split(subject.text)[0]
    if subject.kind != "name" or name in ("x", "y", "X", "I", "D", "W", "Q", "P", "e", "ŷ", "∇J"):
        return False
    if name == "θ":
        return len(entries(value)) == len(page.problem.entries) or (value == 0 and "@" in subject.text)
    return (name not in QUANTITIES or QUANTITIES[name].is_number) == (not shape(value))


def _with_given(page: Page, claim: Claim, task: Task, subject: Formula, value: Value) -> Page:
    """Any arithmetic in a given is still checked, and what it first comes to is its value."""
    sides, _ = next(later_sides(Meanings(page, task.rest), claim.sides[1:], dict(page.choices)))
    if sides[1:]:
        with suppress(*STUCK):
            first = upright(page.known.by(sides[0][1]))
            value = first if shape(first) == shape(value) else value
    if split(subject.text)[0] == "θ" and value == 0 and page.problem.entries[1:]:
        value = Vector([0] * len(page.problem.entries))
    known = page.known
    for name, part in zip(subject.names(), entries(value) if subject.kind == "list" else [value]):
        known = known.having({name: part}) if known.has(name) else known.adding(name, part)
    for side in claim.sides[1:-1]:  # as in θ₀ = θ₁ = 0
        for other, _ in subjects(page, Claim([side]), task.step, unset=True):
            if other.kind == "name" and _suits(page, other, value) and not known.is_set(other.text):
                known = known.adding(other.text, value)
                break
    page = page.knowing(known)
    if sides[1:]:
        for attempt in attempts(page, claim, task, iter([(subject, dict(page.choices))])):
            return record(Chain(attempt, deep=True), claim, "as far as the arithmetic goes")
    return replace(page, exact=page.exact | frozenset(map(abs, entries(value))))
