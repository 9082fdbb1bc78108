"""From a judged chain to its findings, and to all that later lines may build on."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product

from ...formula import tree
from ...formula.functions import Value, as_matrix, entries, shape, shaped, upright
from ...formula.irrational import agree
from ...formula.rounding import Written, loss
from ...formula.spelling import HAT
from ...formula.tree import Formula
from ...reading.claims import Claim
from ..quantities import QUANTITIES
from ..quantities.known import split
from . import messages
from .chain import Chain, Link
from .page import Judged, Option, Page, World
from .report import Finding
from .slips import Cause, causes, left_out_of_det, miscopied_in

UNLIKELY = {
    "terms",
    "t★",
    "F★",
    "p_F",
    "stretch",
    "scaling",
    "means",
    "ones",
}  # to be meant, unless by name
MOST_WORLDS = 24
FOLLOWS = "Correct, given your work before it."


def stage(subject: Formula, claim: Claim) -> str:
    """The name that a report's JSON gives to what a claim is about."""
    name = split(subject.text)[0] if subject.kind == "name" else ""
    return QUANTITIES[name].stage if name in QUANTITIES else claim.sides[0].text


def said(claim: Claim, verdict: str, message: str, name: str = "", hint: str = "") -> Judged:
    """A single finding for a whole claim."""
    written = claim.sides[0].text
    return Judged([Finding(name or written, claim.line, verdict, message, None, written, hint)])


def record(chain: Chain, claim: Claim, note: str = "") -> Page:
    """The page after a claim. `note` says what was assumed."""
    page, subject = chain.page, chain.attempt.subject
    findings, worlds, mended = [], list[World](), dict[Fraction, Option]()
    for link in chain.links:
        if not link.stands:
            found, named = _causes(chain, link)
            worlds += [World(cause.values, page.place) for cause in found if cause.values]
            for cause in named:
                mended |= {
                    wrong: Option(right, chain.here) for wrong, right in cause.numbers.items()
                }
            findings.append(_mistake(chain, link, claim, named, note))
        elif link is chain.links[-1] or link.line != chain.links[chain.links.index(link) + 1].line:
            verdict, message, hint, warning = messages.sound(chain, link)
            if note and verdict in ("right", "rounded"):
                message = hint = f"Right{'' if verdict == 'right' else ' once rounded'}, {note}."
            written = claim.sides[0].text
            findings.append(
                Finding(
                    stage(subject, claim), link.line, verdict, message, None, written, hint, warning
                )
            )

    last = chain.links[-1]
    sources = frozenset[int]().union(*(link.stands.sources for link in chain.links if link.stands))
    lost = loss(last.written.value, last.stands.value) if last.stands else Fraction(0)

    judged = Judged(findings, sources - {page.place}, lost, claim, subject)
    page = _stated(replace(page, corrections={**page.corrections, **mended}), chain)
    page = replace(page, worlds=(*worlds, *page.worlds)[:MOST_WORLDS])
    habits = {**page.habits, claim.name.replace(HAT, ""): split(subject.text)[0]}
    return replace(page, habits=habits).finding(judged)


def _causes(chain: Chain, link: Link) -> tuple[list[Cause], list[Cause]]:
    page, subject = chain.page, chain.attempt.subject
    if link.unequal:
        return [], []
    found, named = causes(page, subject, link.written)
    gaps = link.written.gaps(chain.truth) or []
    if not named and split(subject.text)[0] == "θ" and len(gaps) == 1 and "x" in page.known.givens:
        # One entry of θ has slips of its own.
        entry = tree.name(page.known.at(page.problem.entries[gaps[0]], split(subject.text)[1]))
        number = tree.number(link.written.entries[gaps[0]])._replace(
            slack=link.written.slacks[gaps[0]]
        )
        named = causes(page, entry, Written(number, lambda formula: formula.value))[1]
    return found, named or left_out_of_det(page, subject, link.written) or miscopied_in(
        chain, link.written
    )


def _mistake(chain: Chain, link: Link, claim: Claim, named: list[Cause], note: str) -> Finding:
    message, hint = messages.mistaken(chain, link, named)
    slip = ", or ".join(cause.name for cause in named) or None
    if not slip and hint == "One sign is wrong.":
        slip = "one entry's sign"
    if note.startswith("taking"):
        message += f" I am {note}."
    name = stage(chain.attempt.subject, claim)
    return Finding(name, link.line, "wrong", message, slip, claim.sides[0].text, hint)


def _stated(page: Page, chain: Chain) -> Page:
    """With what the chain ends in, as a fact."""
    subject, last = chain.attempt.subject, chain.links[-1]
    value, here = upright(last.written.value), frozenset([page.place])
    if last.written.equals(chain.truth):
        return replace(page, exact=page.exact | _sizes(value)).stating(subject, ())
    # They may go on from what they wrote, or from the digits that are still in their calculator.
    carried = [value, *(option.value for option in chain.reached[1:2] if last.stands)]
    carried += [last.stands.value] if last.stands else []
    carried = [
        shaped(entries(v), chain.truth) if shape(v) == shape(chain.truth) else v for v in carried
    ]
    options = tuple(Option(v, here) for v in dict.fromkeys(carried))
    if last.stands and last.written.equals(last.stands.value):
        page = replace(page, exact=page.exact | _sizes(value))
    if shape(value) == shape(chain.truth) and len(last.written.entries) < 100:
        pairs = zip(last.written.entries, entries(chain.truth))
        wrong = {
            abs(own): Option(true if own > 0 else -true, here)
            for own, true in pairs
            if own and own != true
        }
        page = replace(page, corrections={**page.corrections, **wrong})

    if subject.kind in ("list", "grid") and len(subject.names()) == len(last.written.entries):
        for k, name in enumerate(subject.names()):  # as in (a, b) = (2, 3)
            page = page.stating(
                tree.name(name), tuple(Option(entries(v)[k], here) for v, _ in options)
            )
        return page
    if subject.text.startswith("own ") or (subject.parts and subject.kind != "subscript"):
        for twin in _twins(page, subject, chain.truth):
            for option in options:
                page = (
                    page.stating(twin, (option,))
                    if twin.kind == "subscript"
                    else page.hinting(twin.text, option)
                )
    return page.stating(subject, options)


def _sizes(value: Value) -> frozenset[Fraction]:
    return frozenset(abs(entry) for entry in entries(value)[:100])


def all_like(page: Page, value: Value, step: int) -> Iterator[Formula]:
    """All that has a value of this shape: quantities, and the entries of the matrices of sums."""
    known = page.known
    for name, quantity in QUANTITIES.items():
        full_name = known.at(name, step)
        is_cheap = name not in UNLIKELY and quantity.is_number == (not shape(value))
        if is_cheap and known.has(full_name) and shape(known[full_name]) == shape(value):
            yield tree.name(full_name)
    for name in ("XtX", "Xty", "SXX", "SXy") if not shape(value) else ():
        if known.has(name) and len(page.problem.entries) < 7:
            height, width = as_matrix(known[name]).shape
            places = product(range(1, height + 1), range(1, width + 1))
            yield from (tree.subscript(tree.name(name), i, j) for i, j in places)


def _twins(page: Page, subject: Formula, value: Value) -> list[Formula]:
    """What an unnamed formula is equal to, and so may be."""
    step = max((split(name)[1] for name in subject.names()), default=0)
    return [
        other
        for other in all_like(page, value, step)
        if all(map(agree, entries(page.known.by(other)), entries(value)))
    ]
