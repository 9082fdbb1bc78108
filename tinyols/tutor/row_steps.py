"""Checking Gauss-Jordan by hand, one state after another."""

from collections.abc import Iterator
from contextlib import suppress
from operator import ne

from ..exact import InputError
from ..matrix import Matrix
from ..notation import equals
from ..reading.operations import read_operations
from ..reading.workfile import Entry
from ..vector import Vector
from .problem import OURS, numbers
from .stages import STUCK, Judgement, Path, Value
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

    def judge(self, entry: Entry, truths: list[Path], paths: list[Path]) -> Judgement:
        typed = numbers(entry)
        state, (size, width) = typed.matrix, typed.matrix.shape
        if width <= size:
            raise InputError(f"line {entry.line}: each row needs a right side, as in 2 1 | 1 0")
        starts = [start for path in paths for start in _starts(path)]
        befores = [
            b for b in ([self.previous] if self.previous else starts) if b.shape == state.shape
        ]
        effect = self._effect(entry, size) if befores else None
        tidy = state.rref()  # the same for any two states whose rows span the same space
        true = [path.order for path in truths if tidy in map(Matrix.rref, _starts(path))]
        if effect:
            sound = effect.rank() == size and any(effect @ before == state for before in befores)
        else:  # they may also have begun again
            sound = bool(true) or tidy in map(Matrix.rref, befores + starts)

        verdict, message, slip = "follows", "Correct, given your work before it.", None
        if not sound:
            verdict, (message, slip) = "wrong", _fault(state, befores, effect)
        elif true:
            verdict = "right" if OURS in true else "convention"
            message = "Right." if OURS in true else f"Right, with {true[0]}."
            paths = [path for path in paths if path.order in true]

        # A state also stands for stages, from which later lines may follow.
        left, right = _sides(state)
        alone, solving = paths[0].problem.y is None, width == size + 1
        stages: list[dict[str, Value]] = []
        if not sound and not self.previous:
            stages.append(
                {"X": left} if alone else {"XtX": left, "Xty": right} if solving else {"XtX": left}
            )
        if entry.line == max(self.operations) or left == Matrix.identity(size):
            with suppress(*STUCK):
                stages.append(
                    {"theta" if solving and not alone else "inverse": left.inverse() @ right}
                )
        self.previous = state
        return verdict, message, slip, paths + [p.having(s) for s in stages for p in paths]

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
        yield A.beside(Matrix.identity(A.height))
        yield A.beside(path["Xty"])


def _sides(state: Matrix) -> tuple[Matrix, Matrix]:
    size = state.shape[0]
    return Matrix(state.columns[:size]).T, Matrix(state.columns[size:]).T


def _fault(state: Matrix, befores: list[Matrix], effect: Matrix | None) -> tuple[str, str | None]:
    """What is wrong with a state, and the slip if one explains it."""
    size, width = state.shape
    if not befores:
        return f"These rows are {size}×{width}, which is not the shape that they start from.", None
    if effect and effect.rank() < size:
        return "This op loses a row: the row that it replaces must be in the new one.", None

    def faults(before: Matrix) -> list[tuple[int, Vector | None]]:
        """Each bad row, with what it should have been, where that can be told."""
        if effect:
            pairs = zip(state.rows, (effect @ before).rows)
            return [(i, right) for i, (row, right) in enumerate(pairs) if row != right]
        rank = before.rank()
        bad = [i for i, row in enumerate(state.rows) if Matrix([*before.rows, row]).rank() > rank]
        return [(i, _mended(state.rows[i], before)) for i in bad]

    before = min(befores, key=lambda b: (len(faults(b)) or size + 1, sum(map(ne, b, state))))
    if not (bad := faults(before)):
        i = next(i for i in range(size) if Matrix(state.rows[: i + 1]).rank() <= i)
        return f"Row {i + 1} is just a mix of the other rows, so an equation is lost.", None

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


def _text(row: Vector, bar: int) -> str:
    return " | ".join(" ".join(map(Pen().number, side)) for side in (row[:bar], row[bar:]))
