"""What people bring from NumPy, pandas and Jupyter."""

from collections import namedtuple
from datetime import timedelta
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tinyols
from tests import oracles
from tinyols import InputError, Matrix, Vector, ols
from tinyols.beyond.weights import weighted
from tinyols.testing import invertible_matrices

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")

FRAME = pd.DataFrame({"a": [1, 2, 3, 5], "b": [1, 0, 4, 2]})
Y = 1 + 2 * FRAME["a"] + 30 * FRAME["b"]

positions = st.integers(-4, 4)
ends = st.none() | positions
picks = st.one_of(
    positions,
    positions.map(np.int64),
    st.builds(slice, ends, ends, st.sampled_from([None, 2, -1])),
    st.lists(positions, max_size=3),
    st.lists(positions, min_size=1, max_size=3).map(np.array),
    st.lists(st.booleans(), min_size=3, max_size=4).map(np.array),
    st.just(...),
)


@given(picks | st.lists(picks, max_size=3).map(tuple), st.sampled_from([0, 1, 2]))
def test_every_index_means_what_it_does_in_numpy(where, kind):
    array = np.arange(12).reshape(3, 4)
    ours = [Matrix(array), Matrix.from_columns(array.T), Vector(array[1])][kind]
    try:
        right = (array[1] if kind == 2 else array)[where]
    except IndexError:
        with pytest.raises((IndexError, TypeError)):
            ours[where]
        return
    if right.size == 0:  # a Matrix cannot be empty
        try:
            assert len(ours[where]) == 0
        except (InputError, IndexError):
            return
    else:
        assert type(ours[where]) is [F, Vector, Matrix][right.ndim]
        assert np.array_equal(np.array(ours[where], dtype=float), right)


def test_a_column_is_a_column():
    A = Matrix([[1, 2], [3, 4]])
    assert (A[:, 1], A[:, 1:], A[0, :]) == (Vector([2, 4]), Matrix([[2], [4]]), Vector([1, 2]))


@pytest.mark.parametrize("fit", [ols.fit, tinyols.fit])
def test_labels_are_matched_by_name(fit):
    best, point = fit(FRAME, Y), {"b": 0, "a": 10}
    named = namedtuple("Point", point)(**point)
    for form in (point, pd.Series(point), pd.DataFrame([point]), pl.DataFrame([point]), named):
        assert best.predict(form) == 21
    assert best.predict([10, 0]) == best.predict(pd.Series([10, 0])) == 21
    for many in (FRAME[["b", "a"]].assign(y=Y), FRAME.to_numpy(), FRAME.to_dict("records")):
        assert best.predictions(many) == Vector(Y)


@pytest.mark.parametrize("labels", [[2020, 2019], [1, 0]])
def test_labels_need_not_be_text(labels):
    frame = FRAME.set_axis(labels, axis=1)
    assert ols.fit(frame, Y).predictions(frame[labels[::-1]]) == Vector(Y)
    assert ols.fit(frame, Y).predict(frame.iloc[0][labels[::-1]]) == Y[0]


@pytest.mark.parametrize(
    ("point", "why"),
    [
        ({"a": 1}, "no 'b' among 'a'"),
        ({"a": 1, "b": 2, "c": 3}, "'c' is not a feature"),
        (pd.Series({"a": 1, "B": 2}), "no 'b' among 'a', 'B'"),
        (pd.Series([1, 2], ["a", "a"]), "'a' is given twice"),
        (pd.DataFrame({"a": [1], "c": [2]}), "no 'b'"),
        (FRAME, "one point, not 4"),
    ],
)
def test_a_wrong_or_missing_name_is_refused(point, why):
    with pytest.raises(InputError, match=why):
        ols.fit(FRAME, Y).predict(point)


def test_one_feature_has_a_name_too():
    best = ols.fit(FRAME["a"], 2 * FRAME["a"])
    assert best.predictions([1, 2]) == best.predictions(FRAME)[:2] == Vector([2, 4])
    with pytest.raises(InputError, match="no 'a' among 'b'"):
        best.predictions(FRAME["b"])


