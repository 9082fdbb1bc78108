import math
import pickle
import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tinyols
from tinyols import InputError, SingularMatrixError, ols
from tinyols.beyond import inference
from tinyols.reading import read_data

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")

PLOTS = {"x": [1, 2, 3, 4, 6, 8], "soil": ["sand", "clay", "Loam"] * 2, "y": [2, 4, 5, 9, 7, 12]}
CSV = pd.DataFrame(PLOTS).to_csv(index=False)


@pytest.mark.parametrize(
    ("term", "name", "value"),
    [
        ("x^2", "x²", lambda x: x * x),
        ("I(X**2)", "x²", lambda x: x * x),
        ("x^2^2", "x^(2²)", lambda x: x**4),
        ("x^2*x", "x²·x", lambda x: x**3),
        ("1/x", "1/x", lambda x: 1 / x),
        ("2x + 1e1", "2·x + 1e1", lambda x: 2 * x + 10),
        ("log(x)", "log(x)", math.log),
        ("log10(x)", "log10(x)", math.log10),
        ("sqrt(x)", "√x", math.sqrt),
        ("e^x", "exp(x)", math.exp),
        ("x*sin(pi*x/5)", None, lambda x: x * math.sin(math.pi * x / 5)),
        ("cos(x)^2", "cos(x)²", lambda x: math.cos(x) ** 2),
    ],
)
def test_a_term_is_its_formula(term, name, value):
    fit = tinyols.fit(PLOTS, "y", terms=[term])
    slope, intercept = np.polyfit([value(x) for x in PLOTS["x"]], PLOTS["y"], 1)
    assert np.allclose(fit.theta, [intercept, slope]) and name in (None, fit.terms[1])
    assert float(fit.predict({"x": 5})) == pytest.approx(intercept + slope * value(5))


def test_a_columns_own_name_wins():
    table = {
        "a": [1, 2, 4],
        "b": [3, 1, 2],
        "a*b": [5, 7, 6],
        "exp": [1, 0, 2],
        "Mass (g)": [1, 2, 3],
    }
    X = tinyols.fit(table, [1, 2, 3], terms=["a*b", "b*a", "exp*mass (g)"], shortest=True).X
    assert [list(column) for column in X.columns[1:]] == [[5, 7, 6], [3, 2, 8], [1, 0, 6]]
    assert tinyols.fit(table, [1, 2, 3], terms=["exp(exp)"]).X[1, 1] == 1


def test_groups_give_the_differences_of_their_means():
    fit = tinyols.fit(pd.DataFrame(PLOTS), PLOTS["y"], terms=["soil"])
    assert fit.terms == ("(intercept)", "soil = Loam", "soil = sand")
    assert list(fit.theta) == [5.5, 3, 0] and fit.predict("Loam") == 8.5
    assert list(fit.predictions(pd.DataFrame(PLOTS))) == list(fit.fitted)
    assert list(tinyols.fit(PLOTS, "y", terms=["soil"], intercept=False).theta) == [5.5, 8.5, 5.5]
    assert pickle.loads(pickle.dumps(fit)).predict("sand") == 5.5


def test_a_categorical_column_is_a_group_and_weights_may_be_a_term():
    frame = pd.DataFrame(PLOTS).assign(g=pd.Categorical([10, 2] * 3))
    assert tinyols.fit(frame, "y", terms=["g"]).terms[1] == "g = 10"
    weighted = tinyols.fit(PLOTS["x"], PLOTS["y"], weights=[Fraction(1, x) for x in PLOTS["x"]])
    assert tinyols.fit(frame, "y", terms=["x"], weights="1/x").theta == weighted.theta
    assert read_data("(1,2) (2,4) (3,5)", weights="1/x").response == "y"
    with pytest.raises(InputError, match="may or may not belong"):
        read_data("1 2 3; 2 4 1; 3 5 9", weights="1/x1")
    with pytest.raises(InputError, match="may or may not belong"):
        tinyols.fit(frame, "y", weights="1/x")


def test_the_power_of_a_term_is_bracketed():
    assert tinyols.fit(PLOTS, "y", 2, terms=["x^2"]).terms[1:] == ("x²", "(x²)²")


def test_the_command_names_the_baseline_and_marks_what_is_rounded(run):
    out = run("fit", "-", "-x", "soil", "-x", "log(x)", "--exact", stdin=CSV).out
    assert "The baseline is soil = clay." in out and "This fit is rounded" in out
    assert out.startswith("ŷ ≈") and len(out) < 2000
    for term, is_rounded in ("log(x)", True), ("1/x", False), ("sqrt(x^2)", False):
        got = run("fit", "-", "-x", term, "--format=json", stdin=CSV).json()
        assert got["rounded"] == is_rounded == isinstance(got["theta"][0], float)


