"""Ordinary least squares: the line, curve or plane that misses the dots by the least.

    m   the number of rows, one for each dot
    y   what was observed, one number for each row
    x   the features: what was measured beside y, and what we predict it from
    X   the design matrix: a row for each dot, and a column for each term, such as 1, x and x²
    θ   theta: how much of each term to take. θ₀ is the intercept
    ŷ   Xθ, the predictions
    r   ŷ − y, the residuals, or misses
    J   the cost, ‖r‖² / 2m, where ‖r‖² is r·r, the sum of the squared misses

walkthrough.md tells the whole story, with pictures.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from . import notation
from .exact import InputError, check_model, is_list, named_columns
from .matrix import Matrix, SingularMatrixError, Solutions
from .notation import INTERCEPT
from .vector import Vector, ones


def normal_equation(X: Matrix, y: Vector) -> Vector:
    """The θ that brings Xθ closest to y.

    >>> print(normal_equation(Matrix([[1, 1], [1, 2], [1, 3]]), Vector([2, 4, 5])))
    (2/3, 3/2)
    """
    X, y = checked(X, y)
    return (X.T @ X).inverse() @ (X.T @ y)


def cost(X: Matrix, y: Vector, theta: Vector) -> Fraction:
    """J: half the mean of the squared misses."""
    X, y = checked(X, y)
    r = X @ theta - y
    return r.dot(r) / (2 * len(y))


def gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """∇J: how fast the cost rises with each entry of θ. It is zero at the best θ."""
    X, y = checked(X, y)
    return X.T @ (X @ theta - y) / len(y)


def all_solutions(X: Matrix, y: Vector) -> Solutions:
    """Every best θ. There is always one, and there are many where XᵀX has no inverse."""
    X, y = checked(X, y)
    return (X.T @ X).all_solutions(X.T @ y)


def project(X: Matrix, y: Vector) -> Vector:
    """The shadow of y: the Xθ that is closest to it. Every best θ gives the same one."""
    return Matrix(X) @ all_solutions(X, y).particular


def fit(x: Any, y: Iterable[Any], degree: int = 1, intercept: bool = True) -> "Fit":
    """The best fit of y to x, which is one column, rows of features, or columns by name.

    >>> best = fit([1, 2, 3], [2, 4, 5])
    >>> print(best)
    ŷ = 2/3 + 3/2·x
    >>> print(best.predict(2), best.residuals, best.r_squared)
    11/3 (1/6, -1/3, 1/6) 27/28
    """
    terms, X = design(x, degree, intercept)
    X, y = checked(X, y)
    try:
        return Fit(X, y, normal_equation(X, y), terms, degree, intercept)
    except SingularMatrixError:
        raise no_single_best(X, terms) from None


@dataclass(frozen=True)
class Fit:
    """The best θ for some data, and what follows from it."""

    X: Matrix = field(repr=False)
    y: Vector = field(repr=False)
    theta: Vector
    terms: tuple[str, ...]
    degree: int
    intercept: bool  # whether a column of ones was added to x

    def predict(self, x: Any) -> Fraction:
        """ŷ at one new point: a number, or a list with a number for each feature."""
        point = Vector(x if is_list(x) else [x])
        features = (len(self.theta) - self.intercept) // self.degree
        if len(point) != features:
            needed = notation.count(features, "number")
            raise InputError(f"a prediction needs {needed}, one for each feature, not {len(point)}")
        return (design_matrix([point], self.degree, self.intercept) @ self.theta)[0]

    @property
    def fitted(self) -> Vector:
        """ŷ = Xθ."""
        return self.X @ self.theta

    @property
    def residuals(self) -> Vector:
        """r = ŷ − y."""
        return self.fitted - self.y

    @property
    def rss(self) -> Fraction:
        """The residual sum of squares, ‖r‖². As r meets ŷ at a right angle, it is y·y − ŷ·y."""
        return self.y.dot(self.y) - self.theta.dot(self.X.T @ self.y)

    @property
    def cost(self) -> Fraction:
        """J = ‖r‖² / 2m."""
        return self.rss / (2 * len(self.y))

    @property
    def centred(self) -> bool:
        """Whether X has a column of ones, so that y is measured from its mean and not from 0."""
        return ones_column(self.X) is not None

    @property
    def tss(self) -> Fraction:
        """The total sum of squares: what ‖r‖² would be if we ignored x."""
        return total_squares(self.y, self.centred)

    @property
    def r_squared(self) -> Fraction | None:
        """R²: the share of the total that the fit explains. None if there is nothing to explain."""
        return 1 - self.rss / self.tss if self.tss else None

    @cached_property
    def digits(self) -> int:
        """How many digits of θ it takes for a printed equation to give back the fitted values."""
        bounds = [column.bounds() for column in self.X.columns]
        return notation.enough_digits(list(self.theta), bounds, self.y.bounds())

    def __str__(self) -> str:
        return notation.plain(notation.equation(self.theta, self.terms, self.digits))

    def _repr_latex_(self) -> str:  # what Jupyter shows
        return f"${notation.latex(notation.equation(self.theta, self.terms, self.digits))}$"


def total_squares(y: Vector, centred: bool) -> Fraction:
    """Σ(y − mean)², multiplied out; or Σy², if y is not to be centred."""
    return y.dot(y) - (y.total() ** 2 / len(y) if centred else 0)


# From data to X


def design_matrix(x: Any, degree: int = 1, intercept: bool = True) -> Matrix:
    """X: a column of ones, then the features, or the powers of the one feature.

    >>> print(design_matrix([1, 2, 3], degree=2))
    [ 1  1  1 ]
    [ 1  2  4 ]
    [ 1  3  9 ]
    """
    return design(x, degree, intercept)[1]


def ones_column(X: Matrix) -> int | None:
    """Which column of X is all ones, and so is the intercept. None if there is none."""
    one = ones(X.shape[0])
    return X.columns.index(one) if one in X.columns else None


def design(x: Any, degree: int, intercept: bool) -> tuple[tuple[str, ...], Matrix]:
    """The name of each term, and X."""
    features = named_columns(x, keep=Vector)
    check_model(len(features), degree, intercept)
    names = [name for name, _ in features]
    columns = [Vector(values, f"row {{}}, column {name}") for name, values in features]
    for power in range(2, degree + 1):
        names.append(names[0] + notation.raised(power))
        columns.append(columns[-1].times(columns[0]))
    if intercept:
        names.insert(0, INTERCEPT)
        columns.insert(0, ones(len(columns[0])))
    return tuple(names), Matrix.from_columns(columns)


# When it cannot be done


def checked(X: Iterable[Iterable[Any]], y: Iterable[Any]) -> tuple[Matrix, Vector]:
    """X and y as a Matrix and a Vector with the same number of rows."""
    X, y = Matrix(X), Vector(y, "row {}, column y")
    if X.shape[0] != len(y):
        raise InputError("X is {}×{} but y is {}×1: their rows must match".format(*X.shape, len(y)))
    return X, y


def no_single_best(X: Matrix, terms: Sequence[str]) -> SingularMatrixError:
    """The error for an XᵀX without an inverse: why, and what to do about it."""
    reasons = notation.dependencies((X.T @ X).null_space(), terms)
    why, remedy = "; ".join(reasons.values()), "Drop " + " and ".join(reasons)
    if X.shape[0] < len(terms):
        why = f"there are {len(terms)} terms but {notation.count(X.shape[0], 'row')}"
        remedy = "Add rows, drop terms"
    return SingularMatrixError(
        f"XᵀX has no inverse, so no single θ is best: {why}.\n{remedy}, or take the shortest "
        "solution (--min-norm, ols.all_solutions), or use ridge (--ridge, beyond.ridge)."
    )
