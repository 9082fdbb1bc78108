"""Judging a family of answers, such as x̂ = (6, −3, 0) + t(−1, 1, 1)."""

import re
from contextlib import suppress
from fractions import Fraction

from ...formula import tree
from ...formula.functions import as_vector
from ...formula.rounding import Written
from ...formula.tree import Formula
from ...formula.value import value_of
from ...formula.writing import text
from ...matrix import Matrix, Solutions
from ...reading.claims import Claim
from ...vector import Vector
from ..quantities.known import STUCK
from ..writing import Pen
from .following import Follower
from .letters import NAMES, plain_name
from .page import Judged, Option, Page
from .record import FOLLOWS, said
from .unknowns import System, systems


def judge_family(page: Page, claim: Claim) -> Page | None:
    """It is right if it is every best θ. None if it is no family."""
    for reading in claim.sides[-1].readings if "θ" in NAMES.get(claim.subject.text, ()) else ():
        with suppress(*STUCK):
            family = _family(reading.replaced(_as_free_letter))
            if family.directions and len(family.particular) == len(page.problem.entries):
                judged = _judged(claim, family, *systems(page, Follower(page)))
                own = Option(family.particular, frozenset([page.place]))
                options = () if judged.verdicts == ["right"] else (own,)
                return page.stating(tree.name("θ"), options).finding(judged)
    return None


def _as_free_letter(node: Formula) -> Formula | None:
    """t(1, 2) looks like a function, but is a product."""
    if node.kind == "call" and node.text in ("t", "s"):
        return tree.product(tree.name(node.text), Formula("list", node.parts))
    name = plain_name(node)
    if name and not re.fullmatch(r"[tsckrzλα]\d?|x\d", name):
        raise ValueError("it is not a free letter")
    return tree.name(name) if name else None


def _family(formula: Formula) -> Solutions:
    def at(one: str) -> Vector:
        return as_vector(value_of(formula, lambda name: Fraction(name == one)))

    return Solutions(at(""), tuple(at(name) - at("") for name in formula.names()))


def _judged(claim: Claim, family: Solutions, *possible: System) -> Judged:
    if not possible:
        raise ValueError("there are no normal equations")
    particular = Written(Formula("list", tuple(map(tree.number, family.particular))), value_of)
    rank = Matrix(family.directions).rank()
    for system in possible:
        with suppress(*STUCK):
            true = system.solutions().directions
            is_whole = Matrix([*family.directions, *true]).rank() == rank == len(true)
            if is_whole and system.is_solved_by(particular):
                verdict, message = ("follows", FOLLOWS) if system.sources else ("right", "Right.")
                return said(claim, verdict, message, "theta")._replace(sources=system.sources)
    best, pen = possible[0].solutions(), Pen(exact_length=13)
    is_one = possible[0].is_solved_by(particular)
    hint = "This is not the whole family of best θ." if is_one else "This θ is not a best one."
    ways = "".join(f" + any multiple of {text(pen.value(way))}" for way in best.directions)
    message = f"{hint} The best are {text(pen.value(best.particular))}{ways}."
    return said(claim, "wrong", message, "theta", hint)
