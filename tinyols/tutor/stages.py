"""The stages of a solution, and how each follows from the ones before it.

Every value here is a Matrix: a vector is one column, and a number is 1×1. None is "there is no
such thing", as with the inverse of a singular matrix.
"""

from collections.abc import Container, Iterator
from contextlib import suppress
from fractions import Fraction

from ..exact import InputError
from ..matrix import Matrix, SingularMatrixError
from .problem import OURS, Problem
from .writing import Pen

Value = Matrix | None
Judgement = tuple[str, str, str | None, list["Path"]]  # verdict, message, slip, the ways onward

INPUTS = {
    "X": (),
    "y": (),
    "Xt": ("X",),
    "XtX": ("Xt", "X"),
    "Xty": ("Xt", "y"),
    "rows": ("XtX", "Xty"),
    "det": ("XtX",),
    "inverse": ("XtX", "det"),
    "theta": ("inverse", "Xty"),
    "fitted": ("X", "theta"),
    "residuals": ("fitted", "y"),
    "rss": ("residuals",),
    "cost": ("rss",),
    "r_squared": ("rss", "y"),
}
CONVENTIONS = {
    "residuals": ["residuals as y − ŷ"],
    "cost": ["the cost as RSS", "the cost as RSS / m"],
    "r_squared": ["R² centred, although there is no intercept"],
}
# What happens when a student's values cannot be carried on, as when their shapes do not fit.
STUCK = (InputError, SingularMatrixError, ZeroDivisionError)


def reach(name: str, stop_at: Container[str] = ()) -> set[str]:
    """A stage, and all that it is worked out from, short of the stages in `stop_at`."""
    return {name}.union(
        *(reach(before, stop_at) for before in INPUTS[name] if before not in stop_at)
    )


def number(value: Fraction) -> Matrix:
    return Matrix([[value]])


class Path:
    """One way through a problem. Some stages are `given`, and the rest are worked out from them."""

    def __init__(self, problem: Problem, order: str, given: dict[str, Value] | None = None) -> None:
        self.problem, self.order, self.given = problem, order, given or {}
        self._known = dict(self.given)

    def having(self, values: dict[str, Value]) -> "Path":
        return Path(self.problem, self.order, self.given | values)

    def value(self, name: str) -> Value:
        if name not in self._known:
            self._known[name] = self.derive(name)
        return self._known[name]

    def __getitem__(self, name: str) -> Matrix:
        if (value := self.value(name)) is None:
            raise SingularMatrixError(f"there is no {name}")
        return value

    @property
    def square(self) -> Matrix:
        """What the determinant and the inverse belong to."""
        return self["X" if self.problem.y is None else "XtX"]

    @property
    def det(self) -> Fraction:
        return self["det"][0, 0]

    @property
    def m(self) -> int:
        return self["y"].shape[0]

    def ordered(self, X: Matrix) -> Matrix:
        return Matrix.from_columns([X.columns[j] for j in self.problem.orders()[self.order]])

    def derive(self, name: str, convention: str = OURS) -> Value:
        """A stage, from the stages before it."""
        match name:
            case "X":
                return self.ordered(self.problem.X)
            case "y":
                return self.problem.y
            case "Xt":
                return self["X"].T
            case "XtX":
                return self["Xt"] @ self["X"]
            case "Xty":
                return self["Xt"] @ self["y"]
            case "det":
                return number(self.square.determinant())
            case "inverse":
                return adjugate(self.square) / self.det if self.det else None
            case "theta":
                if (inverse := self.value("inverse")) is not None:
                    return inverse @ self["Xty"]
                family = self["XtX"].all_solutions(self["Xty"].columns[0])
                return Matrix.from_columns([family.particular])
            case "fitted":
                return self["X"] @ self["theta"]
            case "residuals":
                return (self["fitted"] - self["y"]) * (1 if convention == OURS else -1)
            case "rss":
                return self["residuals"].T @ self["residuals"]
            case "cost":
                return self["rss"] / self._divisor(convention)
            case _:
                total = self._total(convention)
                return number(1 - self["rss"][0, 0] / total) if total else None

    def outcomes(self, name: str, convention: str = OURS) -> Iterator[Value]:
        """Every value of a stage that sound work along this path could reach."""
        if name in self.given:  # written twice, read off an elimination, or put there by a slip
            yield self.given[name]
        with suppress(*STUCK):
            yield self.derive(name, convention)
        if name == "inverse" and "det" in self.given:  # Gauss-Jordan has no use for their det
            with suppress(*STUCK):
                yield self.square.inverse()

    def working(self, name: str, i: int, j: int, convention: str, pen: Pen) -> str:
        """The sum behind one entry of a stage, or "" where there is none to show."""
        show = pen.factor
        if name in ("XtX", "Xty", "theta", "fitted"):  # each is the product of its two inputs
            left, right = INPUTS[name]
            return pen.products(self[left].rows[i], self[right].columns[j])
        match name:
            case "det" if self.square.shape == (2, 2):
                return pen.crosswise(self.square)
            case "det" if self.square.shape[0] > 2:  # along the first row
                return pen.products(self.square.rows[0], adjugate(self.square).columns[0])
            case "inverse":
                return f"{show(adjugate(self.square)[i, j])} / {show(self.det)}"
            case "residuals":
                pair = [show(self["fitted"][i, 0]), show(self["y"][i, 0])]
                return " − ".join(pair if convention == OURS else pair[::-1])
            case "rss":
                return pen.products(self["residuals"].columns[0], self["residuals"].columns[0])
            case "cost":
                return f"{show(self['rss'][0, 0])} / {self._divisor(convention)}"
            case "r_squared":
                return f"1 − {show(self['rss'][0, 0])} / {show(self._total(convention))}"
        return ""

    def _divisor(self, convention: str) -> int:
        return dict(zip([OURS, *CONVENTIONS["cost"]], [2 * self.m, 1, self.m]))[convention]

    def _total(self, convention: str) -> Fraction:
        whole = self["X"].shape[1] == self.problem.X.shape[1]  # and so has not lost its ones
        centred = convention != OURS or (self.problem.centred and whole)
        y = self["y"].columns[0]
        return y.dot(y) - (y.total() ** 2 / len(y) if centred else 0)


def adjugate(A: Matrix) -> Matrix:
    """det A times A⁻¹. It exists even where A⁻¹ does not."""
    if det := A.determinant():
        return A.inverse() * det
    size = A.shape[0]
    if size == 1:
        return Matrix.identity(1)
    if size > 8:
        raise SingularMatrixError("it would take too long to find every cofactor")

    def cofactor(i: int, j: int) -> Fraction:
        minor = Matrix([[*row[:j], *row[j + 1 :]] for k, row in enumerate(A.rows) if k != i])
        return minor.determinant() * (-1 if (i + j) % 2 else 1)

    return Matrix([[cofactor(j, i) for j in range(size)] for i in range(size)])
