"""Judging an equation in the unknowns, such as 3C + 2D = 35, and a family of answers."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ...formula import tree
from ...formula.functions import as_matrix, as_vector
from ...formula.rounding import Written
from ...formula.tree import Formula
from ...formula.value import value_of
from ...formula.writing import text
from ...matrix import Matrix
from ...reading.claims import Claim
from ...vector import Vector
from ..quantities.known import STUCK
from ..writing import Pen
from .chain import Attempt
from .following import Follower
from .letters import NAMES, plain_name
from .page import Option, Page
from .record import said
from .unknowns import equations_of, is_in_unknowns, satisfied, solutions, solves, systems


def judge_equation(attempt: Attempt, claim: Claim) -> Page | None:
    """It is right if the best θ satisfies it. None if it is not a linear equation in θ."""
    page, left, right = attempt.page, attempt.subject, attempt.sides[-1][1]
    if claim.subject.kind in ("name", "call", "subscript") and left.text not in page.problem.entries:
        return None
    is_chosen = left.text in page.problem.entries and not page.known.has("inverse_XtX")
    if not (is_chosen or is_in_unknowns(page, right) or (left.parts and is_in_unknowns(page, left))):
        return None
    if not any(node.kind == "number" for side in claim.sides for r in side.readings[:1] for node in r.nodes()):
        return None
    try:
        rows, slacks = equations_of(page, left, right)
    except STUCK:
        return None
    possible = systems(page, Follower(page))
    if not possible:
        return None
    chosen = [e for e in page.equations if not e.sources]
    if chosen:  # where many θ are best, earlier choices among them still hold
        both = Matrix([*as_matrix(possible[0].value), *(as_vector(e.value) for e in chosen)])
        possible[0] = Option(both) if not page.known.has("inverse_XtX") else possible[0]
    matches = [s for s in possible if all(satisfied(row, slack, s) for row, slack in zip(rows, slacks))]
    if _is_one_to_fit(page, rows):
        return page.finding(said(claim, "right", "Right, as an equation to be fitted."))
    here = frozenset([page.place])
    if not matches:
        hint = "The best θ does not satisfy this."
        judged = said(claim, "wrong", f"{hint} {_nearest(rows, possible[0])}".strip(), hint=hint)
    elif sources := matches[0].sources:
        judged = said(claim, "follows", "Correct, given your work before it.")._replace(sources=sources)
    else:
        judged, here = said(claim, "right", "Right."), frozenset()
    equations = (*page.equations, *(Option(row, here) for row in rows))[-12:]
    page = replace(page, equations=equations)
    for system in systems(page, Follower(page)) if any(e.sources for e in equations) else ():
        with suppress(*STUCK):
            if system.sources and not (family := solutions(system)).directions:
                page = page.hinting("θ", Option(family.particular, system.sources)) if len(page.hints.get("θ", ())) < 6 else page
    return page.finding(judged)


def _is_one_to_fit(page: Page, rows: Matrix) -> bool:
    """Whether these are rows of Xθ = y itself, which no θ need satisfy."""
    with suppress(*STUCK):
        data = as_matrix(page.known["X"]).beside(as_matrix(page.known["y"]))
        return all(row in data.rows or -row in data.rows for row in rows)
    return False


def _nearest(rows: Matrix, system: Option) -> str:
    """The normal equation that the student most likely meant."""
    pairs = [(sum(a == b for a, b in zip(row, true)), row != true, true) for row in rows for true in as_matrix(system.value)]
    same, _, true = max((pair for pair in pairs if pair[1]), key=lambda pair: pair[0], default=(0, True, rows[0]))
    if not same:
        return ""
    numbers = [text(number) for number in map(Pen(exact_length=13).alike(true), true)]
    return f"The nearest normal equation has {', '.join(numbers[:-1])} on the left, and {numbers[-1]} on the right."


def judge_family(page: Page, claim: Claim) -> Page | None:
    """x̂ = (6, −3, 0) + t(−1, 1, 1) is right if it is every best θ. None if it is no family."""
    if "θ" not in NAMES.get(claim.subject.text, ()) or not claim.sides[1:]:
        return None
    for reading in claim.sides[-1].readings:
        with suppress(*STUCK):
            free: list[str] = []
            formula = reading.replaced(lambda node: _free(node, free))  # noqa: B023
            names = list(dict.fromkeys(free))
            if names and len(particular := _at(formula, names, "")) == len(page.problem.entries):
                directions = [_at(formula, names, name) - particular for name in names]
                return _family(page, claim, particular, Matrix(directions))
    return None


def _free(node: Formula, found: list[str]) -> Formula | None:
    """Each free letter as a name. t(1, 2) looks like a function, but is a product."""
    if node.kind == "call" and node.text in ("t", "s"):
        found.append(node.text)
        return tree.product(tree.name(node.text), Formula("list", node.parts))
    if name := plain_name(node):
        if not re.fullmatch(r"[tsckrzλα]\d?|x\d", name):
            raise ValueError("it is not a free letter")
        found.append(name)
        return tree.name(name)
    return None


def _at(formula: Formula, names: list[str], one: str) -> Vector:
    return as_vector(value_of(formula, lambda name: Fraction(name == one)))


def _family(page: Page, claim: Claim, particular: Vector, directions: Matrix) -> Page:
    written = Written(Formula("list", tuple(map(tree.number, particular))), value_of)
    possible = systems(page, Follower(page))
    judged = None
    for system in possible:
        with suppress(*STUCK):
            true = solutions(system).directions
            is_whole = Matrix([*directions, *true]).rank() == directions.rank() == len(true)
            if is_whole and solves(system, written) and not judged:
                verdict = ("follows", "Correct, given your work before it.") if system.sources else ("right", "Right.")
                judged = said(claim, *verdict, "theta")._replace(sources=system.sources)
    if not judged:
        family, pen = solutions(possible[0]), Pen(exact_length=13)
        hint = "This is not the whole family of best θ." if solves(possible[0], written) else "This θ is not a best one."
        ways = "".join(f" + any multiple of {text(pen.value(way))}" for way in family.directions)
        judged = said(claim, "wrong", f"{hint} The best are {text(pen.value(family.particular))}{ways}.", "theta", hint)
    is_right = judged.verdicts == ["right"]
    options = () if is_right else (Option(particular, frozenset([page.place])),)
    return page.stating(tree.name("θ"), options).finding(judged)
