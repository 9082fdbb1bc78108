"""Published answers: the worked examples, and traps.json, where other tools go wrong."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from tinyols import Matrix, SingularMatrixError, Vector, ols
from tinyols.beyond.pseudoinverse import pseudoinverse
from tinyols.beyond.ridge import ridge
from tinyols.testing import examples

TRAPS = {c["id"]: c for c in json.loads(Path(__file__).with_name("traps.json").read_text("utf-8"))}


def inverse_or_none(A):
    try:
        return A.inverse()
    except SingularMatrixError:
        return None


@pytest.mark.parametrize("example", examples(), ids=str)
def test_worked_example(example):
    X, y = example.X, example.y
    ours = {
        "XtX": lambda: X.T @ X,
        "Xty": lambda: X.T @ y,
        "det": lambda: (X.T @ X).determinant(),
        "inverse_XtX": lambda: (X.T @ X).inverse(),
        "inverse": lambda: inverse_or_none(X),
        "theta": lambda: ols.normal_equation(X, y),
        "fitted": lambda: ols.project(X, y),
        "residuals": lambda: ols.fit(X, y, intercept=False).residuals,
        "rss": lambda: ols.fit(X, y, intercept=False).rss,
        "cost": lambda: ols.fit(X, y, intercept=False).cost,
        "r_squared": lambda: ols.fit(X, y, intercept=False).r_squared,
        "particular": lambda: ols.all_solutions(X, y).particular,
        "directions": lambda: Matrix(ols.all_solutions(X, y).directions),
        "shortest": lambda: ols.all_solutions(X, y).shortest,
        "P": lambda: X @ pseudoinverse(X),
        "pseudoinverse": lambda: pseudoinverse(X),
        "ridge_theta": lambda: ridge(X, y, example.ridge),
    }
    assert example.source and example.answer
    assert {name: ours[name]() for name in example.answer} == example.answer


@pytest.mark.parametrize("name", [name for name in TRAPS if "matrix" in TRAPS[name]["input"]])
def test_matrix_trap(name):
    rows, right = TRAPS[name]["input"]["matrix"], TRAPS[name]["right"]
    for A in (Matrix(rows), Matrix([map(float, row) for row in rows])):
        assert (A.rank(), A.determinant()) == (int(right["rank"]), int(right["det"]))
        assert (A.rref(), inverse_or_none(A)) == (Matrix(right["rref"]), None)


def fit_trap(run, name, *more):
    given = TRAPS[name]["input"]
    features = given.get("X") or [[x] for x in given["x"]]
    weights = given.get("weights", ["1"] * len(features))
    text = "\n".join(",".join([w, *x, y]) for w, x, y in zip(weights, features, given["y"]))
    options = ["--weights", "1"] if "weights" in given else []
    options += [f"-x{j + 2}" for j in range(len(features[0]))]
    options += [f"--{key}={given[key]}" for key in ("degree", "ridge") if key in given]
    return run(
        "fit", "-", *options, *["--no-intercept"] * ("intercept" in given), *more, stdin=text
    )


@pytest.mark.parametrize("name", [name for name in TRAPS if "y" in TRAPS[name]["input"]])
def test_fitting_trap(run, name):
    right = TRAPS[name]["right"]
    if "min_norm" in right:
        assert fit_trap(run, name).status == 1
    got = fit_trap(run, name, "--format=json", *["--min-norm"] * ("min_norm" in right)).json()
    keys = "min_norm", "coefficients_if_row_dropped", "coefficients"
    assert got["theta"] == next(right[key] for key in keys if key in right)
    names = {"rss": "rss", "r2": "r_squared", "F": "f", "adj_r2": "adjusted_r_squared"}
    for theirs, ours in (names | {"null_space": "directions", "df_resid": "df"}).items():
        if theirs in right:
            assert str(got[ours]) == str(right[theirs]).replace("undefined", "None")
    if isinstance(right.get("se_squared"), list):
        assert got["variances"] == right["se_squared"]
        squares = [float(Fraction(value)) for value in right["se_squared"]]
        assert [error**2 for error in got["standard_errors"]] == pytest.approx(squares, rel=1e-14)
    if "p_values_approx" in right:
        assert got["p_values"] == pytest.approx(
            list(map(float, right["p_values_approx"])), rel=1e-11
        )
    elif name != "missing-value":
        assert set(got["p_values"]) == {None} and got["notes"]


@pytest.mark.parametrize("bump", ["0", "0.123456789"])
def test_the_printed_equation_reproduces_the_fit(bump):
    given = TRAPS["excel-rounded-equation"]["input"]
    y = Vector(given["y"]) + Vector([bump, 0, 0, 0, 0])
    fit = ols.fit(given["x"], y, degree=2)
    printed = Vector(re.findall(r"-?[\d./]+", str(fit).replace("− ", "-")))
    assert max(map(abs, fit.X @ printed - fit.fitted)) < 18e-6
    assert ("≈" in str(fit)) == (printed != fit.theta)
