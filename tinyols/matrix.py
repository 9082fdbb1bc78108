"""A matrix is a grid of numbers. Here are its transpose, product, determinant and inverse.

`Grid` supplies what is not mathematics: printing, A[i, j], and errors for shapes that do not fit.
It also makes A.T call `transpose`, and A @ B call `times_matrix` or `times_vector`.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from .elimination import Elimination, Scale, Swap
from .exact.grid import Grid
from .vector import Vector, unit


class Matrix(Grid[Vector]):
    """Exact numbers in rows and columns. A Matrix never changes: arithmetic makes a new one.

    It is made from its rows, or `from_columns`, and keeps what it was given. So only one of the
    next two ever runs, to work out the other view.
    """

    @cached_property
    def columns(self) -> tuple[Vector, ...]:
        """The first entry of every row, then the second of every row, and so on."""
        return tuple(Vector(column) for column in zip(*self.rows))

    @cached_property
    def rows(self) -> tuple[Vector, ...]:
        """The same, the other way round."""
        return tuple(Vector(row) for row in zip(*self.columns))

    def transpose(self) -> Matrix:
        """Aᵀ: the matrix whose rows are the columns of A.

        >>> print(Matrix([[1, 1], [1, 2], [1, 3]]).T)
        [ 1  1  1 ]
        [ 1  2  3 ]
        """
        return Matrix(self.columns)

    def times_matrix(self, other: Matrix) -> Matrix:
        """AB: each row of A, dotted with each column of B.

        >>> print(Matrix([[1, 1, 1], [1, 2, 3]]) @ Matrix([[1, 1], [1, 2], [1, 3]]))
        [ 3   6 ]
        [ 6  14 ]
        """
        return Matrix([[row.dot(column) for column in other.columns] for row in self.rows])

    def times_vector(self, v: Vector) -> Vector:
        """Av: each row of A, dotted with v."""
        return Vector([row.dot(v) for row in self.rows])

    def mix(self, amounts: Vector) -> Vector:
        """So much of each column, added up. That is Av again, seen by columns."""
        parts = [amount * column for amount, column in zip(amounts, self.columns, strict=True)]
        return sum(parts[1:], start=parts[0])

    def determinant(self) -> Fraction:
        """det A: the factor by which A stretches areas. It is 0 where A squashes them flat.

        >>> print(Matrix([[3, 6], [6, 14]]).determinant())
        6
        """
        size = self.square_size("a determinant")
        work = Elimination(self.rows, size).down()
        if len(work.pivot_columns) < size:
            return Fraction(0)
        # A triangle with ones down its diagonal has determinant 1. Undo what each step did to it.
        determinant = Fraction(1)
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
        size = self.square_size("an inverse")
        work = self.eliminate(beside=Matrix.identity(size))
        rank = len(work.pivot_columns)
        if rank < size:
            raise SingularMatrixError(f"there is no inverse: the rank is {rank}, not {size}")
        return Matrix([row[size:] for row in work.rows])

    @staticmethod
    def identity(size: int) -> Matrix:
        """I: ones down the diagonal, zeros elsewhere. Multiplying by it changes nothing."""
        return Matrix([unit(size, i) for i in range(size)])

    # What else elimination tells us

    def eliminate(self, beside: Matrix | None = None) -> Elimination:
        """The whole elimination of A, or of [A | beside], with its steps."""
        both = self if beside is None else self.beside(beside)
        return Elimination(both.rows, self.width).down().up()

    def rref(self) -> Matrix:
        """The reduced row echelon form: the rows as elimination leaves them."""
        return Matrix(self.eliminate().rows)

    def rank(self) -> int:
        """How many columns are not a mix of those before them: one for each pivot."""
        return len(Elimination(self.rows, self.width).down().pivot_columns)

    def solve(self, b: Vector) -> Vector:
        """The one v with Av = b. It raises if there are many, or none."""
        solutions = self.all_solutions(b)
        if solutions.directions:
            raise SingularMatrixError("there are infinitely many solutions: see all_solutions")
        return solutions.particular

    def all_solutions(self, b: Vector) -> Solutions:
        """Every v with Av = b. It raises if there is none."""
        return Solutions.of(self.eliminate(beside=Matrix.from_columns([Vector(b)])))

    def null_space(self) -> tuple[Vector, ...]:
        """The directions v with Av = 0. Every other such v is a mix of these."""
        return self.all_solutions(Vector([0] * self.height)).directions


class SingularMatrixError(ValueError):
    """The mathematics says no: there is no inverse, or not exactly one solution."""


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
        for row in work.rows[len(work.pivot_columns) :]:
            if row[-1] != 0:  # this row says that 0 equals something else
                raise SingularMatrixError("there is no solution: the equations disagree")

        def recipe(column: int) -> Vector:
            """How much of each pivot column it takes to make this column."""
            amounts = [Fraction(0)] * work.width
            for row, pivot_column in zip(work.rows, work.pivot_columns):
                amounts[pivot_column] = row[column]
            return Vector(amounts)

        # A column without a pivot is free: add some of it, take away its recipe, and nothing moves.
        free = [j for j in range(work.width) if j not in work.pivot_columns]
        return Solutions(recipe(work.width), tuple(unit(work.width, j) - recipe(j) for j in free))

    @property
    def shortest(self) -> Vector:
        """The solution nearest to zero: `particular`, less its part along the directions."""
        if not self.directions:
            return self.particular
        D = Matrix.from_columns(self.directions)
        return self.particular - D @ (D.T @ D).solve(D.T @ self.particular)
