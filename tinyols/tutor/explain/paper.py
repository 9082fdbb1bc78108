"""A solution as it is being written: what stands on the page so far, and how to add a line.

A line is a route from the table of quantities, three times over: in letters, with its numbers put
in, and worked out. So what is printed is what is computed.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from ...formula import tree
from ...formula.functions import Value, as_matrix, as_vector
from ...formula.tree import DOTS_DOWN, Formula
from ...formula.writing import text
from ...matrix import Matrix
from ...notation import DIGITS
from ...render.blocks import Block, Equation, Paragraph, Table, prose
from ...vector import Vector
from ..arithmetic import with_numbers
from ..quantities.known import STUCK, split
from ..quantities.methods import Method
from ..quantities.table import parsed
from ..writing import Pen, cells
from .problem import ToSolve
from .symbols import Symbols

Sections = dict[str, list[Block]]  # under their titles
Plan = list[tuple[str, Formula]]  # quantities to work out in turn, each with its route
Column = tuple[Formula, Vector]  # under its heading

MOST_STAGES = 4  # between what is stated and what is wanted
WIDEST = 72  # characters in a row of a matrix of arithmetic
SELF_EVIDENT = {"X": ["Xt"], "w": ["W"]}  # what needs no line, once the first is stated


class Paper:
    def __init__(self, problem: ToSolve, method: Method) -> None:
        self.problem, self.fit, self.parts = problem, problem.fit, problem.parts
        self.known = replace(problem.known, chosen={**problem.known.chosen, **method.conventions})
        self.symbols = Symbols(self.known, _letters(problem, method))
        self.stated = {*problem.given, *(n for g in problem.given for n in SELF_EVIDENT.get(g, []))}
        self.told: set[str] = set()  # what has been explained in words
        self.worked: dict[str, Value] = {}
        self._values: dict[Formula, Value] = {}

        numbers = [as_matrix(problem.known[name]).columns for name in problem.given]
        pen = Pen.suiting(
            [v for vs in numbers for v in vs], self.fit.digits if self.fit else DIGITS
        )
        self.pen = replace(pen, decimals=pen.decimals or method.in_decimals)
        self.in_decimals = method.in_decimals

    # Values and words

    def formula(self, written: str, step: int = 0) -> Formula:
        """A formula in the table's names, taken at some step of descent."""
        return self.known.placed(parsed(written), step)

    def value(self, formula: Formula | str) -> Value:
        formula = tree.name(formula) if isinstance(formula, str) else formula
        if formula not in self._values:
            self._values[formula] = self.known.evaluate(formula, instead=self.worked)
        return self._values[formula]

    def number(self, formula: Formula | str) -> Fraction:
        return as_vector(self.value(formula))[0]

    def letters(self, written: str, step: int = 0) -> Formula:
        return self.symbols.lettered(self.symbols.settled(self.formula(written, step)))

    def title(self, written: str) -> str:
        return text(self.letters(written))

    def say(self, template: str, step: int = 0, /, **words: object) -> Paragraph:
        """A paragraph, whose formulas are in the table's names."""
        return prose(template, partial(self.letters, step=step), **words)

    def is_news(self, topic: str) -> bool:
        """Whether this has yet to be explained. After this call, it counts as explained."""
        was_told = topic in self.told
        self.told.add(topic)
        return not was_told

    def take(self, name: str, value: Value) -> None:
        """From here on, lines may use this."""
        self.worked[name] = self._values[tree.name(name)] = value
        self.stated.add(name)

    # Lines

    def state(self, name: str) -> Equation:
        """A value, with no working."""
        self.stated.add(name)
        return Equation(self.symbols.of(name), self.pen.value(self.value(name)))

    def work(self, *names: str, using: str = "") -> list[Block]:
        """A line for each name, after any that it needs. A route `using` that name is preferred.

        There is none for a name that is stated already, or that this problem does not settle.
        """
        lines: list[Block] = []
        for wanted in names:
            plans = (self._plan(wanted, stages, using) for stages in range(1, MOST_STAGES + 1))
            with suppress(*STUCK):
                for name, route in next((plan for plan in plans if plan is not None), []):
                    is_given = name in self.known.givens
                    self.take(name, self.known[name] if is_given else self.value(route))
                    lines += self.line(route, self.symbols.of(name), self.value(name))
        return lines

    def line(
        self, route: Formula, symbol: Formula | None = None, value: Value | None = None
    ) -> list[Block]:
        """A formula in letters, in numbers, and worked out."""
        value = self.value(route) if value is None else value
        letters = [symbol] if symbol else []
        if not any(node.kind == "subscript" for node in route.nodes()) or not symbol:
            letters.append(self.symbols.lettered(route))
        working, results = self.arithmetic(route, value), self.pen.result(value)
        is_rounded = any(side.is_rounded for side in working)  # then no fraction could come of it
        return [Equation(*letters, *working, *(results[-1:] if is_rounded else results))]

    def arithmetic(self, route: Formula, value: Value) -> list[Formula]:
        """The sides between a route and its value. A matrix that is too wide has none."""
        if isinstance(value, Fraction):
            first = self.entry(route, 0)
            has_stages = route.kind in ("sum", "quotient") and any(p.parts for p in route.parts)
            if not has_stages or route.parts[2:]:
                return [first]
            return [first, route.having(map(self._worked_out, route.parts))]
        height, width = as_matrix(value).shape
        grid = cells(height, width, lambda i, j: self.entry(route, i * width + j))
        is_plain = not any(cell.parts for row in grid.parts for cell in row.parts)
        return [] if is_plain or max(len(text(row)) for row in grid.parts) > WIDEST else [grid]

    def entry(self, route: Formula, k: int) -> Formula:
        return with_numbers(route, self.value, self.pen, k) or self.symbols.lettered(route)

    def _worked_out(self, part: Formula) -> Formula:
        if part.kind == "minus":
            return tree.minus(self._worked_out(part.parts[0]))
        return self.pen.value(self.value(part))

    def _plan(self, name: str, stages: int, using: str = "") -> Plan | None:
        """How to reach a name from what is stated, through no more than so many stages."""
        if name in self.stated:
            return []
        step = split(name)[1]
        routes = self.known.routes(name) if stages else []
        for route in sorted(routes, key=lambda route: using not in route.inputs):
            formula = self.known.placed(self.symbols.settled(route.formula), step)
            plan: dict[str, Formula] = {}
            for part in formula.names():
                if (earlier := self._plan(part, stages - 1)) is None or name in dict(earlier):
                    break
                plan |= earlier
            else:
                return [*plan.items(), (name, formula)]
        return None

    # Tables

    def column(self, written: str, step: int = 0) -> Column:
        formula = self.formula(written, step)
        return self.symbols.lettered(formula), as_vector(self.value(formula))

    def table(self, columns: Sequence[Column], rows: Sequence[int], totals: bool = False) -> Table:
        """These rows of some columns, and perhaps the totals of all their rows."""
        m = len(columns[0][1])
        numbered = [tree.number(i + 1) for i in rows] + ([tree.name("Σ")] if totals else [])
        written = [numbered]
        for _, column in columns:
            values = [column[i] for i in rows] + ([column.total()] if totals else [])
            write = self.pen.in_decimals(values) if self.in_decimals else self.pen.alike(values)
            written.append(list(map(write, values)))
        body = [list(row) for row in zip(*written)]
        if len(rows) < m:
            body.insert(len(rows), [DOTS_DOWN] * len(written))
        return Table([tree.label("row"), *(heading for heading, _ in columns)], body, totals)

    def matrix(self, name: str) -> Matrix:
        return as_matrix(self.value(name))


def _letters(problem: ToSolve, method: Method) -> Mapping[str, str]:
    """The question's own letters come first, and then the course's. Entries of θ are numbered."""
    letter = method.letters.get("θ_any", "θ")
    first = 0 if problem.entries[0] == "intercept" and not problem.is_system else 1
    numbered = {entry: f"{letter}{j}" for j, entry in enumerate(problem.entries, first)}
    usual = {q: ours for q, ours in method.letters.items() if ours not in problem.letters.values()}
    return numbered | usual | dict(problem.letters)
