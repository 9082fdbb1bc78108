"""What is the next best thing to an inverse, for a matrix that has none?

The pseudoinverse X⁺. For any X at all, X⁺y is the shortest of the best θ. To find it, write
X = CF, where C holds the pivot columns of X and F says how to mix them into all the columns.
Neither has anything to spare, so CᵀC and FFᵀ have inverses, and X⁺ = Fᵀ(FFᵀ)⁻¹(CᵀC)⁻¹Cᵀ.
"""

from ..elimination import Elimination
from ..matrix import Matrix


def pseudoinverse(X: Matrix) -> Matrix:
    """X⁺, at any rank and shape.

    >>> print(pseudoinverse(Matrix([[1, 2], [2, 4]])))
    [ 1/25  2/25 ]
    [ 2/25  4/25 ]
    """
    X = Matrix(X)
    parts = factors(X, X.eliminate())
    return from_factors(*parts) if parts else X.T


def factors(X: Matrix, work: Elimination) -> tuple[Matrix, Matrix] | None:
    """C and F, read off the elimination of X. None if X is all zeros, and so has no pivot."""
    if not work.pivot_columns:
        return None
    C = Matrix.from_columns([X.columns[j] for j in work.pivot_columns])
    return C, Matrix(work.rows[: len(work.pivot_columns)])


def from_factors(C: Matrix, F: Matrix) -> Matrix:
    """The pseudoinverse of CF."""
    return F.T @ ((C.T @ C) @ (F @ F.T)).inverse() @ C.T
