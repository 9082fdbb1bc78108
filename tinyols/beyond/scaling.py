"""Why is gradient descent so slow when the features come in different sizes?

Because the bowl is then a long, narrow valley. Dividing each column by its range, after taking
away its mean where there is an intercept, makes the bowl rounder. Each new column is a mix of
old ones, so the new matrix is Z = XS for a small matrix S. If φ fits Z, then Zφ = X(Sφ), so
θ = Sφ fits X, with the very same predictions.
"""

from .. import ols
from ..matrix import Matrix
from ..vector import unit


def scaled(X: Matrix) -> tuple[Matrix, Matrix]:
    """Z, the scaled X, and S, which maps a θ for Z back to a θ for X.

    >>> Z, S = scaled(Matrix([[1, 10], [1, 20], [1, 30]]))
    >>> print(*Z.columns, *S.rows)
    (1, 1, 1) (-1/2, 0, 1/2) (1, -1) (0, 1/20)
    """
    X = Matrix(X)
    m, width = X.shape
    intercept = ols.ones_column(X)
    recipes = []
    for j, column in enumerate(X.columns):
        recipe = unit(width, j)
        low, high = column.bounds()
        if low < high:  # a constant column has no range, and stays as it is
            if intercept is not None:
                recipe -= column.total() / m * unit(width, intercept)
            recipe /= high - low
        recipes.append(recipe)
    S = Matrix.from_columns(recipes)
    return Matrix.from_columns([X.mix(recipe) for recipe in recipes]), S
