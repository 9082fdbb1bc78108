"""Judging a row reduction, one state after another."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from operator import ne

from ...exact import InputError
from ...formula import tree
from ...formula.functions import as_matrix, shaped, tidy
from ...formula.rounding import Written
from ...formula.value import value_of
from ...formula.writing import text
from ...matrix import Matrix
from ...reading.operations import Operation, State, effects
from ..quantities.known import STUCK
from ..writing import Pen
from . import spans
from .following import Follower
from .page import Judged, Option, Page, Reduction
from .record import FOLLOWS
from .report import Finding

ONE_SIDED = "not applied right of the bar"
# What may stand left of the bar at the start, and what right of it.
STARTS = {"G": ["XtWy", "Xty", "I"], "XtX": ["Xty", "I"], "X": ["y", "I"], "R": ["Qty"]}


def judge_rows(page: Page, step: Operation | State) -> Page:
    if isinstance(step, Operation):
        return replace(page, operations=(*page.operations, step))
    operations, page = page.operations, replace(page, operations=())
    try:
        new = _read(step)
    except STUCK as error:
        return page.finding(told(step.line, "unread", f"I cannot read this: {error}."))
    try:
        written = "\n".join(operation.text for operation in operations)
        done = effects(written, new.state.height) if operations else []
    except InputError as error:
        page, done = page.finding(told(operations[0].line, "unread", f"{error}.")), []
    starts = [start for start in _starts(page) if start.state.shape == new.state.shape]
    previous = page.reduction
    if previous and previous.state.shape != new.state.shape:
        previous = None
    if not starts and not previous:
        message = "These rows are {}×{}, which is not the shape of any matrix to reduce."
        return page.finding(told(step.line, "unread", message.format(*new.state.shape)))
    return _judged(page, step, new, previous, starts, done)


def told(line: int, verdict: str, message: str, slip: str | None = None, hint: str = "") -> Judged:
    return Judged([Finding("rows", line, verdict, message, slip, "rows", hint)])


def _read(step: State) -> Reduction:
    if not step.matrix:
        raise InputError(step.problem)
    written = Written(step.matrix, value_of)
    state = Matrix([written.entries]) if step.matrix.kind == "list" else as_matrix(written.value)
    slacks = [slack if 2 * slack < 1 else Fraction(0) for slack in written.slacks]  # of decimals
    return Reduction(state, as_matrix(shaped(slacks, state)))


def _starts(page: Page) -> Iterator[Reduction]:
    """All that a reduction may start from: the true matrices, and the student's own."""
    follower = Follower(page)
    unsuited = {"R": "R" not in page.facts, "XtX": "alone" in page.known.traits}
    for left, rights in STARTS.items():
        for right in [*rights, ""] if not unsuited.get(left) else ():
            start = tree.grid([list(map(tree.name, filter(None, [left, right])))])
            with suppress(*STUCK):
                for value, sources in [Option(page.known.by(start)), *follower.mixes(start)]:
                    yield Reduction(as_matrix(value), as_matrix(value) * 0, sources, left)


def _judged(
    page: Page,
    step: State,
    new: Reduction,
    previous: Reduction | None,
    starts: list[Reduction],
    done: list[Matrix],
) -> Page:
    befores = [previous, *starts] if previous else starts
    # An operation acts on the state before it. Without one, they may also have begun again.
    if previous and (done or spans.is_square(new)):
        befores = [previous, *(start for start in starts if start.state == new.state and not done)]
    before = min(befores, key=lambda b: len(spans.faults(b, new, done)))
    is_true = any(not start.sources and not spans.unspanned(start, new) for start in starts)
    is_true &= not (spans.is_square(new) and before.sources)
    is_exact = not spans.faults(before, new._replace(slack=new.slack * 0), done)

    if spans.faults(before, new, done):
        before = previous or min(starts, key=lambda start: _distance(start, new, done))
        row = spans.faults(before, new, done)[0]
        judged = told(step.line + row * step.is_spread, "wrong", *_fault(before, new, done, row))
    elif not is_true:
        judged = told(step.line, "follows", FOLLOWS)._replace(sources=before.sources)
    elif page.problem.ways:
        judged = told(step.line, "convention", f"Right, with {' and '.join(page.problem.ways)}.")
    elif is_exact:
        judged = told(step.line, "right", "Right.")
    else:
        judged = told(step.line, "rounded", "Right, once rounded.")

    is_off = judged.verdicts == ["wrong"] or not (is_true and is_exact)
    reduction = Reduction(
        new.state,
        new.slack * 0 if is_exact else new.slack,
        frozenset([page.place] if is_off else []),
        before.of,
        before.scale * spans.scale(before, new, done) if spans.is_square(new) else Fraction(1),
    )
    return _with_stages(replace(page, reduction=reduction), reduction).finding(judged)


def _distance(start: Reduction, new: Reduction, done: list[Matrix]) -> tuple[int, int]:
    return len(spans.faults(start, new, done)), sum(map(ne, start.state, new.state))


def _with_stages(page: Page, reduction: Reduction) -> Page:
    """A state that is not the true one also stands for stages, from which later lines follow."""
    state, _, sources, of, scale = reduction
    if not sources:
        return page
    size = len(page.problem.entries)
    with suppress(*STUCK):
        page = page.hinting(f"det_{of}", Option(state[:, :size].determinant() / scale, sources))
    with suppress(*STUCK):
        left, right = state[:, :size], state[:, size:]
        if right.width == 1:
            theta = left.all_solutions(right[:, 0]).particular
            page = page.hinting("θ", Option(tidy(theta), sources))
        else:
            page = page.hinting(f"inverse_{of}", Option(left.inverse() @ right, sources))
    return page.hinting(" rref(X)", Option(state.rref(), sources))


def _fault(
    before: Reduction, new: Reduction, done: list[Matrix], i: int
) -> tuple[str, str | None, str]:
    """What is wrong with a row, the slip if one explains it, and the same as a hint."""
    size, row, right = new.state.height, new.state[i], None
    effect = spans.likeliest(before, new, done) if done else None
    if effect and effect.rank() < size:
        hint = "This operation loses a row: the row that it replaces must be in the new one."
    elif effect:
        hint, right = f"Row {i + 1} is not what the operation gives.", (effect @ before.state)[i]
    elif spans.is_square(new):
        hint = f"Row {i + 1} is not a mix of its old self and one other row."
    elif Matrix([*before.state, row]).rank() == before.state.rank():
        hint = f"Row {i + 1} is just a mix of the other rows, so an equation is lost."
    else:
        hint = f"Row {i + 1} is not a mix of the rows before this step."
        with suppress(*STUCK):
            right = before.state.T @ before.state[:, :size].T.solve(row[:size])
    if right is None:
        return hint, None, hint

    write = Pen(decimals=any(map(any, new.slack))).alike(right)
    sides = filter(None, [right[:size], right[size:]])
    shown = " | ".join(" ".join(text(write(entry)) for entry in side) for side in sides)
    message = f"{hint} {'It should be' if effect else 'With your left side, it would be'} {shown}."
    if right[size:] and row[:size] == right[:size] and row[size:] == before.state[i][size:]:
        words = "You did not apply the operation right of the bar."
        return f"{words} {message}", ONE_SIDED, words
    return message, None, hint
