"""Where did my own work go wrong?

Each line is held against the right value, and then against what follows from the student's
earlier lines. There can be several ways to read those (ones first or last, a rounded value or
the full one, a slip that touched more than one stage), so the checker keeps a Path for each.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, islice, product

from ..exact import InputError
from ..matrix import Matrix
from ..reading.workfile import Entry, read_work
from ..vector import Vector
from .mistakes import Mistake, describe
from .problem import OURS, Problem, split, written
from .report import Finding, Report
from .row_steps import RowChecker
from .slips import SLIPS
from .stages import CONVENTIONS, INPUTS, STUCK, Path, Value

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


@dataclass(frozen=True)
class Reading:
    """A path and convention under which a line is sound, and the full value it stands for."""

    path: Path
    convention: str
    value: Value


class Checker:
    """Works through the lines of one problem."""

    def __init__(self, problem: Problem, entries: list[Entry]) -> None:
        self.problem, self.entries = problem, entries
        self.truths = {order: Path(problem, order) for order in problem.orders()}
        self.paths = list(self.truths.values())
        self.open = {name: [OURS, *others] for name, others in CONVENTIONS.items()}
        self.done: list[Finding] = []
        self.rows = RowChecker(entries)

    def findings(self) -> list[Finding]:
        for entry in self.entries:
            self._take(entry)
        return self.done

    def _take(self, entry: Entry) -> None:
        """Judge a line, after any that it builds on, wherever they stand in the file."""
        if entry.name == "op" or any(finding.line == entry.line for finding in self.done):
            return
        for other in self.entries:
            if other.name in _reach(entry.name, stop_at=set()) - {entry.name}:
                self._take(other)
        if entry.name == "rows":
            finding, paths = self.rows.judge(entry, self._open_truths(), self.paths)
        else:
            finding, paths = self._judge(entry)
        self.done.append(finding)
        different = {(path.order, frozenset(path.given.items())): path for path in paths}
        self.paths = list(different.values())[:MOST_PATHS]

    def _open_truths(self) -> list[Path]:
        return [self.truths[order] for order in dict.fromkeys(path.order for path in self.paths)]

    def _judge(self, entry: Entry) -> tuple[Finding, list[Path]]:
        name, (value, slack) = entry.name, self._written(entry)
        conventions = self.open.get(name, [OURS])
        true = _readings(name, value, slack, self._open_truths(), conventions)
        readings = true or _readings(name, value, slack, self.paths, conventions)
        if not readings:
            return self._wrong(entry, value, slack)

        exact, first = readings[0].value == value, readings[0]
        rounding = "" if exact else " once rounded"
        plain = self.truths[OURS]
        if not true:
            verdict, message = "follows", f"Correct{rounding}, given {self._sources(name)}."
            message += f" It takes {first.convention}." * (first.convention != OURS)
        elif not _readings(name, value, slack, [plain], [OURS]) or first.convention != OURS:
            reordered = not _readings(name, value, slack, [plain], [first.convention])
            ways = [first.path.order] * reordered + [first.convention] * (first.convention != OURS)
            verdict, message = "convention", f"Right{rounding}, with {' and '.join(ways)}."
        elif exact or first.value is None:
            verdict, message = "right", "Right."
        else:
            verdict, message = "rounded", f"Right, rounded from {describe(first.value)}."

        self.open[name] = [c for c in conventions if any(r.convention == c for r in readings)]
        orders = {reading.path.order for reading in readings}
        paths = [path.having({name: value}) for path in self.paths if path.order in orders]
        if not exact:  # they may go on with the digits in their calculator
            paths += [
                path.having({name: reading.value})
                for reading in readings
                for path in paths
                if path.order == reading.path.order
            ]
        return Finding(name, entry.line, verdict, message), paths

    def _wrong(self, entry: Entry, value: Value, slack: Value) -> tuple[Finding, list[Path]]:
        name, conventions = entry.name, self.open.get(entry.name, [OURS])
        mistake = Mistake(name, value, slack, self._open_truths())
        paths = list(self.paths)
        for slip, words, path, slipped in self._slips(name):
            for convention in conventions:
                with suppress(*STUCK):
                    outcome = (
                        slipped.value(name)
                        if convention == OURS
                        else slipped.derive(name, convention)
                    )
                    if outcome is not None and _within(value, slack, outcome):
                        paths.append(slipped)
                        if outcome == value and not mistake.slip:
                            mistake.explain(slip, words, path, convention)
        if not mistake.slip:
            every = [OURS, *CONVENTIONS.get(name, [])]
            if closed := _readings(name, value, slack, list(self.truths.values()), every):
                mistake.switched(closed[0].path.order, closed[0].convention, conventions)
        message = mistake.message(self.paths, conventions)
        finding = Finding(name, entry.line, "wrong", message, mistake.slip)
        return finding, [path.having({name: value}) for path in paths]

    def _slips(self, name: str) -> Iterator[tuple[str, str, Path, Path]]:
        """Each slip that could show first in this stage, with the path before it and after it."""
        if self.problem.X.shape[1] > HAND_SIZED:
            return
        reach = _reach(name, stop_at={finding.name for finding in self.done})
        possible = [slip for slip in SLIPS if reach & set(slip.stages)]
        for slip in sorted(possible, key=lambda slip: name not in slip.stages):
            for path in self.paths:
                with suppress(*STUCK):
                    for words, values in slip.rule(path):
                        yield slip.name, words, path, path.having(values)

    def _written(self, entry: Entry) -> tuple[Value, Value]:
        if (pair := written(entry)) is None:
            return None, None
        value, slack = pair
        m = self.problem.X.shape[0]
        sideways = {"X": (1, m), "Xt": (m, 1)}.get(entry.name)
        return (value.T, slack.T) if value.shape == sideways else pair

    def _sources(self, name: str) -> str:
        """The lines that a stage builds on, and that were not simply right."""
        off = {f.name: f for f in self.done if f.verdict in ("wrong", "follows", "rounded")}
        reach = _reach(name, stop_at={finding.name for finding in self.done})
        inputs = {name}.union(*(INPUTS[stage] for stage in reach))
        used = [f"your {f.name} on line {f.line}" for f in off.values() if f.name in inputs]
        return " and ".join(used) or f"your work up to line {self.done[-1].line}"


def _reach(name: str, stop_at: set[str]) -> set[str]:
    """A stage, and all that it is worked out from, short of the stages in `stop_at`."""
    return {name}.union(
        *(_reach(before, stop_at) for before in INPUTS[name] if before not in stop_at)
    )


def _readings(
    name: str, value: Value, slack: Value, paths: list[Path], conventions: list[str]
) -> list[Reading]:
    """The ways in which a written value is sound. Exact ones shut out rounded ones."""
    found = []
    for path, convention in product(paths, conventions):
        outcomes = list(path.outcomes(name, convention))
        if name == "theta" and value and slack:
            with suppress(*STUCK):
                outcomes += _best_thetas_near(path, value.columns[0], slack.columns[0])
        found += [Reading(path, convention, v) for v in outcomes if _within(value, slack, v)]
    return [reading for reading in found if reading.value == value] or found


def _within(value: Value, slack: Value, target: Value) -> bool:
    """Whether a written value is the target, to the decimals that it shows."""
    if value is None or slack is None or target is None or value.shape != target.shape:
        return value == target
    gaps = zip((value - target).rows, slack.rows)
    return all(abs(gap) <= allowed for row in gaps for gap, allowed in zip(*row))


def _best_thetas_near(path: Path, theta: Vector, slack: Vector) -> Iterator[Matrix]:
    """Solutions of XᵀXθ = Xᵀy that might round to θ.

    A trough has many. If any lies within the slack, then so does one that is at the edge of the
    slack in as many entries as the trough has directions. Those are the ones to try.
    """
    if path["XtX"] @ theta == path["Xty"].columns[0]:
        yield Matrix.from_columns([theta])
        return
    family = path["XtX"].all_solutions(path["Xty"].columns[0])
    yield Matrix.from_columns([family.shortest])
    if free := len(family.directions):
        D = Matrix.from_columns(family.directions)
        edges = (
            (pinned, sides)
            for pinned in combinations(range(len(theta)), free)
            for sides in product((0, -1, 1), repeat=free)
        )
        for pinned, sides in islice(edges, 500 if len(theta) <= HAND_SIZED else 0):
            goal = [
                theta[j] + side * slack[j] - family.particular[j] for j, side in zip(pinned, sides)
            ]
            with suppress(*STUCK):
                amounts = Matrix([D.rows[j] for j in pinned]).solve(goal)
                yield Matrix.from_columns([family.particular + D @ amounts])
