import copy
import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracles
from tinyols import InputError, Matrix, SingularMatrixError, Vector
from tinyols.elimination import Scale, Subtract, Swap
from tinyols.testing import invertible_matrices, matrices, singular_matrices, vectors

sizes = st.integers(1, 4)
square = singular_matrices() | invertible_matrices()
any_matrix = matrices() | singular_matrices()


@given(st.data(), sizes, sizes, sizes)
def test_the_transpose_of_a_product_is_the_product_of_the_transposes_reversed(data, m, k, n):
    A, B = data.draw(matrices(m, k)), data.draw(matrices(k, n))
    assert oracles.lists(A @ B) == oracles.product(A, B)
    assert oracles.lists(A.T @ A) == oracles.product(oracles.transpose(A), A)
    assert (A @ B).T == B.T @ A.T


@given(matrices(columns=3))
def test_a_tall_matrix_gets_the_same_products(A):
    rows = oracles.lists(A) * 60
    tall = Matrix(rows)
    assert tall.tolist() == oracles.lists(tall) == rows
    assert oracles.lists(tall.T @ tall) == oracles.product(oracles.transpose(rows), rows)
    assert tall.mix(A.rows[0]) == tall @ A.rows[0]


@given(st.data(), square)
def test_the_determinant_of_a_product_is_the_product_of_the_determinants(data, A):
    B = data.draw(matrices(*A.shape))
    assert (A @ B).determinant() == A.determinant() * B.determinant()


@given(square)
def test_the_determinant_is_the_leibniz_sum(A):
    assert A.determinant() == oracles.leibniz(oracles.lists(A))


@given(invertible_matrices())
def test_a_matrix_times_its_inverse_is_the_identity(A):
    assert A @ A.inverse() == A.inverse() @ A == Matrix.identity(A.shape[0])


@given(singular_matrices())
def test_a_singular_matrix_has_no_inverse(A):
    with pytest.raises(SingularMatrixError):
        A.inverse()


@given(any_matrix)
def test_rank_plus_nullity_is_the_number_of_columns(A):
    assert A.rank() == oracles.rank(oracles.lists(A))
    assert A.rank() + len(A.null_space()) == A.shape[1]
    assert not any(any(A @ v) for v in A.null_space())


@given(any_matrix)
def test_replaying_the_recorded_operations_gives_the_result(A):
    rows = oracles.lists(A)
    for step in A.eliminate().steps:
        match step:
            case Swap(i, j):
                rows[i], rows[j] = rows[j], rows[i]
            case Scale(i, pivot):
                rows[i] = [a / pivot for a in rows[i]]
            case Subtract(i, factor, j):
                rows[i] = [a - factor * b for a, b in zip(rows[i], rows[j])]
    assert rows == oracles.lists(A.rref())
    for i, j in enumerate(A.eliminate().pivot_columns):
        assert [row[j] for row in rows] == [k == i for k in range(len(rows))]
        assert not any(rows[i][:j])


def test_elimination_takes_the_first_pivot_and_clears_down_before_up():
    steps = Matrix([[0, 1, 0], [2, 2, 0], [9, 9, 1]]).eliminate().steps
    assert steps == [Swap(0, 1), Scale(0, 2), Subtract(2, 9, 0), Subtract(0, 1, 1)]


@given(st.data(), any_matrix)
def test_the_shortest_solution_solves_and_is_square_to_every_direction(data, A):
    b = A @ data.draw(vectors(A.shape[1]))
    family = A.all_solutions(b)
    assert A @ family.particular == A @ family.shortest == b
    assert not any(family.shortest.dot(v) for v in family.directions)


def test_solve_wants_exactly_one_solution():
    assert Matrix([[1], [2]]).solve([3, 6]) == Vector([3])
    with pytest.raises(SingularMatrixError, match="no solution"):
        Matrix([[1], [2]]).solve([3, 7])
    with pytest.raises(SingularMatrixError, match="infinitely many"):
        Matrix([[1, 1]]).solve([2])


def test_a_matrix_is_a_value():
    A = Matrix([[3, 6], [6, "14"]])
    assert Fraction(1, 6) * A == A / 6 == Matrix([["1/2", 1], [1, "7/3"]])
    assert (A - A, A + A, -A) == (0 * A, A * 2, A * -1)
    assert len({A, A.T, Matrix.from_columns(A.columns)}) == 1 and A != "A"
    for B in (A / 6, A / 7**9000):
        assert pickle.loads(pickle.dumps(B)) == copy.copy(B) == B and repr(B).startswith("Matrix(")
    assert eval(repr(A / 6)) == A / 6
    assert len(str(A * 10**5000)) > 20_000
    with pytest.raises(AttributeError):
        A.rows = ()


def test_misuse_is_explained():
    A, B = Matrix([[1, 2, 3], [4, 5, 6]]), Matrix([[1, 2], [3, 4]])
    for attempt in (lambda: A @ B, lambda: A + B, lambda: A - B):
        with pytest.raises(InputError, match="2×3 and a 2×2"):
            attempt()
    with pytest.raises(InputError, match="2×3 and a 2×1"):
        A @ Vector([1, 2])
    with pytest.raises(InputError, match="2×2 and a 3×1"):
        B.solve([1, 2, 3])
    with pytest.raises(InputError, match="square .* 2×3"):
        A.determinant()
    with pytest.raises(TypeError, match="use @"):
        B * B
