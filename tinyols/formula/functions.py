"""The values that formulas have, and the functions that they can call.

A value is a Fraction, a Vector (a column, or a list that lies neither way) or a Matrix.
"""

from collections.abc import Callable
from fractions import Fraction

from ..exact import InputError
from ..matrix import Matrix, SingularMatrixError
from ..vector import Vector
from . import irrational

Value = Fraction | Vector | Matrix
MAX_COFACTORS = 8


def tidy(value: Value) -> Value:
    """A matrix of one column is a vector, and a vector of one entry is a number."""
    if isinstance(value, Matrix) and value.width == 1:
        value = value.columns[0]
    return value[0] if isinstance(value, Vector) and len(value) == 1 else value


def upright(value: Value) -> Value:
    """A single row, too, as a vector."""
    return value.rows[0] if isinstance(value, Matrix) and value.height == 1 else value


def as_matrix(value: Value) -> Matrix:
    return value if isinstance(value, Matrix) else Matrix.from_columns([as_vector(value)])


def as_vector(value: Value) -> Vector:
    value = upright(value)
    if isinstance(value, Matrix):
        raise InputError("a {}×{} stands where a list of numbers belongs".format(*value.shape))
    return value if isinstance(value, Vector) else Vector([value])


def shape(value: Value) -> tuple[int, ...]:
    value = upright(value)
    return () if isinstance(value, Fraction) else value.shape


def entries(value: Value) -> list[Fraction]:
    """Every number in a value, row by row."""
    if isinstance(value, Matrix):
        return [entry for row in value.tolist() for entry in row]
    return list(value) if isinstance(value, Vector) else [value]


def shaped(numbers: list[Fraction], like: Value) -> Value:
    """Numbers, row by row, in the shape of another value."""
    if isinstance(like, Matrix):
        return Matrix([numbers[i : i + like.width] for i in range(0, len(numbers), like.width)])
    return Vector(numbers) if isinstance(like, Vector) else numbers[0]


def each(function: Callable[[Fraction], Fraction]) -> Callable[[Value], Value]:
    """A function of a number, applied to each entry of any value."""
    return lambda value: shaped([function(entry) for entry in entries(value)], value)


def adjugate(value: Value) -> Value:
    """det A times A⁻¹. It exists even where A⁻¹ does not."""
    A = as_matrix(value)
    if det := A.determinant():
        return A.inverse() * det
    if A.height == 1:
        return Fraction(1)
    if A.height > MAX_COFACTORS:
        raise SingularMatrixError("there is no inverse, and too many cofactors to find one by one")

    def cofactor(i: int, j: int) -> Fraction:
        minor = A[[k for k in range(A.height) if k != i]][:, [k for k in range(A.width) if k != j]]
        return minor.determinant() * (-1 if (i + j) % 2 else 1)

    return Matrix([[cofactor(j, i) for j in range(A.width)] for i in range(A.height)])


def diagonal(value: Value) -> Value:
    """The diagonal of a matrix; or for a list, the matrix that has it as its diagonal."""
    if len(shape(value)) == 2:
        return Vector(as_matrix(value)[j, j] for j in range(min(shape(value))))
    amounts = as_vector(value)
    return Matrix([row * amount for row, amount in zip(Matrix.identity(len(amounts)), amounts)])


def length(value: Value) -> Fraction:
    v = value if isinstance(value, Vector) else Vector(entries(value))
    return irrational.root(v.dot(v))


def bars(value: Value) -> Value:
    """|A| is a determinant, |v| a length, and |x| a size."""
    return as_matrix(value).determinant() if len(shape(value)) == 2 else length(value)


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "√": each(irrational.root),
    "ln": each(irrational.ln),
    "log": each(irrational.ln),
    "log10": each(irrational.log10),
    "exp": each(irrational.exp),
    "sin": each(irrational.sin),
    "cos": each(irrational.cos),
    "tan": each(lambda x: irrational.sin(x) / irrational.cos(x)),
    "abs": each(abs),
    "Σ": lambda v: as_vector(v).total(),
    "mean": lambda v: as_vector(v).total() / len(as_vector(v)),
    "min": lambda v: min(entries(v)),
    "max": lambda v: max(entries(v)),
    "dot": lambda u, v: as_vector(u).dot(as_vector(v)),
    "‖": length,
    "|": bars,
    "det": lambda A: as_matrix(A).determinant(),
    "inv": lambda A: as_matrix(A).inverse(),
    "adj": adjugate,
    "rref": lambda A: as_matrix(A).rref(),
    "rank": lambda A: Fraction(as_matrix(A).rank()),
    "diag": diagonal,
    "trace": lambda A: as_vector(diagonal(as_matrix(A))).total(),
}
SPELLINGS = {name: name for name in FUNCTIONS if name not in "‖|"}
SPELLINGS |= {"sqrt": "√", "sum": "Σ", "norm": "‖", "tr": "trace", "lg": "log10"}
