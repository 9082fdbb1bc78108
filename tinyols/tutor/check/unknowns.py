"""Equations in the entries of θ: the student's own, and what can be solved from them.

An equation is a Vector: its coefficients, and then its right side. A system is a Matrix of them.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice

from ...formula import tree
from ...formula.functions import as_matrix, as_vector, entries, shape
from ...formula.irrational import agree
from ...formula.rounding import Written
from ...formula.tree import Formula
from ...matrix import Matrix, Solutions
from ...vector import Vector
from ..quantities.known import STUCK
from .following import Follower
from .page import Option, Page

MOST_SYSTEMS = 20


def normal_equations(page: Page, follower: Follower | None) -> list[Option]:
    """[XᵀX | Xᵀy] as it truly is; and with a `follower`, as the student has it."""
    traits = page.known.traits
    left, right = "XtX" if "best" in traits else "G", "XtWy" if "weighted" in traits else "Xty"
    system = tree.grid([[tree.name(left), tree.name(right)]])
    found = follower.mixes(system, detours=1) if follower else []
    with suppress(*STUCK):
        found.insert(0, Option(page.known.by(system)))
    return [Option(as_matrix(value), sources) for value, sources in found]


def systems(page: Page, follower: Follower | None) -> list[Option]:
    """Each system from which the student may be solving for θ."""
    found, size = normal_equations(page, follower), len(page.problem.entries)
    if follower and page.reduction and page.reduction.state.width == size + 1:
        found.append(Option(page.reduction.state, page.reduction.sources))
    if follower and any(equation.sources for equation in page.equations):
        true = [Option(row) for system in found[:1] for row in as_matrix(system.value)]
        for chosen in islice(combinations([*reversed(page.equations), *true], size), MOST_SYSTEMS):
            if sources := frozenset[int]().union(*(equation.sources for equation in chosen)):
                found.append(Option(Matrix([as_vector(e.value) for e in chosen]), sources))
    return found


def solutions(system: Option) -> Solutions:
    both = as_matrix(system.value)
    return both[:, :-1].all_solutions(both[:, -1])


def solves(system: Option, theta: Written) -> bool:
    """Whether θ satisfies a system, as far as its decimals allow."""
    return all(
        abs(row[:-1].dot(as_vector(theta.value)) - row[-1])
        <= sum(abs(amount) * slack for amount, slack in zip(row, theta.slacks))
        for row in as_matrix(system.value).rref()
    )


def among_the_best(page: Page, theta: Written, deep: bool) -> Option | None:
    """Where many θ are best, any of them is right."""
    if shape(theta.value) != (len(page.problem.entries),) or "solved" not in page.known.traits:
        return None
    if not deep and page.known.has("inverse_XtX"):
        return None
    for system in systems(page, Follower(page) if deep else None):
        with suppress(*STUCK):
            if (family := solutions(system)).directions and solves(system, theta):
                away = as_vector(theta.value) - family.particular
                nearest = as_vector(theta.value) - Solutions(away, family.directions).shortest
                return Option(nearest, system.sources)
    return None


def substituted(page: Page, subject: Formula, follower: Follower) -> Iterator[Option]:
    """θ from the student's own system; or an entry from one equation, given all its others."""
    names = page.problem.entries
    if subject.kind != "name" or subject.text not in ("θ", *names):
        return
    own = {name: follower.of(name)[:1] or [Option(page.known[name])] for name in names if name in page.facts}
    for system in systems(page, follower):
        with suppress(*STUCK):
            theta = solutions(system).particular
            if system.sources:
                value = theta if subject.text == "θ" and theta[1:] else theta[0 if subject.text == "θ" else names.index(subject.text)]
                yield Option(value, system.sources)
        for row in as_matrix(system.value) if subject.text in names else ():
            amounts = dict(zip(names, row))
            others = [name for name in names if amounts[name] and name != subject.text]
            if amounts[subject.text] and all(name in own for name in others):
                used = [own[name][0] for name in others]
                rest = sum((amounts[name] * entries(o.value)[0] for name, o in zip(others, used)), Fraction(0))
                if sources := system.sources.union(*(option.sources for option in used)):
                    yield Option((row[-1] - rest) / amounts[subject.text], sources)


def is_in_unknowns(page: Page, formula: Formula) -> bool:
    """Whether a formula holds θ, or an entry of it, that has yet to be found."""
    unknown = {"θ", *page.problem.entries} - set(page.facts) if "θ" not in page.facts else set()
    return bool(unknown & set(formula.names()))


def equations_of(page: Page, left: Formula, right: Formula) -> tuple[Matrix, Matrix]:
    """The equations that left = right makes, and how far their decimals let each number be out."""
    names = page.problem.entries

    def rows(difference: Formula) -> Matrix:
        def at(theta: Vector) -> Vector:
            values = dict(zip(names, theta)) | {"θ": theta if theta[1:] else theta[0]}
            return as_vector(page.known.by(difference, instead=values))

        zero = at(Vector([0] * len(names)))
        columns = [at(unit) - zero for unit in Matrix.identity(len(names))]
        tried = Vector(range(2, len(names) + 2))
        if not all(map(agree, at(tried), Matrix.from_columns(columns).mix(tried) + zero)):
            raise ValueError("it is not linear")
        return Matrix.from_columns([*columns, -zero])

    written = Written(tree.total(left, tree.minus(right)), rows, page.exact)
    found = as_matrix(written.value)
    slacks = [written.slacks[i : i + found.width] for i in range(0, len(written.slacks), found.width)]
    return found, Matrix(slacks)


def satisfied(equation: Vector, slack: Vector, system: Option) -> bool:
    """Whether a solution of a system satisfies an equation."""
    with suppress(*STUCK):
        family = solutions(system)
        if any(equation[:-1].dot(direction) for direction in family.directions):
            return True  # it chooses among the many that are best
        theta = family.particular
        margin = sum(abs(entry) * s for entry, s in zip(theta, slack)) + slack[-1]
        got = equation[:-1].dot(theta)
        return agree(got, equation[-1]) or abs(got - equation[-1]) <= margin
    return False
