"""The slips that students make. Each rule says what you would have got if you had made it.

To add one, write a function under @slip(its name, the stages where it can happen). It yields
a sentence for the student, with the values that the slip would have put in place.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from .. import ols
from ..matrix import Matrix
from ..vector import Vector, ones
from .stages import Path, Value, adjugate, number
from .writing import Pen

Outcomes = Iterator[tuple[str, dict[str, Value]]]
Rule = Callable[[Path], Outcomes]


@dataclass(frozen=True)
class Slip:
    name: str
    stages: tuple[str, ...]
    rule: Rule


SLIPS: list[Slip] = []
DATA = "X", "y", "XtX", "Xty"  # the stages that are read straight from the data


def slip(name: str, *stages: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        SLIPS.append(Slip(name, stages, rule))
        return rule

    return register


@slip("no column of ones", *DATA)
def no_ones(path: Path) -> Outcomes:
    X = path["X"]
    kept = [column for column in X.columns if column != ones(X.shape[0])]
    if path.problem.centred and kept:
        yield "You left out the column of ones, which carries the intercept.", _data(Matrix(kept).T)


@slip("x and y exchanged", *DATA)
def exchanged(path: Path) -> Outcomes:
    problem = path.problem
    if problem.features and problem.features.shape[1] == 1:
        X = path.ordered(ols.design_matrix(problem.y, problem.degree, problem.intercept))
        yield (
            "You exchanged x and y: in each point, x comes first.",
            _data(X) | {"y": problem.features},
        )


@slip("XXᵀ for XᵀX", "XtX")
def wrong_order(path: Path) -> Outcomes:
    yield "You multiplied in the other order: this is XXᵀ.", {"XtX": path["X"] @ path["Xt"]}


@slip("(Σx)² for Σx²", "XtX")
def square_of_sum(path: Path) -> Outcomes:
    for entries in _each_and_all(path, lambda x: x.total() ** 2):
        yield "You squared the sum, (Σx)², where it takes the sum of the squares, Σx².", entries


@slip("a negative x squared as negative", "X", "XtX")
def negative_square(path: Path) -> Outcomes:
    def signed_squares(x: Vector) -> Vector:
        return x.times(Vector(map(abs, x)))

    words = "You squared a negative x as negative, but a minus times a minus is a plus."
    for entries in _each_and_all(path, lambda x: signed_squares(x).total()):
        yield words, entries
    if path.problem.features and path.problem.degree > 1:
        x = path.problem.features.columns[0]
        columns = [signed_squares(x) if c == x.times(x) else c for c in path["X"].columns]
        yield words, _data(Matrix.from_columns(columns))


@slip("Σx·Σy for Σxy", "Xty")
def product_of_sums(path: Path) -> Outcomes:
    words = "You multiplied the sums, Σx·Σy, where it takes the sum of the products, Σxy."
    for chosen in _choices(path):
        products = {
            (j, 0): path["X"].columns[j].total() * path["y"].columns[0].total() for j in chosen
        }
        yield words, {"Xty": _changed(path["Xty"], products)}


@slip("ad + bc", "det")
def added(path: Path) -> Outcomes:
    if path.square.shape == (2, 2):
        (a, b), (c, d) = path.square.rows
        sum_ = Pen().crosswise(path.square, "+")
        yield f"You added {sum_}, where the determinant subtracts.", {"det": number(a * d + b * c)}


@slip("bc − ad, or a swap's sign forgotten", "det")
def negated(path: Path) -> Outcomes:
    how = "it is ad − bc, not bc − ad, and " if path.square.shape == (2, 2) else ""
    yield f"The sign is reversed: {how}each swap of rows changes it.", {"det": -path["det"]}


@slip("the diagonal not swapped", "inverse")
def unswapped(path: Path) -> Outcomes:
    if path.square.shape == (2, 2):
        (a, b), (c, d) = path.square.rows
        wrong = Matrix([[a, -b], [-c, d]]) / path.det
        yield "You did not swap the two entries of the diagonal.", {"inverse": wrong}


@slip("the other two not negated", "inverse")
def unnegated(path: Path) -> Outcomes:
    if path.square.shape == (2, 2):
        (a, b), (c, d) = path.square.rows
        wrong = Matrix([[d, b], [c, a]]) / path.det
        yield "You did not negate the two entries off the diagonal.", {"inverse": wrong}


@slip("not dividing by det", "inverse")
def undivided(path: Path) -> Outcomes:
    yield "You did not divide by the determinant.", {"inverse": adjugate(path.square)}


@slip("multiplying by det", "inverse")
def multiplied(path: Path) -> Outcomes:
    wrong = adjugate(path.square) * path.det
    yield "You multiplied by the determinant, where the inverse divides.", {"inverse": wrong}


@slip("entry-wise reciprocals", "inverse")
def reciprocals(path: Path) -> Outcomes:
    wrong = Matrix([[entry and 1 / entry for entry in row] for row in path.square])
    yield "You took 1 over each entry, which does not invert a matrix.", {"inverse": wrong}


@slip("the inverse transposed", "inverse")
def untransposed(path: Path) -> Outcomes:
    yield "The rows and columns of the inverse have changed places.", {"inverse": path["inverse"].T}


@slip("XᵀX applied without inverting it", "inverse")
def uninverted(path: Path) -> Outcomes:
    yield "You used the matrix itself, where its inverse belongs.", {"inverse": path.square}


@slip("XᵀX applied without inverting it", "theta")
def applied_uninverted(path: Path) -> Outcomes:
    yield "You multiplied Xᵀy by XᵀX, and not by its inverse.", {"theta": path["XtX"] @ path["Xty"]}


@slip("residuals not squared", "rss")
def unsquared(path: Path) -> Outcomes:
    r = path["residuals"].columns[0]
    for total in (r.total(), -r.total(), Vector(map(abs, r)).total()):
        yield "You added up the residuals without squaring them.", {"rss": number(total)}


@slip("a point left out", *DATA)
def left_out(path: Path) -> Outcomes:
    for i in range(path.m):
        X, y = (Matrix(M.rows[:i] + M.rows[i + 1 :]) for M in (path["X"], path["y"]))
        yield f"You left out point {i + 1}.", _data(X) | {"y": y}


def _data(X: Matrix) -> dict[str, Value]:
    return {"X": X, "Xt": X.T}


def _changed(matrix: Matrix, entries: dict[tuple[int, int], Fraction]) -> Matrix:
    return Matrix(
        [[entries.get((i, j), v) for j, v in enumerate(row)] for i, row in enumerate(matrix)]
    )


def _choices(path: Path) -> list[list[int]]:
    """Where a slip in a sum can fall: in any one column that is not the ones, or in them all."""
    X = path["X"]
    features = [j for j, column in enumerate(X.columns) if column != ones(X.shape[0])]
    return [[j] for j in features] + [features] * (len(features) > 1)


def _each_and_all(path: Path, wrong: Callable[[Vector], Fraction]) -> Iterator[dict[str, Value]]:
    """XᵀX with a wrong sum of squares on its diagonal."""
    for chosen in _choices(path):
        entries = {(j, j): wrong(path["X"].columns[j]) for j in chosen}
        yield {"XtX": _changed(path["XtX"], entries)}
