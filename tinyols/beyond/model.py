"""How do weights, ridge and the shortest solution go together?

Each changes one part of the same equation, (XᵀWX + λD)θ = XᵀWy. A Model is a Fit that keeps
those parts, so that the table, the worked solution and the figures can all be made from it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from .. import ols
from ..exact import Number
from ..matrix import Matrix, SingularMatrixError
from ..notation import INTERCEPT, lowered
from ..vector import Vector
from .descent import Bowl
from .ridge import checked_strength, penalty
from .weights import checked_weights, weighted_transpose


@dataclass(frozen=True)
class Model(ols.Fit):
    """A fit that may be weighted, penalised, or the shortest of many."""

    response: str  # the name of y
    weights: Vector | None = field(repr=False)
    ridge: Fraction | None
    XtX: Matrix = field(repr=False)  # XᵀWX, where there are weights
    Xty: Vector = field(repr=False)
    A: Matrix = field(repr=False)  # XtX, plus λD for ridge
    directions: tuple[Vector, ...]  # along which θ can move at no cost; none if θ is unique

    def dot(self, u: Vector, v: Vector) -> Fraction:
        """Σ w·u·v: the dot product in which this fit measures lengths and angles."""
        return u.dot(v if self.weights is None else v.times(self.weights))

    def row(self, i: int) -> Vector:
        """One row of X. Asking X for its rows would make all of them."""
        return Vector([column[i] for column in self.X.columns])

    @cached_property
    def rss(self) -> Fraction:
        theta = self.theta
        return theta.dot(self.XtX @ theta) - 2 * theta.dot(self.Xty) + self.dot(self.y, self.y)

    @cached_property
    def tss(self) -> Fraction:
        y, w = self.y, self.weights
        if w is None:
            return super().tss
        return self.dot(y, y) - (y.dot(w) ** 2 / w.total() if self.centred else 0)

    @property
    def bowl(self) -> Bowl:
        """What θ minimises: J, and with ridge its charge λ·Σθⱼ² / 2m too."""
        m = len(self.y)
        return Bowl(self.A / m, self.Xty / m, self.dot(self.y, self.y) / (2 * m))

    @property
    def symbols(self) -> list[str]:
        """The name of each entry of θ. Counting starts at θ₀ only where that is the intercept."""
        first = int(self.terms[0] != INTERCEPT)
        return [f"θ{lowered(first + j)}" for j in range(len(self.terms))]

    @property
    def powers(self) -> list[int] | None:
        """The power of x in each column, if X is made from a single feature x."""
        if len(self.terms) - self.intercept == self.degree:
            return list(range(1 - self.intercept, self.degree + 1))
        if len(self.terms) == 2 and self.centred:  # an X that came with its own column of ones
            return [0, 1] if ols.ones_column(self.X) == 0 else [1, 0]
        return None


def fit(
    x: Any,
    y: Iterable[Any],
    degree: int = 1,
    intercept: bool = True,
    *,
    weights: Any = None,
    ridge: Number | None = None,
    shortest: bool = False,
    response: str = "y",
) -> Model:
    """Like `ols.fit`, with more choices. `shortest` takes that θ where many are best.

    >>> print(fit([1, 2, 3], [2, 4, 5], ridge=1))
    ŷ = 5/3 + x
    """
    terms, X = ols.design(x, degree, intercept)
    X, y = ols.checked(X, y)
    if weights is not None:
        weights = checked_weights(weights, len(y))
        if weights.bounds()[0] == 0:  # a row of weight 0 is no row
            kept = [i for i, weight in enumerate(weights) if weight]
            y, weights, *columns = (Vector([v[i] for i in kept]) for v in (y, weights, *X.columns))
            X = Matrix.from_columns(columns)
    Xt = X.T if weights is None else weighted_transpose(X, weights)
    XtX, Xty = Xt @ X, Xt @ y
    ridge = None if ridge is None else checked_strength(ridge)
    A = XtX + penalty(X, ridge) if ridge else XtX
    directions: tuple[Vector, ...] = ()
    try:
        theta = A.inverse() @ Xty if ridge or weights else ols.normal_equation(X, y)
    except SingularMatrixError:
        if not shortest:
            raise ols.no_single_best(X, terms) from None
        family = A.all_solutions(Xty)
        theta, directions = family.shortest, family.directions
    parts = response, weights, ridge, XtX, Xty, A, directions
    return Model(X, y, theta, terms, degree, intercept, *parts)