def test_rounding_hides_neither_a_perfect_fit_nor_a_dependency():
    fit = tinyols.fit({"x": [1, 2, 3, 5], "y": [2, 4, 8, 32]}, "log(y)", terms=["x"])
    assert (fit.theta[0], fit.rss, inference.table(fit).terms[1].t) == (0, 0, None)
    with pytest.raises(SingularMatrixError, match="Drop log"):
        tinyols.fit(PLOTS, "y", terms=["log(x)", "log(x^3)"])


def test_many_quotients_are_rounded_and_do_not_fill_the_memory():
    x = list(range(1, 3000))
    fit = tinyols.fit({"x": x}, [3 + 1 / v for v in x], terms=["1/x"])
    assert fit.form.is_rounded and np.allclose(fit.theta, [3, 1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-x", "log(x - 2)"], "line 2, log(x − 2): -1 is not above 0"),
        (["-x", "1/(x - 3)"], "line 4, 1/(x − 3): it divides by zero"),
        (["-y", "sqrt(4 - y)"], "line 4"),
        (["-x", "log(soil)"], "line 2, column 2 ('soil'): 'sand' is not a number"),
        (["-y", "group(y)"], "is categories"),
        (["-x", "log(z)"], "no column or function 'z'"),
        (["-x", "x", "-x", "X"], "'x' is chosen twice"),
        (["-x", "x^9^9^9"], "past the limit"),
        (["-x", "soil", "--lines", "2-2"], "soil has only one level"),
        (["-x", "soil", "--predict", "soil=peat"], "no level 'peat'. Its levels are 'clay', "),
        (["-x", "log(x)", "--predict", "0"], "--predict '0': log(x): 0 is not above 0"),
        (["--level", "95"], "such as 0.95"),
    ],
)
def test_a_term_that_cannot_be_is_refused(run, arguments, words):
    done = run("fit", "-", *arguments, stdin=CSV)
    assert done.status == 2 and words in done.err


def test_the_terms_of_read_data_serve_either_fit():
    data = read_data("(1,7) (2,5) (4,4)", x="1/x")
    assert list(ols.fit(data.x, data.y).theta) == [3, 4]
    assert tinyols.fit(pickle.loads(pickle.dumps(data)).x, data.y).predict(8) == 3.5


@settings(max_examples=5 * settings.default.max_examples)
@given(
    st.lists(st.sampled_from([*"xy()*/^+-,.20 `|e", "log", "soil", "group", "sqrt", "²", "[", "'"]))
)
def test_any_text_is_a_term_or_our_own_error(pieces):
    with suppress(InputError, SingularMatrixError):
        fit = tinyols.fit(PLOTS, "y", terms=["".join(pieces)])
        assert list(fit.predictions(PLOTS)) == list(fit.fitted)


def test_residuals_and_leverages_are_exact_and_skip_dropped_rows(run):
    text = "x,y,w\n1,2,1\n9,NA,1\n2,4,1\n7,7,0\n3,5,1\n"
    got = run("fit", "-", "--weights=w", "--residuals", "--format=json", stdin=text).json()
    assert (got["lines"], got["fitted"]) == ([2, 4, 6], ["13/6", "11/3", "31/6"])
    assert (got["residuals"], got["leverages"]) == (["1/6", "-1/3", "1/6"], ["5/6", "1/3", "5/6"])


def test_only_residuals_pay_for_leverages(run, monkeypatch):
    monkeypatch.delattr(tinyols.beyond.model.Model, "leverages")
    assert run("fit", "-", "--predict", "2", stdin=CSV).status == 0


def test_a_prediction_has_no_interval_where_the_table_has_none():
    for fit in tinyols.fit([1, 2], [3, 5]), tinyols.fit([1, 2, 3], [2, 4, 5], ridge=1):
        assert inference.prediction(fit, Fraction(1, 2)).prediction_interval is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("x,y\n8,6\n8,5\n8,7\n8,8\n19,12\n", "line 6"),
        ("n,x,y\na,1,1\nb,2,2\n<c>,3,9\nd,4,4\ne,5,5\n", "&lt;c&gt;"),
    ],
)
def test_the_figure_names_the_rows_that_pull_hardest(run, text, name):
    svg = run("plot", "-", "--figure", "residuals", "-o", "-", stdin=text).out
    assert name in re.findall(r">([^<]+)</text>", svg)
