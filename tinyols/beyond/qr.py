"""Can we find θ without ever forming XᵀX?

Straighten the columns first. Gram-Schmidt takes from each column its shadows on the columns
before it, which leaves columns at right angles, Q, and a record of what was taken, R, with
X = QR. Books go on to scale Q's columns to length 1. That needs square roots, so we do not.
"""

from fractions import Fraction

from .. import ols
from ..matrix import Matrix, SingularMatrixError
from ..vector import Vector


def qr(X: Matrix) -> tuple[Matrix, Matrix]:
    """Q and R. A column of X that is a mix of earlier ones leaves a column of zeros in Q.

    >>> Q, R = qr(ols.design_matrix([1, 2, 3]))
    >>> print(*Q.columns, *R.rows)
    (1, 1, 1) (-1, 0, 1) (1, 2) (0, 1)
    """
    columns = Matrix(X).columns
    straight: list[Vector] = []
    gauges: list[Vector] = []
    recipes = []
    for column in columns:
        shares = [column.dot(g) for g in gauges]
        for share, q in zip(shares, straight):
            column = column.minus(share, q)
        straight.append(column)
        gauges.append(gauge(column))
        recipes.append([*shares, 1] + [0] * (len(columns) - len(straight)))
    return Matrix.from_columns(straight), Matrix(zip(*recipes))


def gauge(q: Vector) -> Vector:
    """q / q·q. Its dot product with any v is the share of q in v: v's shadow is that times q."""
    return q / q.dot(q) if any(q) else q


def least_squares(X: Matrix, y: Vector) -> Vector:
    """The best θ, by solving Rθ = (the share of each column of Q in y) from the bottom up.

    >>> print(least_squares(ols.design_matrix([1, 2, 3]), Vector([2, 4, 5])))
    (2/3, 3/2)
    """
    X, y = ols.checked(X, y)
    Q, R = qr(X)
    theta = [Fraction(0)] * X.shape[1]
    for j, q in reversed(list(enumerate(Q.columns))):
        if not any(q):
            raise SingularMatrixError(f"no single θ is best: column {j + 1} adds nothing new")
        theta[j] = y.dot(gauge(q)) - R.rows[j].dot(Vector(theta))
    return Vector(theta)
