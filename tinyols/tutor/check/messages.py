"""What to say about a claim, in the student's own kind of number."""

from contextlib import suppress
from fractions import Fraction

from ...formula.functions import Value, as_matrix, entries, shape
from ...formula.rounding import Written, loss
from ...formula.tree import Formula
from ...formula.writing import text
from ...notation import count, is_by_hand, rounded
from ..quantities import CONVENTIONS, QUANTITIES
from ..quantities.known import STUCK, Known, split
from ..quantities.working import with_numbers
from ..writing import Pen
from .chain import Chain, Link
from .following import Follower
from .page import Page, Sources
from .slips import Cause

DRIFT = Fraction(5, 100)


def pen_for(written: Written) -> Pen:
    """Decimals to decimals, with a figure or two more than theirs; and fractions to fractions."""
    decimals = [node.text for node in written.formula.nodes() if node.slack]
    figures = max((len(d.replace(".", "").lstrip("0")) for d in decimals), default=0)
    return Pen(True, max(5, figures + 1), rounds=True) if decimals else Pen(exact_length=13)


def shown(value: Value, pen: Pen) -> str:
    formula = pen.value(value)
    return ("about " if formula.is_rounded else "") + text(formula)


def conventions(page: Page, subject: Formula, truth: Value) -> list[str]:
    """The ways in which a line is right, where they are not ours."""
    ways = []
    if ours := page.problem.ours:
        with suppress(*STUCK):
            ways = list(page.problem.ways) if ours.known.by(subject) != truth else []
    for name in subject.names():
        for convention in (
            QUANTITIES[split(name)[0]].conventions if split(name)[0] in QUANTITIES else ()
        ):
            words = page.known.chosen.get(convention)
            if words and words != next(iter(CONVENTIONS[convention])):
                ways.append(words)
    return ways


def sound(chain: Chain, link: Link) -> tuple[str, str, str, str]:
    """The verdict on a side that holds, its message, the same as a hint, and any warning."""
    assert link.stands
    page, written, (value, sources) = chain.page, link.written, link.stands
    pen, is_exact = pen_for(written), written.equals(value)
    rounding = "" if is_exact else " once rounded"
    is_cut = not is_exact and any(written.is_cut_short(k, v) for k, v in enumerate(entries(value)))
    cut = " It is cut short, where it should be rounded." if is_cut else ""
    if not sources:
        if ways := conventions(page, chain.attempt.subject, chain.truth):
            message = f"Right{rounding}, with {' and '.join(ways)}.{cut}"
            return "convention", message, message, ""
        if is_exact:
            return "right", "Right.", "Right.", ""
        exact = all(map(is_by_hand, entries(value)))
        source = shown(value, Pen() if exact else pen)
        return "rounded", f"Right, rounded from {source}.{cut}", f"Right, once rounded.{cut}", ""

    hint = f"Correct{rounding}, given {_sources(page, sources)}.{cut}"
    roots = [page.judged[place] for place in page.roots(sources)]
    has_mistake = any("wrong" in judged.verdicts for judged in roots) or not chain.holds
    if has_mistake or shape(value) != shape(chain.truth):
        return "follows", hint, hint, ""
    warning = ""
    drift = loss(written.value, chain.truth)
    if split(chain.attempt.subject.text)[0] == "θ":  # each of its entries is a result
        drift = max(map(loss, written.entries, entries(chain.truth)))
    if drift > DRIFT:
        worst = max(roots, key=lambda judged: judged.loss, default=None)
        line = worst.findings[-1].line if worst else link.line
        warning = (
            f"Rounding has carried line {link.line} {rounded(drift * 100, 2).lstrip('≈')}% from "
            f"the true value: line {line} keeps too few digits."
        )
    unrounded = f"{hint} With no rounding it is {shown(chain.truth, pen)}."
    return "follows", f"{unrounded} {warning}".strip(), f"{hint} {warning}".strip(), warning


def _sources(page: Page, sources: Sources) -> str:
    earlier = [page.judged[place].findings[-1] for place in sorted(sources) if place < page.place]
    names = list(dict.fromkeys(f"{found.written} (line {found.line})" for found in earlier))
    if len(names) > 3:
        return f"your work up to line {max(found.line for found in earlier)}"
    return (
        "your " + " and ".join(names) if names else "the numbers before it in this line of working"
    )


