"""Where did my own work go wrong?

Each line is held against the right value, and then against what follows from the student's
earlier lines. There can be several ways to read those (ones first or last, a rounded value or
the full one, a slip that touched more than one stage), so the checker keeps a Path for each.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from ..exact import InputError
from ..reading.workfile import Entry, read_work
from .line import Line, Reading
from .mistakes import correction
from .problem import OURS, Problem, split, written
from .report import Finding, Report
from .row_steps import RowChecker
from .slips import SLIPS, Slip
from .stages import CONVENTIONS, INPUTS, STUCK, Judgement, Path, reach
from .writing import typed

MOST_PATHS, HAND_SIZED = 40, 6


def check(text: str) -> Report:
    r"""The verdict on each line of a work file.

    >>> report = check("points = (1,2) (2,4) (3,5) \n det = 78")
    >>> report.correct, report.stages[0].slip
    (False, 'ad + bc')
    """
    findings = [f for entries in read_work(text) for f in Checker(*split(entries)).findings()]
    if not findings:
        raise InputError("there is nothing to check yet: fill in a stage, such as theta = 1; 2")
    return Report(sorted(findings, key=lambda finding: finding.line))


class Checker:
    """Works through the lines of one problem."""

    def __init__(self, problem: Problem, entries: list[Entry]) -> None:
        self.problem, self.entries = problem, entries
        self.truths = {order: Path(problem, order) for order in problem.orders()}
        self.paths = list(self.truths.values())
        self.open = {name: [OURS, *CONVENTIONS.get(name, [])] for name in INPUTS}
        self.done: dict[int, Finding] = {}
        self.rows = RowChecker(entries)

    def findings(self) -> list[Finding]:
        for entry in self.entries:
            self._take(entry)
        return list(self.done.values())

    def _take(self, entry: Entry) -> None:
        """Judge a line, after any that it builds on, wherever they stand in the file."""
        if entry.name == "op" or entry.line in self.done:
            return
        earlier = reach(entry.name) - {entry.name}
        for other in self.entries:
            if other.name in earlier:
                self._take(other)
        truths = [self.truths[order] for order in dict.fromkeys(p.order for p in self.paths)]
        if entry.name == "rows":
            verdict, message, slip, paths = self.rows.judge(entry, truths, self.paths)
        else:
            verdict, message, slip, paths = self._judge(self._line(entry), truths)
        self.done[entry.line] = Finding(entry.name, entry.line, verdict, message, slip)
        different = {(path.order, frozenset(path.given.items())): path for path in paths}
        self.paths = list(different.values())[:MOST_PATHS]

    def _line(self, entry: Entry) -> Line:
        value, slack = written(entry) or (None, None)
        m = self.problem.X.shape[0]
        if value and slack and value.shape == {"X": (1, m), "Xt": (m, 1)}.get(entry.name):
            value, slack = (
                value.T,
                slack.T,
            )  # an X of one column is a vector, and may lie either way
        return Line(entry.name, value, slack)

    def _judge(self, line: Line, truths: list[Path]) -> Judgement:
        name, conventions = line.name, self.open[line.name]
        true = line.readings(truths, conventions)
        if not (readings := true or line.readings(self.paths, conventions)):
            return self._wrong(line, truths)

        path, convention, value = readings[0]
        rounding = "" if value == line.value else " once rounded"
        ways = [convention] if convention != OURS else []
        if not true:
            verdict, message = "follows", f"Correct{rounding}, given {self._sources(name)}."
            message += "".join(f" It takes {way}." for way in ways)
        else:
            if not line.readings([self.truths[OURS]], [convention]):
                ways.insert(0, path.order)
            verdict, message = "right", "Right."
            if ways:
                verdict, message = "convention", f"Right{rounding}, with {' and '.join(ways)}."
            elif value and rounding:
                verdict, message = "rounded", f"Right, rounded from {typed(value)}."

        self.open[name] = [c for c in conventions if any(r.convention == c for r in readings)]
        # They may go on from what they wrote, or from the digits still in their calculator.
        carried = [(r.path.order, line.value) for r in readings]
        carried += [(r.path.order, r.value) for r in readings]
        paths = [
            path.having({name: value})
            for order, value in dict.fromkeys(carried)
            for path in self.paths
            if path.order == order
        ]
        return verdict, message, None, paths

    def _wrong(self, line: Line, truths: list[Path]) -> Judgement:
        name, paths = line.name, list(self.paths)
        slip, words, routes = None, "", list(product(self.paths + truths, self.open[name]))
        for candidate, sentence, before, after in self._slips(name):
            for reading in line.readings([after], self.open[name]):
                paths.append(after)
                if (
                    line.value
                    and not slip
                    and line.value in after.outcomes(name, reading.convention)
                ):
                    slip, words = candidate.name, sentence
                    routes = [(before, reading.convention), *routes]

        # Compare with the student's own values where the slip was made, or else with the nearest.
        targets = []
        for path, convention in routes:
            with suppress(*STUCK):
                targets.append(Reading(path, convention, path.derive(name, convention)))
        target = (
            targets[0]
            if slip
            else min(targets, key=lambda t: len(line.gaps(t.value) or range(10**6)))
        )
        if not slip:
            slip, words = self._plain_slip(line, target)
        own = not any(target.value == t.value for t in targets if t.path in truths)
        sentences = [
            words,
            correction(line, target),
            "That is with your own values." if own else "",
        ]
        paths = [path.having({name: line.value}) for path in paths]
        return "wrong", " ".join(filter(None, sentences)), slip, paths

    def _slips(self, name: str) -> Iterator[tuple[Slip, str, Path, Path]]:
        """Each slip that could show first in this stage, with the path before it and after it."""
        if self.problem.X.shape[1] > HAND_SIZED:
            return
        unwritten = reach(name, stop_at={finding.name for finding in self.done.values()})
        possible = [slip for slip in SLIPS if unwritten & set(slip.stages)]
        for slip, path in product(sorted(possible, key=lambda s: name not in s.stages), self.paths):
            with suppress(*STUCK):
                for words, values in slip.rule(path):
                    yield slip, words, path, path.having(values)

    def _plain_slip(self, line: Line, target: Reading) -> tuple[str | None, str]:
        """The two slips that any stage can have."""
        gaps = line.gaps(target.value) or []
        if (
            line.value
            and target.value
            and len(gaps) == 1
            and line.value[gaps[0]] == -target.value[gaps[0]]
        ):
            return "one entry's sign", "One sign is wrong."
        if line.readings(self.truths.values(), [OURS, *CONVENTIONS.get(line.name, [])]):
            words = (
                "This is right under another convention, but your earlier lines chose otherwise."
            )
            return "a change of convention", words
        return None, ""

    def _sources(self, name: str) -> str:
        """The lines that a stage builds on, and that were not simply right."""
        done = list(self.done.values())
        off = {f.name: f for f in done if f.verdict in ("wrong", "follows", "rounded")}
        unwritten = reach(name, stop_at={finding.name for finding in done})
        inputs = {name}.union(*(INPUTS[stage] for stage in unwritten))
        used = [f"{f.name} (line {f.line})" for f in off.values() if f.name in inputs]
        return f"your {' and '.join(used)}" if used else f"your work up to line {done[-1].line}"
