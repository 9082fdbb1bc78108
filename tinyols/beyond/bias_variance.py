"""If we measured again, with fresh noise, how far from the truth would θ land?

Let y = Xθ + noise, for a true θ. The estimate is Ly, where L = (XᵀX + λD)⁻¹Xᵀ, and λ = 0 is
plain least squares. Its error has two parts: the bias, by which it misses on average, and the
variance, by which it scatters. Ridge accepts some of the first to have less of the second.
"""

from dataclasses import dataclass
from fractions import Fraction

from ..exact import InputError
from ..exact.values import Number, exact
from ..matrix import Matrix
from ..vector import Vector
from .ridge import penalty


@dataclass(frozen=True)
class Accuracy:
    """The average miss of an estimate of θ, and how its entries scatter together."""

    bias: Vector
    covariance: Matrix

    @property
    def variance(self) -> Fraction:
        """The variances of all the entries, added up."""
        return Vector(self.covariance[j, j] for j in range(len(self.bias))).total()

    @property
    def error(self) -> Fraction:
        """The average squared distance from the true θ: bias² + variance."""
        return self.bias.dot(self.bias) + self.variance


def accuracy(X: Matrix, true_theta: Vector, variance: Number, ridge: Number = 0) -> Accuracy:
    """How least squares, or ridge, does when each row has its own noise of variance σ².

    >>> result = accuracy(Matrix([[1, 1], [1, 2], [1, 3]]), Vector([1, 1]), variance=1)
    >>> print(result.bias, result.error)
    (0, 0) 17/6
    """
    if exact(variance) < 0:
        raise InputError("the variance σ² cannot be negative")
    X, true_theta = Matrix(X), Vector(true_theta)
    XtX = X.T @ X
    inverse = (XtX + penalty(X, ridge)).inverse()
    LX = inverse @ XtX  # the noise averages to nothing, so on average Ly is LXθ
    return Accuracy(LX @ true_theta - true_theta, variance * (LX @ inverse))  # and LLᵀ
