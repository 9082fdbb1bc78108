"""The ways in which one claim can be taken, the soundest first."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from ...formula.functions import shape
from ...formula.rounding import loss
from ...reading.claims import Claim
from ..quantities import QUANTITIES
from ..quantities.known import STUCK, split
from . import own_names
from .attempts import MOST_MEANINGS, attempts
from .chain import Attempt, Chain
from .coding import recoded
from .curves import curves
from .data import numbers
from .equations import judge_equation
from .families import judge_family
from .givens import set_aside
from .letters import LOOSE_LETTERS, NAMES, OWN_LETTERS, RIVALS
from .page import Page
from .record import record
from .steps import Task

FAR = Fraction(1, 5)  # past this, nearness says nothing of what was meant


def readings(page: Page, task: Task, piece: list[Claim]) -> Iterator[Page | None]:
    """The page after a claim, for each of its meanings. Those after a None cost a mistake."""
    claim = task.line
    assert isinstance(claim, Claim)
    if aside := set_aside(page, claim, task):
        yield from aside
        return

    # First with the true values alone, which is quick.
    held: list[Attempt] = []
    failed: list[Chain] = []
    problem = ""
    for attempt in _attempts(page, claim, task):
        try:
            chain = Chain(attempt, deep=False)
        except STUCK as error:
            problem = problem or str(error)
            continue
        if not chain.holds:
            failed.append(chain)
        elif _is_new(attempt, held):
            held.append(attempt)
            yield _recorded(chain, claim, page)
    if held:
        yield None  # another meaning may still be the better one, for the sake of later lines
    failed = [chain for chain in failed if _is_new(chain.attempt, held)]
    failed.sort(key=lambda chain: -len(chain.links))  # those that got furthest
    fitting = [chain.attempt for chain in failed if _has_its_shape(chain)]
    if not held and (others := _not_a_value(page, claim, task, fitting)):
        yield from others
        return

    # Then with the student's own.
    if not fitting and _cannot_be_another(claim, failed):
        fitting = [chain.attempt for chain in failed]
    wrong: list[Chain] = []
    for attempt in fitting[:12]:
        with suppress(*STUCK):
            if not (chain := Chain(attempt, deep=True)).holds:
                wrong.append(chain)
            elif _is_new(attempt, held):
                held.append(attempt)
                yield _recorded(chain, claim, page)
    if not held and (others := _not_in_the_table(page, claim, task, piece, bool(wrong), problem)):
        yield from others
        return

    yield None
    told: list[Attempt] = []
    for chain in sorted(wrong, key=_distance):
        if _is_new(chain.attempt, held + [t for t in told if t.subject == chain.attempt.subject]):
            told.append(chain.attempt)
            yield _recorded(chain, claim, page)


def _attempts(page: Page, claim: Claim, task: Task) -> Iterator[Attempt]:
    if found := list(curves(page, claim, task.step)):
        yield from found
        return
    yield from islice(attempts(page, claim, task), MOST_MEANINGS)
    value = numbers(claim) if claim.name in ("X", "A") else None
    if value is not None and (coded := recoded(page, value)):
        yield from attempts(coded, claim, task)


def _is_new(attempt: Attempt, others: list[Attempt]) -> bool:
    """Whether it assumes something that none of the others do, and so could matter later."""

    def assumed(page: Page) -> tuple[object, ...]:
        return page.choices, page.known.chosen, page.problem.ways

    return all(assumed(attempt.page) != assumed(other.page) for other in others)


def _has_its_shape(chain: Chain) -> bool:
    with suppress(*STUCK):
        values = [chain.written(side).value for _, side in chain.attempt.sides]
        return all(shape(value) == shape(chain.truth) for value in values)
    return False


def _cannot_be_another(claim: Claim, failed: list[Chain]) -> bool:
    """Whether a value of the wrong shape is a mistake, and not a name that has been taken amiss."""
    value = numbers(claim)
    if value is None or re.fullmatch(r"[-\d;, ]*\d,\d+(?:;.*)?", claim.sides[-1].text):
        return False
    wholes = {
        "θ",
        "X",
        "XtX",
        "Xty",
        "inverse_XtX",
        "inverse_X",
        *(["ŷ", "e"] if shape(value) else []),
    }
    is_clear = len(claim.name) > 1 or claim.name in "XAθre"
    return is_clear and any(split(chain.attempt.subject.text)[0] in wholes for chain in failed)


def _distance(chain: Chain) -> tuple[int, int, Fraction]:
    breaks = [k for k, link in enumerate(chain.links) if not link.stands]
    value = chain.links[breaks[0]].written.value
    is_comparable = shape(value) == shape(chain.truth)
    return len(breaks), -breaks[0], min(FAR, loss(value, chain.truth)) if is_comparable else 2 * FAR


def _not_a_value(page: Page, claim: Claim, task: Task, fitting: list[Attempt]) -> list[Page]:
    """A family of answers, an equation in the unknowns, or a rule such as Ax = b."""
    if not task.step:
        if family := judge_family(page, claim):
            return [family]
        found = [after for attempt in fitting[:6] if (after := judge_equation(attempt, claim))]
        if found and (fitting[0].subject.parts or fitting[0].subject.text in page.problem.entries):
            return sorted(found, key=lambda after: "wrong" in after.judged[-1].verdicts)
    for attempt in fitting:
        last = attempt.sides[-1][1]
        is_model = not attempt.compute and "y" in (
            attempt.subject.text,
            last.text,
        )
        if last.names() and (task.step or is_model):
            return [page]
    return []


def _not_in_the_table(
    page: Page, claim: Claim, task: Task, piece: list[Claim], is_wrong: bool, problem: str
) -> list[Page]:
    """What a claim may be instead. [] if it can only be a mistake."""
    is_open = not is_wrong or claim.is_doubtful or _may_be_their_own(claim, piece)
    if found := own_names.identified(page, claim, task, anything=False) if not is_wrong else None:
        return [found]
    may_be_identified = is_open or claim.name in OWN_LETTERS
    is_new_name = own_names.is_a_name(claim) and not any(side.problem for side in claim.sides[1:])
    may_be_identified &= not (claim.subject.text in NAMES and (claim.name[1:] or claim.name == "θ"))
    found = own_names.defined(page, claim, task, piece) if is_open and is_new_name else None
    is_checked = found is not None and len(found.judged) > len(page.judged)
    if not is_checked and may_be_identified and is_new_name:
        found = own_names.identified(page, claim, task, anything=True) or found
    if not found:
        return [own_names.unread(page, claim, problem)] if is_open else []
    with suppress(*STUCK, KeyError):
        if coded := recoded(found, found.known.by(found.own[claim.name]), claim.name):
            return [coded, found]
    return [found]


def _may_be_their_own(claim: Claim, piece: list[Claim]) -> bool:
    """m, k, c, C and D may be names of the student's own, where θ goes by another."""
    names = {other.name.replace("\u0302", "") for other in piece if other.sides[1:]}
    has_theta = (
        bool(names & {"θ", "β", "x", "slope", "b0", "a0", "β0", "θ0", "x1"}) or {"a", "b"} <= names
    )
    is_acronym = claim.name.isupper() and claim.name.isalpha() and claim.subject.kind == "product"
    is_letter = claim.name in LOOSE_LETTERS or (claim.name in OWN_LETTERS and has_theta)
    return is_letter or (is_acronym and claim.name != "QR")


def _recorded(chain: Chain, claim: Claim, before: Page) -> Page:
    page = record(chain, claim, _note(chain, claim, before))
    read = len(chain.attempt.sides)
    numeric = [s for s in claim.sides[1:] if s.problem or not s.readings[0].names()]
    is_last_unread = claim.sides[-1].line != chain.attempt.sides[-1][0]
    if any(side.problem for side in numeric) or read < len(numeric) or is_last_unread:
        return own_names.unread(page, claim)
    return page


def _note(chain: Chain, claim: Claim, before: Page) -> str:
    """What was assumed, the first time that a name with rival meanings is used."""
    name, subject = claim.name, split(chain.attempt.subject.text)[0]
    is_rival = any(name in rivals for rivals in RIVALS) and name != subject
    is_first = name not in before.choices and name not in before.problem.letters
    if is_rival and is_first and subject in ("RSS", "ESS", "slope", "intercept"):
        return f"taking {name} as {QUANTITIES[subject].words}"
    return ""
