"""The problem that a work file sets, and the lines of working that go with it."""

from dataclasses import dataclass

from .. import ols
from ..exact import InputError
from ..exact.features import check_model
from ..matrix import Matrix
from ..reading.typed import Typed
from ..reading.workfile import Entry

VECTORS = ("y", "Xty", "theta", "fitted", "residuals")
NUMBERS = ("det", "rss", "cost", "r_squared")
OURS = "ours"


@dataclass(frozen=True)
class Problem:
    """X and y (y as a one-column Matrix), or a square X alone. Points also keep their features."""

    X: Matrix
    y: Matrix | None = None
    features: Matrix | None = None
    degree: int = 1
    intercept: bool = False

    @property
    def centred(self) -> bool:
        return ols.ones_column(self.X) is not None

    def orders(self) -> dict[str, list[int]]:
        """The orders in which books set the columns of X. A given X has only its own."""
        ours = list(range(self.X.shape[1]))
        orders = {OURS: ours}
        if self.intercept:
            orders["the column of ones last"] = ours[1:] + ours[:1]
        if self.degree > 1:
            orders["the powers descending"] = ours[::-1]
        return orders


def split(entries: list[Entry]) -> tuple[Problem, list[Entry]]:
    """The problem, and the entries that are working."""
    names = {entry.name for entry in entries}
    setting = ["points"] if "points" in names else ["x", "y"] if "x" in names else ["X", "y"]
    given: dict[str, Entry] = {}
    for entry in entries:
        if entry.name in (*setting, "degree", "intercept"):
            if entry.name in given:
                raise InputError(
                    f"line {entry.line}: {entry.name} is already set on line "
                    f"{given[entry.name].line}. Put a line of --- between two problems"
                )
            given[entry.name] = entry
    if setting[0] not in given:
        raise InputError(
            f"line {entries[0].line}: there is no problem to check against. "
            "Start with points = (1,2) (2,4) (3,5), or with X = and y =, or with A ="
        )
    problem = _given(given) if setting[0] == "X" else _points(given)
    working = [entry for entry in entries if entry not in given.values()]
    for entry in working:
        if problem.y is None and entry.name not in ("det", "inverse", "rows", "op", "Xt", "XtX"):
            raise InputError(f"line {entry.line}: {entry.name} needs a y (or b), and there is none")
    return problem, working


def written(entry: Entry) -> tuple[Matrix, Matrix] | None:
    """An entry's value and the slack in its decimals, with a vector as a column."""
    typed = entry.value()
    if typed is None:
        return None
    if entry.name in (*VECTORS, *NUMBERS, "x"):
        with entry.blamed():
            typed.expect(number=entry.name in NUMBERS)
        if typed.matrix.shape[0] == 1:
            return typed.matrix.T, typed.slack.T
    return typed.matrix, typed.slack


def numbers(entry: Entry) -> Typed:
    """An entry that must hold numbers."""
    if (typed := entry.value()) is None:
        raise InputError(f"line {entry.line}: {entry.name} needs numbers")
    return typed


def _column(entry: Entry, height: int | None = None) -> Matrix:
    value = (written(entry) or (numbers(entry).matrix,))[0]
    if value.shape != (height or value.shape[0], 1):
        wanted = f"{height} numbers, one for each row" if height else "one list of numbers"
        shape = "{}×{}".format(*value.shape)
        raise InputError(f"line {entry.line}: {entry.name} needs {wanted}, but it is {shape}")
    return value


def _given(given: dict[str, Entry]) -> Problem:
    if option := given.get("degree") or given.get("intercept"):
        raise InputError(f"line {option.line}: {option.name} goes with points. X is taken as it is")
    typed = numbers(given["X"])
    X = typed.matrix
    if "y" in given:
        X = X.T if X.shape[0] == 1 and _column(given["y"]).shape[0] > 1 else X
        return Problem(X, _column(given["y"], X.shape[0]))
    if typed.bar == X.shape[1] - 1:
        return Problem(*typed.sides())
    if X.shape[0] != X.shape[1]:
        shape = "{}×{}".format(*X.shape)
        raise InputError(
            f"line {given['X'].line}: a matrix without a y must be square, not {shape}"
        )
    return Problem(X)


def _points(given: dict[str, Entry]) -> Problem:
    source = given.get("points") or given["x"]
    if source.name == "points":
        *features, y = numbers(source).matrix.columns
    elif "y" in given:
        features = list(_column(source).columns)
        y = _column(given["y"], len(features[0])).columns[0]
    else:
        raise InputError(f"line {source.line}: x needs a y to go with it")
    degree, intercept = 1, True
    if entry := given.get("intercept"):
        answers = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
        if entry.text.lower() not in answers:
            raise InputError(f"line {entry.line}: intercept is yes or no")
        intercept = answers[entry.text.lower()]
    if entry := given.get("degree"):
        if not entry.text.isdecimal():
            raise InputError(f"line {entry.line}: the degree is a whole number")
        degree = int(entry.text[:9])
    with (entry or source).blamed():
        check_model(len(features), degree, intercept)
    x = Matrix.from_columns(features)
    X = ols.design_matrix(x, degree, intercept)
    return Problem(X, Matrix.from_columns([y]), x, degree, intercept)
