"""Checking Gauss-Jordan by hand, one state after another."""

from collections.abc import Iterator
from contextlib import suppress

from ..exact import InputError
from ..matrix import Matrix
from ..notation import equals
from ..reading.operations import read_operations
from ..reading.workfile import Entry
from ..vector import Vector, joined
from .problem import OURS, numbers
from .report import Finding
from .stages import STUCK, Path
from .writing import Pen

ONE_SIDED = "not applied right of the bar"


class RowChecker:
    """Judges each `rows` line against the one before it, and against the `op` lines between."""

    def __init__(self, entries: list[Entry]) -> None:
        self.operations: dict[int, list[Entry]] = {}
        waiting = []
        for entry in entries:
            if entry.name == "op":
                waiting.append(entry)
            elif entry.name == "rows":
                self.operations[entry.line], waiting = waiting, []
        if waiting:
            raise InputError(
                f"line {waiting[0].line}: an op needs a rows line after it, with its result"
            )
        self.previous: Matrix | None = None
        self.earlier_paths: list[Path] = []

    def judge(
        self, entry: Entry, truths: list[Path], paths: list[Path]
    ) -> tuple[Finding, list[Path]]:
        """The verdict on a state, and the paths that go on from it."""
        typed = numbers(entry)
        state, size = typed.matrix, typed.matrix.shape[0]
        if typed.bar is None and state.shape[1] <= size:
            raise InputError(f"line {entry.line}: rows needs a bar in each row, as in 2 1 | 1 0")
        starts = [(path, start) for path in paths for start in _starts(path)]
        befores = [self.previous] if self.previous else [start for _, start in starts]
        befores = [before for before in befores if before.shape == state.shape]
        effect = self._effect(entry, size) if befores else None

        def follows(before: Matrix) -> bool:
            if effect:
                return effect @ before == state and effect.rank() == size
            return before.rref() == state.rref()

        true = [t.order for t in truths for start in _starts(t) if start.rref() == state.rref()]
        sound = any(map(follows, befores))
        if not sound and not effect:  # they may have begun again, from their own XᵀX
            sound = bool(true) or any(start.rref() == state.rref() for _, start in starts)
        verdict, slip = "follows", None
        message = (
            "Correct, given the state before it." if self.previous else "Correct, given your sums."
        )
        if not sound:
            verdict, (message, slip) = "wrong", _fault(state, befores, effect, starts)
        elif true:
            verdict, message = (
                ("right", "Right.") if OURS in true else ("convention", f"Right, with {true[0]}.")
            )
            paths = [path for path in paths if path.order in true]

        # What the state says of the inverse or θ stands beside the other ways to get those.
        paths = [path for path in paths if path not in self.earlier_paths] or paths
        lasting = []
        if (
            verdict == "wrong" and not self.previous and state.shape[1] > size
        ):  # the start may hold their own XᵀX and Xᵀy
            left, right = _sides(state)
            own = {"X" if paths[0].problem.y is None else "XtX": left}
            lasting = [
                path.having({**own, **({"Xty": right} if right.shape[1] == 1 else {})})
                for path in paths
            ]
        self.earlier_paths = []
        with suppress(*STUCK):
            left, right = _sides(state)
            name = "inverse" if right.shape[1] > 1 or paths[0].problem.y is None else "theta"
            self.earlier_paths = [path.having({name: left.inverse() @ right}) for path in paths]
        self.previous = state
        return Finding(
            "rows", entry.line, verdict, message, slip
        ), paths + lasting + self.earlier_paths

    def _effect(self, entry: Entry, size: int) -> Matrix | None:
        effect = None
        for operation in self.operations[entry.line]:
            with operation.blamed():
                effect = read_operations(operation.text, size) @ (effect or Matrix.identity(size))
        return effect


def _starts(path: Path) -> Iterator[Matrix]:
    """[A | I], or [XᵀX | I] and [XᵀX | Xᵀy]."""
    with suppress(*STUCK):
        A = path.square
        yield Matrix(map(joined, A.rows, Matrix.identity(A.shape[0]).rows))
        yield Matrix(map(joined, A.rows, path["Xty"].rows))


def _sides(state: Matrix) -> tuple[Matrix, Matrix]:
    size = state.shape[0]
    return Matrix(state.columns[:size]).T, Matrix(state.columns[size:]).T


def _fault(
    state: Matrix, befores: list[Matrix], effect: Matrix | None, starts: list[tuple[Path, Matrix]]
) -> tuple[str, str | None]:
    """What is wrong with a state, and the slip if one explains it."""
    size = state.shape[0]
    if not befores:
        shapes = sorted({"{}×{}".format(*start.shape) for _, start in starts})
        return "These rows are {}×{}, ".format(*state.shape) + f"not {' or '.join(shapes)}.", None
    if effect and effect.rank() < size:
        return (
            "This op throws a row away: the row that it replaces must be part of the new one.",
            None,
        )

    def faults(before: Matrix) -> list[tuple[int, Vector | None]]:
        """Each bad row, with what it should have been, where that can be told."""
        if effect:
            pairs = zip(state.rows, (effect @ before).rows)
            return [(i, right) for i, (row, right) in enumerate(pairs) if row != right]
        rank = before.rank()
        bad = [i for i, row in enumerate(state.rows) if Matrix([*before.rows, row]).rank() > rank]
        return [(i, _mended(state.rows[i], before)) for i in bad]

    before = min(
        befores, key=lambda before: (len(faults(before)) or size + 1, _distance(before, state))
    )
    if not (bad := faults(before)):
        i = next(i for i in range(size) if Matrix(state.rows[: i + 1]).rank() <= i)
        return (
            f"Row {i + 1} is just a mix of the other rows, so one of the equations is lost.",
            None,
        )

    i, right = bad[0]
    row = state.rows[i]
    if right is None:
        return f"Row {i + 1} is not a mix of the rows before this step.", None
    if effect:
        j = next(j for j in range(len(row)) if row[j] != right[j])
        used = [k for k, amount in enumerate(effect.rows[i]) if amount]
        sum_ = Pen().products(
            *(Vector([v[k] for k in used]) for v in (effect.rows[i], before.columns[j]))
        )
        message = (
            f"Row {i + 1} should be {_text(right, size)}: in column {j + 1}, "
            f"{equals(sum_, Pen().number(right[j]))}, not {Pen().number(row[j])}."
        )
    else:
        message = (
            f"Row {i + 1} is not a mix of the rows before this step. "
            f"With your left side, it would have to be {_text(right, size)}."
        )
    if row[:size] == right[:size] and row[size:] == before.rows[i][size:]:
        return f"You did not apply the operation right of the bar. {message}", ONE_SIDED
    return message, None


def _mended(row: Vector, before: Matrix) -> Vector | None:
    """The mix of the earlier rows that has this row's left side."""
    with suppress(*STUCK):
        return before.T @ _sides(before)[0].T.solve(row[: before.shape[0]])
    return None


def _distance(before: Matrix, state: Matrix) -> int:
    return sum(bool(entry) for row in before - state for entry in row)


def _text(row: Vector, bar: int) -> str:
    return " | ".join(" ".join(map(Pen().number, side)) for side in (row[:bar], row[bar:]))