@pytest.mark.parametrize(
    "attempt",
    [
        lambda other: ols.fit(FRAME, other),
        lambda other: ols.fit(FRAME["a"], other.to_frame()),
        lambda other: ols.fit({"a": FRAME["a"], "b": other}, list(Y)),
        lambda other: ols.normal_equation(FRAME, other),
        lambda other: tinyols.fit(FRAME, list(Y), weights=other),
        lambda other: weighted(FRAME, Y, other),
        lambda other: Matrix.from_columns([Y, other]),
    ],
)
def test_rows_with_different_indexes_are_not_paired(attempt):
    assert attempt(Y.copy() ** 2)
    with pytest.raises(InputError, match="indexes of .* differ"):
        attempt(Y[::-1])


@pytest.mark.parametrize("unit", ["ns", "s", "D"])
def test_times_are_not_numbers(unit):
    spans, days = np.array([1, 2], f"timedelta64[{unit}]"), [timedelta(1), timedelta(2)]
    for x in (spans, pd.Series(spans), days, pl.Series(days), spans + np.datetime64("2020")):
        with pytest.raises(InputError, match="row 1, column x"):
            ols.fit(x, [1, 2])


def test_a_frame_of_ints_and_floats_keeps_every_digit():
    big = 2**53 + 1
    columns = {"a": [big, 1], "b": [0.1, 2.0]}
    structured = np.array([(big, 0.1), (1, 2.0)], [("a", "i8"), ("b", "f4")])
    for frame in (pl.DataFrame(columns), pd.DataFrame(columns), structured):
        assert Matrix(frame) == ols.design_matrix(frame)[:, 1:] == Matrix([[big, "1/10"], [1, 2]])


@pytest.mark.parametrize(
    "values",
    [
        np.ma.array([1, 2], mask=[0, 1]),
        pd.Series([1, None], dtype="Int64"),
        pl.Series([1, None]),
        bytearray(b"12"),
        np.eye(2),
    ],
)
def test_what_is_not_plainly_numbers_is_refused(values):
    with pytest.raises(InputError):
        Vector(values)


def test_numpy_compares_in_either_order():
    theirs, theta = np.array([2 / 3, 1.5]), ols.fit([1, 2, 3], [2, 4, 5]).theta
    for pair in ((theirs, theta), (theta, theirs), (np.eye(2), Matrix.identity(2))):
        assert np.allclose(*pair)
        np.testing.assert_allclose(*pair)
    assert not np.allclose(theirs + 1, theta) and np.abs(theirs - theta).max() < 1e-15
    assert np.array(theta).dtype == float and np.array(theta, dtype=object)[0] == F(2, 3)
    assert np.float64(0.5) * theta == theta / 2


def test_y_may_be_one_column():
    for y in (Y.to_frame(), Y.to_numpy().reshape(-1, 1), Matrix.from_columns([Y])):
        assert ols.fit(FRAME, y).theta == Vector([1, 2, 30])


@given(invertible_matrices(3))
def test_powers_sums_and_a_vector_on_the_left(A):
    v = A.rows[0]
    assert (A**3).tolist() == oracles.product(A, oracles.product(A, A))
    assert A**-2 @ A**2 == A**-1 @ A == A**0 == Matrix.identity(3)
    assert [(v @ A).tolist()] == [(list(v) @ A).tolist()] == oracles.product([v], A)
    assert sum(A.rows).tolist() == [sum(column) for column in zip(*A)]


def test_other_names_lead_to_ours():
    for theirs, ours in {"inv": "inverse", "det": "determinant"}.items():
        with pytest.raises(AttributeError, match=ours):
            getattr(Matrix.identity(2), theirs)()


def test_jupyter_gets_a_table_a_page_and_short_lists():
    from tinyols.tutor.lesson import lesson

    fit = tinyols.fit({"<b>": range(20_000)}, [k * k % 97 for k in range(20_000)])
    table = tinyols.summary(fit)._repr_html_()
    assert table.count("<tr>") == 3 and "<b>" not in table
    assert len(fit.residuals._repr_latex_()) < 400 and len(fit.X._repr_latex_()) < 400
    assert lesson([1, 2, 3], [2, 4, 5])._repr_html_().startswith("<iframe")