def mistaken(chain: Chain, link: Link, named: list[Cause]) -> tuple[str, str]:
    """What is wrong with a side, and the same as a hint."""
    written, pen = link.written, pen_for(link.written)
    told = " Or: ".join(cause.sentence for cause in named)
    if before := link.unequal:
        hint = "This is not equal to what stands before it."
        if before.is_stated or shape(before.value):
            return f"{hint} {_correction(written, before.value, None, pen)}", hint
        source = text(before.formula)
        source = source if len(source) < 60 else "What stands before it"
        return f"{source} is {shown(before.value, pen)}, not {_theirs(written, 0)}.", hint

    page, subject = chain.page, chain.attempt.subject
    own = Follower(page).own_values(but=subject)
    known, target = page.known, chain.truth
    with suppress(*STUCK):
        mine = page.known.having(own).by(subject)
        nearest = min(
            [mine, *(option.value for option in Follower(page).options(subject))][:6] + [target],
            key=lambda value: len(written.gaps(value) or range(10**6)),
        )
        known, target = page.known.having(own), nearest
    gaps = written.gaps(target) or []
    working = _working(page, known, subject, target, gaps[0], pen) if gaps else None
    hint = told or ("One sign is wrong." if one_sign(written, target) else "")
    sentences = [hint, _correction(written, target, working, pen)]
    if target != chain.truth:
        sentences.append("That is with your own values.")
    if subject.text == "θ" and not told and len(chain.links) == 1 and not page.facts:
        sentences.append("If this θ is a guess, and not your answer, write `given` before it.")
    where = f"{_place(written.value, gaps[0])} is not right." if gaps else "Its shape is not right."
    return " ".join(filter(None, sentences)), hint or where


def one_sign(written: Written, target: Value) -> bool:
    gaps = written.gaps(target) or []
    return len(gaps) == 1 and written.allows_entry(gaps[0], -entries(target)[gaps[0]])


def _working(
    page: Page, known: Known, subject: Formula, target: Value, k: int, pen: Pen
) -> Formula | None:
    """The route that uses most of what the student wrote, with its numbers put in."""
    routes = [subject]
    if subject.kind == "name":
        step = split(subject.text)[1]
        routes = [known.placed(route.formula, step) for route in known.routes(subject.text)]
        routes.sort(key=lambda r: not all(n in page.facts or n in known.givens for n in r.names()))
    for route in routes:
        with suppress(*STUCK):
            working = with_numbers(route, known.by, pen, k) if known.by(route) == target else None
            if working and working.parts and len(text(working)) < 70:
                return working
    return None


def _correction(written: Written, target: Value, working: Formula | None, pen: Pen) -> str:
    if (gaps := written.gaps(target)) is None:
        return f"It should be {_size(target)}, not {_size(written.value)}: {shown(target, pen)}."
    if not gaps:
        return f"No one factor gives all the entries of {shown(target, pen)}."
    should = pen.number(entries(target)[gaps[0]])
    if working and text(working).replace(" ", "") != text(should):
        sign = "≈" if should.is_rounded or working.is_rounded else "="
        right = f"{text(working)} {sign} {text(should)}"
    else:
        right = shown(should.value, pen)
    more = f" In all, {len(gaps)} entries differ." if gaps[1:] else ""
    return f"{_place(target, gaps[0])} should be {right}, not {_theirs(written, gaps[0])}.{more}"


def _theirs(written: Written, k: int) -> str:
    if written.is_stated:
        return text(written.cells[k].bare())
    return shown(written.entries[k], pen_for(written))


def _place(value: Value, k: int) -> str:
    if len(shape(value)) == 2:
        row, column = divmod(k, as_matrix(value).width)
        return f"The entry in row {row + 1}, column {column + 1}"
    return f"Entry {k + 1}" if shape(value) else "It"


def _size(value: Value) -> str:
    size = shape(value)
    return "{}×{}".format(*size) if len(size) == 2 else count(len(entries(value)), "number")
