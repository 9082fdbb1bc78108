"""A least-squares problem, with its exact answer, and how hard it is for floats."""

from dataclasses import dataclass
from functools import cached_property
from operator import mul

from .. import ols
from ..beyond.pseudoinverse import pseudoinverse
from ..exact import InputError
from ..matrix import Matrix
from ..vector import Vector

SQUARINGS = 24


@dataclass(frozen=True)
class Problem:
    """X, with its column of ones if it has one, and y."""

    X: Matrix
    y: Vector
    intercept: bool = False  # whether the first column of X is ones that were put there

    @property
    def x(self) -> Matrix:
        """The rows of features: X without those ones."""
        if self.intercept and self.X.width == 1:
            raise InputError("this problem has only its column of ones, and no features")
        return self.X[:, 1:] if self.intercept else self.X

    @cached_property
    def theta(self) -> Vector:
        """The best θ; or where many are best, the shortest, which `numpy.linalg.lstsq` gives."""
        return ols.all_solutions(self.X, self.y).shortest

    @cached_property
    def condition(self) -> float:
        """The condition number of XᵀX. Floats may lose a digit for each of its digits.

        >>> round(Problem(ols.design_matrix([1, 2, 3]), Vector([2, 4, 5])).condition, 2)
        46.14
        """
        return condition(self.X)


def condition(X: Matrix) -> float:
    least, most = curvatures(X)
    return most / least if most else 1.0


def curvatures(X: Matrix) -> tuple[float, float]:
    """The smallest eigenvalue of XᵀX that is not 0, and the largest."""
    A = X.T @ X
    most = _largest_eigenvalue(A)
    return (1 / _largest_eigenvalue(pseudoinverse(A)) if most else 0.0), most


def _largest_eigenvalue(A: Matrix) -> float:
    """The trace of Aᵏ adds up the kth powers of the eigenvalues, and the largest swamps the rest.

    A is squared again and again, and divided by its trace each time so that it stays in range.
    """
    rows, largest = [[float(entry) for entry in row] for row in A], 1.0
    for k in range(SQUARINGS):
        trace = sum(row[j] for j, row in enumerate(rows))
        if not trace:
            return 0.0
        largest *= trace ** (0.5**k)
        rows = [[entry / trace for entry in row] for row in rows]
        rows = [[sum(map(mul, u, v)) for v in rows] for u in rows]  # it is its own transpose
    return largest
