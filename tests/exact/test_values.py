from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyols import InputError, Matrix, Vector, ols
from tinyols.exact.values import exact

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")


@pytest.mark.parametrize(
    ("value", "right"),
    [
        (3, 3),
        (True, 1),
        (np.True_, 1),
        (Decimal("1.10"), F(11, 10)),
        ("2/3", F(2, 3)),
        (" −1.5e3 ", -1500),
        ("3504.", 3504),
        ("+2", 2),
        (0.1, F(1, 10)),
        (1e22, 10**22),
        (5e-324, F(5, 10**324)),
        (np.float64(0.1), F(1, 10)),
        (np.float32(0.1), F(1, 10)),
        ("1e1000", 10**1000),
        ("9" * 1000, 10**1000 - 1),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_value_is_what_it_prints_as(value, right):
    assert exact(value) == right
    assert list(Vector([value, value])) == [right, right]


@pytest.mark.parametrize(
    "value",
    [float("nan"), float("inf"), None, "two", "", "2²", "1_0", "1/0", "1,5", 1j, [1], pd.NA]
    + ["nan", Decimal("NaN"), "1e999999999", Decimal("1e999999999"), "0e-1001", "1" * 1001],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_value_is_named_by_row_and_column(value):
    for other in (1, "1", 1.5):
        with pytest.raises(InputError, match="^row 2, column 1: "):
            Matrix([[other, other], [value, other]])


def test_numpy_integers_do_not_overflow():
    for big in (np.int64(2**62), F(np.int64(2**62))):
        assert Vector([big]).dot(Vector([big])) == 2**124
        assert (Vector([2**62]) * big)[0] == 2**124


decimals = st.builds(lambda n, e: f"{Decimal(n).scaleb(-e):f}", st.integers(), st.integers(0, 18))
short = st.builds(lambda n, e: n / 10**e, st.integers(-(10**15), 10**15), st.integers(0, 6))


@given(st.lists(decimals) | st.lists(short) | st.lists(st.floats(-1e308, 1e308) | st.integers()))
def test_a_whole_column_is_read_as_each_entry_would_be(values):
    assert list(Vector(values)) == [F(str(value)) for value in values]


@pytest.mark.parametrize(
    "odd", [0.1 + 0.2, 1e-30, 123456789012345.6, "0.10000000000000001", "1e-400"]
)
def test_one_long_entry_among_short_ones_keeps_its_digits(odd):
    values = [type(odd)(0.5)] * 100
    values[1] = odd
    assert Vector(values)[1] == F(str(odd))


def test_arrays_frames_and_generators():
    right = Matrix([["1/10", 2], [3, 4]])
    rows = [[0.1, 2], [3, 4]]
    for dtype in ("float64", "float32"):
        assert Matrix(np.array(rows, dtype)) == Matrix(pd.DataFrame(rows, dtype=dtype)) == right
        assert Vector(pd.Series([0.1, 3], index=[7, 5], dtype=dtype)) == right.columns[0]
    assert Matrix(iter(row) for row in rows) == right
    assert np.array(right, dtype=float).tolist() == rows
    assert np.int64(2) * right == right + right
    frame = pd.DataFrame({"hours": [1, 2, 3], "mark": [2, 4, 5]})
    for x in (frame[["hours"]], frame["hours"]):
        assert str(ols.fit(x, frame["mark"])) == "ŷ = 2/3 + 3/2·hours"


@pytest.mark.parametrize("rows", ["12", [1, 2], [], [[]], [[1, 2], [3]], [{1, 2}], ["12"], None])
def test_what_is_not_a_grid_is_refused(rows):
    with pytest.raises(InputError):
        Matrix(rows)
