"""A matrix is a grid of numbers. Here are its transpose, product, determinant and inverse."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, overload

from . import notation
from .elimination import Elimination, Scale, Swap
from .exact import InputError, Number, grid
from .vector import Vector, dot_products, joined, transposed, unit


class SingularMatrixError(ValueError):
    """The mathematics says no: there is no inverse, or not exactly one solution."""


class Matrix:
    """Exact numbers in rows and columns. A Matrix never changes: arithmetic makes a new one.

    >>> print(Matrix([[3, 6], [6, 14]]) / 6)
    [ 1/2    1 ]
    [   1  7/3 ]
    """

    # As it never changes, it can keep what it has worked out. Each of these may start empty.
    __slots__ = ("_rows", "_columns", "_AtA", "_inverse")
    __array_ufunc__ = None  # asks NumPy to leave `number * matrix` to us, and so keep it exact
    _rows: tuple[Vector, ...]
    _columns: tuple[Vector, ...]
    _AtA: Matrix | None
    _inverse: Matrix | None

    def __new__(cls, rows: Iterable[Iterable[Any]]) -> Matrix:
        if isinstance(rows, Matrix):
            return rows
        numbered = enumerate(grid(rows, keep=Vector), 1)
        return _matrix([Vector(row, f"row {i}, column {{}}") for i, row in numbered])

    @staticmethod
    def from_columns(columns: Iterable[Iterable[Any]]) -> Matrix:
        """The matrix with these columns."""
        return Matrix(columns).T

    @staticmethod
    def identity(size: int) -> Matrix:
        """I: ones down the diagonal, zeros elsewhere. Multiplying by it changes nothing."""
        if size < 1:
            raise InputError("a matrix needs at least one row and one column")
        return _matrix([unit(size, i) for i in range(size)])

    @property
    def rows(self) -> tuple[Vector, ...]:
        self._rows = self._rows or transposed(self._columns)
        return self._rows

    @property
    def columns(self) -> tuple[Vector, ...]:
        self._columns = self._columns or transposed(self._rows)
        return self._columns

    @property
    def shape(self) -> tuple[int, int]:
        """How many rows, and how many columns."""
        if self._rows:
            return len(self._rows), len(self._rows[0])
        return len(self._columns[0]), len(self._columns)

    # Arithmetic

    def transpose(self) -> Matrix:
        """Aᵀ, also written A.T: the matrix whose rows are the columns of A.

        >>> print(Matrix([[1, 1], [1, 2], [1, 3]]).T)
        [ 1  1  1 ]
        [ 1  2  3 ]
        """
        return _matrix(self._columns, self._rows)

    @property
    def T(self) -> Matrix:
        return self.transpose()

    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    def __matmul__(self, other: Matrix | Vector) -> Matrix | Vector:
        """The product A @ B: each row of A, dotted with each column of B.

        >>> print(Matrix([[1, 1], [1, 2], [1, 3]]) @ Vector([10, 1]))
        (11, 12, 13)
        """
        if isinstance(other, Matrix):
            if len(self.rows[0]) != len(other.columns[0]):
                raise self._mismatch("multiply", other.shape)
            if self.rows is not other.columns:
                return _matrix(dot_products(self.rows, other.columns))
            # This is AᵀA, which a fit and its statistics both ask for.
            other._AtA = other._AtA or _matrix(dot_products(self.rows, other.columns))
            return other._AtA
        column = Vector(other)
        if len(self.rows[0]) != len(column):
            raise self._mismatch("multiply", (len(column), 1))
        return dot_products([column], self.rows)[0]

    def __add__(self, other: Matrix) -> Matrix:
        other = Matrix(other)
        if self.shape != other.shape:
            raise self._mismatch("add or subtract", other.shape)
        return _matrix(mine + theirs for mine, theirs in zip(self.rows, other.rows))

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -Matrix(other)

    def __mul__(self, factor: Number) -> Matrix:
        if isinstance(factor, Matrix | Vector):
            raise TypeError("* scales a matrix by a number; for the matrix product, use @")
        return _matrix(row * factor for row in self.rows)

    def __truediv__(self, divisor: Number) -> Matrix:
        return _matrix(row / divisor for row in self.rows)

    def __neg__(self) -> Matrix:
        return self * -1

    __rmul__ = __mul__

    # What elimination tells us

    def eliminate(self, beside: Matrix | None = None) -> Elimination:
        """The whole elimination of A, or of [A | beside], with its steps."""
        if beside is not None and beside.shape[0] != self.shape[0]:
            raise self._mismatch("solve with", beside.shape)
        rows = self.rows if beside is None else map(joined, self.rows, beside.rows)
        return Elimination(rows, self.shape[1]).down().up()

    def determinant(self) -> Fraction:
        """det A: the factor by which A stretches areas. It is 0 where A squashes them flat.

        >>> print(Matrix([[3, 6], [6, 14]]).determinant())
        6
        """
        size = self.square_size("a determinant")
        work = Elimination(self.rows, size).down()
        # A full diagonal of ones has determinant 1. Undo what each step did to it.
        determinant = Fraction(1 if len(work.pivot_columns) == size else 0)
        for step in work.steps:
            if isinstance(step, Swap):
                determinant = -determinant
            elif isinstance(step, Scale):
                determinant *= step.pivot
        return determinant

    def inverse(self) -> Matrix:
        """A⁻¹, which undoes A. The steps that turn A into I also turn I into A⁻¹.

        >>> print(Matrix([[3, 6], [6, 14]]).inverse())
        [ 7/3   -1 ]
        [  -1  1/2 ]
        """
        if self._inverse is None:
            size = self.square_size("an inverse")
            work = self.eliminate(beside=Matrix.identity(size))
            if (rank := len(work.pivot_columns)) < size:
                raise SingularMatrixError(f"there is no inverse: the rank is {rank}, not {size}")
            self._inverse = _matrix([row[size:] for row in work.rows])
        return self._inverse

    def rank(self) -> int:
        """How many columns are not a mix (a sum of multiples) of those before: one per pivot."""
        return len(Elimination(self.rows, self.shape[1]).down().pivot_columns)

    def rref(self) -> Matrix:
        """The reduced row echelon form: the rows as elimination leaves them."""
        return _matrix(self.eliminate().rows)

    def null_space(self) -> tuple[Vector, ...]:
        """The directions v with A @ v = 0. Every other such v is a mix of these."""
        return self.all_solutions([0] * self.shape[0]).directions

    def all_solutions(self, b: Iterable[Any]) -> Solutions:
        """Every v with A @ v = b. It raises if there is none."""
        return Solutions.of(self.eliminate(beside=Matrix.from_columns([Vector(b)])))

    def solve(self, b: Iterable[Any]) -> Vector:
        """The one v with A @ v = b. It raises if there are many, or none.

        >>> print(Matrix([[3, 6], [6, 14]]).solve([11, 25]))
        (2/3, 3/2)
        """
        solutions = self.all_solutions(b)
        if solutions.directions:
            raise SingularMatrixError("there are infinitely many solutions: see all_solutions")
        return solutions.particular

    # Errors, comparing and printing

    def _mismatch(self, verb: str, shape: tuple[int, int]) -> InputError:
        return InputError("cannot {} a {}×{} and a {}×{}".format(verb, *self.shape, *shape))

    def square_size(self, wanted: str) -> int:
        """The size of a square matrix. Any other shape cannot have what is `wanted`."""
        height, width = self.shape
        if height != width:
            raise InputError(f"only a square matrix has {wanted}, and this one is {height}×{width}")
        return width

    def __getitem__(self, where: tuple[int, int]) -> Fraction:
        if not isinstance(where, tuple):
            raise TypeError("an entry is A[row, column], and a whole row is A.rows[row]")
        return self.rows[where[0]][where[1]]

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Vector]:
        return iter(self.rows)

    def __eq__(self, other: object) -> bool:
        return self.rows == other.rows if isinstance(other, Matrix) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:  # how pickle and copy make it again
        return _matrix, (self._rows, self._columns)

    def __str__(self) -> str:
        return notation.grid_text([list(map(notation.whole, row)) for row in self])

    def __repr__(self) -> str:
        return notation.python("Matrix", self.rows)

    def _repr_latex_(self) -> str:  # what Jupyter shows
        return f"${notation.grid_latex([list(map(notation.whole, row)) for row in self])}$"


def _matrix(rows: Iterable[Vector], columns: Iterable[Vector] = ()) -> Matrix:
    """A matrix of Vectors that are known to be sound."""
    matrix = object.__new__(Matrix)
    matrix._rows, matrix._columns = tuple(rows), tuple(columns)
    matrix._AtA = matrix._inverse = None
    return matrix


@dataclass(frozen=True)
class Solutions:
    """A family of solutions: `particular`, plus any amount of each of the `directions`.

    >>> family = Matrix([[1, 1]]).all_solutions([2])
    >>> print(family.particular, *family.directions, family.shortest)
    (2, 0) (-1, 1) (1, 1)
    """

    particular: Vector
    directions: tuple[Vector, ...]

    @staticmethod
    def of(work: Elimination) -> Solutions:
        """The solutions that can be read off a finished elimination of [A | b]."""
        if any(row[-1] for row in work.rows[len(work.pivot_columns) :]):
            raise SingularMatrixError("there is no solution: the equations contradict each other")
        pivot_rows = dict(zip(work.pivot_columns, work.rows))
        unknowns = range(work.width)

        def recipe(column: int) -> Vector:
            """How much of each pivot column it takes to make this column."""
            return Vector([pivot_rows[j][column] if j in pivot_rows else 0 for j in unknowns])

        # A column without a pivot is free: add some of it, take away its recipe, and nothing moves.
        directions = [unit(work.width, j) - recipe(j) for j in unknowns if j not in pivot_rows]
        return Solutions(recipe(work.width), tuple(directions))

    @property
    def shortest(self) -> Vector:
        """The solution nearest to zero: `particular`, less its part along the directions."""
        if not self.directions:
            return self.particular
        D = Matrix.from_columns(self.directions)
        return self.particular - D @ (D.T @ D).solve(D.T @ self.particular)
