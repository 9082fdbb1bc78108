"""Why squares, and not some other measure of a miss?

Suppose that each y is Xθ plus its own bell-shaped (Gaussian) noise, of variance σ². The
logarithm of how likely our data would then be is

    −m/2 · ln(2πσ²) − RSS / 2σ²

θ appears only in RSS, behind a minus sign. So whatever σ is, the most likely θ is θ*.
"""

from decimal import Decimal, localcontext
from fractions import Fraction

from .. import ols
from ..exact import InputError
from ..exact.values import Number, exact
from ..formula.irrational import PI, WORKING, approximate
from ..matrix import Matrix
from ..vector import Vector
from .approximate import reported


def log_likelihood(X: Matrix, y: Vector, theta: Vector, variance: Number) -> Decimal:
    """The Gaussian log-likelihood of θ and σ². It has a logarithm in it, so it is rounded.

    >>> X, y = ols.design_matrix([1, 2, 3]), Vector([2, 4, 5])
    >>> print(round(log_likelihood(X, y, ols.normal_equation(X, y), "1/18"), 4))
    0.0787
    """
    X, y = ols.checked(X, y)
    if (variance := exact(variance)) <= 0:
        raise InputError("the variance σ² must be above 0")
    misfit = ols.cost(X, y, theta) / variance  # RSS / 2σ², for each row
    with localcontext(WORKING):
        return reported(-len(y) * ((2 * PI * approximate(variance)).ln() / 2 + approximate(misfit)))


def best_variance(X: Matrix, y: Vector) -> Fraction | None:
    """The most likely σ², RSS / m. A perfect fit has none: a smaller σ is always likelier.

    >>> print(best_variance(ols.design_matrix([1, 2, 3]), Vector([2, 4, 5])))
    1/18
    """
    variance = 2 * ols.cost(X, y, ols.all_solutions(X, y).particular)
    return variance if variance > 0 else None
