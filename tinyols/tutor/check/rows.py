"""Checking a row reduction, one state after another."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from operator import ne

from ...exact import InputError
from ...formula import tree
from ...formula.functions import as_matrix, as_vector, shaped, tidy
from ...formula.rounding import Written
from ...formula.value import value_of
from ...formula.writing import text
from ...matrix import Matrix
from ...reading.operations import Operation, State, effects
from ...vector import Vector
from ..quantities.known import STUCK
from ..writing import Pen
from .following import Follower
from .page import Judged, Option, Page, Reduction
from .report import Finding

ONE_SIDED = "not applied right of the bar"
RIGHT_SIDES = {"X": ["y", "I"], "XtX": ["Xty", "I"], "G": ["XtWy", "Xty", "I"], "R": ["Qty"]}


def judge_rows(page: Page, step: Operation | State) -> Page:
    if isinstance(step, Operation):
        return replace(page, operations=(*page.operations, step))
    operations, page = page.operations, replace(page, operations=())
    try:
        if not step.matrix:
            raise InputError(step.problem)
        written = Written(step.matrix, value_of)
        state = as_matrix(written.value) if step.matrix.kind != "list" else Matrix([as_vector(written.value)])
    except STUCK as error:
        return page.finding(_said(step.line, "unread", f"I cannot read this: {error}."))
    try:
        done = effects("\n".join(operation.text for operation in operations), state.height) if operations else []
    except InputError as error:
        page, done = page.finding(_said(operations[0].line, "unread", f"{error}.")), []
    slack = as_matrix(shaped([s if s * 2 < 1 else Fraction(0) for s in written.slacks], state))
    befores = [start for start in _starts(page) if start.state.shape == state.shape]
    if not befores:
        message = "These rows are {}×{}, which is not the shape of any matrix to reduce."
        return page.finding(_said(step.line, "unread", message.format(*state.shape)))
    return _judged(page, step, Reduction(state, slack, frozenset(), "", Fraction(1)), befores, done)


def _said(line: int, verdict: str, message: str, slip: str | None = None, hint: str = "") -> Judged:
    return Judged([Finding("rows", line, verdict, message, slip, "rows", hint)])


def _starts(page: Page) -> Iterator[Reduction]:
    """The state before this one; and then all that a reduction may start from."""
    if page.reduction:
        yield page.reduction
    follower, traits = Follower(page), page.known.traits
    lefts = ["X"] if "alone" in traits and "XtX" not in page.facts else ["G", "XtX", "X"]
    for left in [*lefts, "R"] if "R" in page.facts else lefts:
        for right in [*RIGHT_SIDES[left], ""]:
            start = tree.grid([list(map(tree.name, filter(None, [left, right])))])
            with suppress(*STUCK):
                for value, sources in [Option(page.known.by(start)), *follower.mixes(start, 1)]:
                    yield Reduction(as_matrix(value), as_matrix(value) * 0, sources, left, Fraction(1))


def _judged(page: Page, step: State, new: Reduction, befores: list[Reduction], done: list[Matrix]) -> Page:
    line = step.line
    previous = befores[0] if page.reduction is befores[0] else None
    if done and previous:  # an operation acts on the state before it, and on nothing else
        sound = [previous] if not _faults(previous, new, done) else []
    else:
        sound = [before for before in befores if not _faults(before, new, done)]
        if previous and _is_square(new) and new.state not in [before.state for before in sound]:
            sound = [before for before in sound if before is previous]
    is_true = any(not b.sources and not _unspanned(b, new) for b in befores if b is not previous)
    is_exact = bool(sound) and not _faults(sound[0], new._replace(slack=new.slack * 0), done)
    if sound:
        before = sound[0]
        is_true = is_true and (not _is_square(new) or not before.sources)
        sources = frozenset() if is_true else before.sources
        if not is_true:
            judged = _said(line, "follows", "Correct, given your work before it.")
        elif page.problem.ways:
            judged = _said(line, "convention", f"Right, with {' and '.join(page.problem.ways)}.")
        else:
            judged = _said(line, *(("right", "Right.") if is_exact else ("rounded", "Right, once rounded.")))
        judged = judged._replace(sources=sources)
    else:
        before = previous or min(befores, key=lambda b: (len(_faults(b, new, done)), sum(map(ne, b.state, new.state))))
        line += _faults(before, new, done)[0] if step.is_spread else 0
        judged = _said(line, "wrong", *_fault(before, new, done))
    is_off = judged.verdicts != ["right"] and not (is_true and is_exact)
    sources = frozenset([page.place]) if is_off else frozenset[int]()
    scale = before.scale * _scale(before, new, done) if _is_square(new) else Fraction(1)
    slack = new.slack * 0 if is_exact else new.slack
    reduction = Reduction(new.state, slack, sources, before.of, scale)
    return _implied(replace(page, reduction=reduction), reduction, is_first=not previous).finding(judged)


def _is_square(reduction: Reduction) -> bool:
    return reduction.state.height == reduction.state.width


def _faults(before: Reduction, new: Reduction, done: list[Matrix]) -> list[int]:
    """The rows that this step cannot have made."""
    if done:
        return min((_not_as_said(before, new, effect) for effect in done), key=len)
    if faults := _unspanned(before, new):
        return faults
    if _is_square(new) and new.state != before.state.rref():
        # Any two invertible matrices have the same span, so here each row is held to its old self.
        return [i for i in range(new.state.height) if not _mixes(before, new, i)]
    return []


def _not_as_said(before: Reduction, new: Reduction, effect: Matrix) -> list[int]:
    if effect.rank() < effect.height:
        return [i for i, row in enumerate(effect) if not row[i]]
    margins = Matrix([map(abs, row) for row in effect]) @ before.slack + new.slack
    rows = zip(new.state, effect @ before.state, margins)
    return [i for i, (row, right, margin) in enumerate(rows) if not _is_within(row - right, margin)]


def _is_within(gap: Vector, margin: Vector) -> bool:
    return all(abs(entry) <= room for entry, room in zip(gap, margin))


def _unspanned(before: Reduction, new: Reduction) -> list[int]:
    """The rows that are not a mix of the old rows, or that are a mix of the new rows above."""
    work = before.state.eliminate()
    faults = []
    for i, (row, slack) in enumerate(zip(new.state, new.slack)):
        margin = slack + sum(before.slack, before.slack[0] * 0) * max(1, _growth(before, row))
        for tidy_row, j in zip(work.rows, work.pivot_columns):
            margin += Vector(map(abs, tidy_row)) * margin[j]
            row = row.minus(row[j], tidy_row)
        if not _is_within(row, margin):
            faults.append(i)
    if not faults and new.state.rank() < len(work.pivot_columns):
        return [next(i for i in range(new.state.height) if new.state[: i + 1].rank() <= i)]
    return faults


def _growth(before: Reduction, row: Vector) -> Fraction:
    """The most of any one old row that went into this one: its rounding grew by as much."""
    size = before.state.height
    if any(map(any, before.slack)):
        with suppress(*STUCK):
            return max(map(abs, before.state[:, :size].T.solve(row[:size])))
    return Fraction(1)


def _mixes(before: Reduction, new: Reduction, i: int) -> bool:
    """Whether a new row is a mix of one old row and one other row, old or new."""
    row, others = new.state[i], [*before.state, *(r for k, r in enumerate(new.state) if k != i)]
    if row in before.state.rows or len(row) > 8:
        return True
    lone = new._replace(state=Matrix([row]), slack=Matrix([new.slack[i]]))
    for old in before.state:
        for other in others:
            pair = before._replace(state=Matrix([old, other]), slack=Matrix([old * 0] * 2))
            if not _unspanned(pair, lone._replace(state=Matrix([row, old, other]), slack=Matrix([new.slack[i], old * 0, old * 0]))):
                return True
    return False


def _scale(before: Reduction, new: Reduction, done: list[Matrix]) -> Fraction:
    """By how much a step multiplies the determinant. A faulty one is taken to scale nothing."""
    if done:
        return min(done, key=lambda effect: len(_not_as_said(before, new, effect))).determinant() or Fraction(1)
    old, now = before.state.determinant(), new.state.determinant()
    if old and now and not _faults(before, new, done):
        return now / old
    size = new.state.height
    orders = permutations(range(size)) if size < 6 else [tuple(range(size))]
    order = max(orders, key=lambda o: sum(new.state[i] == before.state[j] for i, j in enumerate(o)))
    return Matrix.identity(size)[list(order)].determinant()


def _implied(page: Page, reduction: Reduction, is_first: bool) -> Page:
    """A state also stands for stages, from which later lines may follow."""
    state, _, sources, of, scale = reduction
    size = len(page.problem.entries)
    left, right = state[:, :size], state[:, size:] if state.width > size else None
    if not sources:
        return page
    with suppress(*STUCK):
        page = page.hinting(f"det_{of}", Option(left.determinant() / scale, sources))
    with suppress(*STUCK):
        if right and right.width == 1:
            page = page.hinting("θ", Option(tidy(left.all_solutions(right[:, 0]).particular), sources))
        elif right:
            page = page.hinting(f"inverse_{of}", Option(left.inverse() @ right, sources))
    return page.hinting(" rref(X)", Option(state.rref(), sources))


def _fault(before: Reduction, new: Reduction, done: list[Matrix]) -> tuple[str, str | None, str]:
    """What is wrong with a state, the slip if one explains it, and the same as a hint."""
    i, size = _faults(before, new, done)[0], new.state.height
    row, right = new.state[i], None
    effect = min(done, key=lambda e: len(_not_as_said(before, new, e))) if done else None
    if effect and effect.rank() < size:
        message = "This operation loses a row: the row that it replaces must be in the new one."
        return message, None, message
    if effect:
        right, hint = (effect @ before.state)[i], f"Row {i + 1} is not what the operation gives."
    elif _is_square(new):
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
    sides = [right[:size], right[size:]] if right[size:] else [right]
    shown = " | ".join(" ".join(text(write(entry)) for entry in side) for side in sides)
    message = f"{hint} {'It should be' if effect else 'With your left side, it would be'} {shown}."
    if right[size:] and row[:size] == right[:size] and row[size:] == before.state[i][size:]:
        words = "You did not apply the operation right of the bar."
        return f"{words} {message}", ONE_SIDED, words
    return message, None, hint
