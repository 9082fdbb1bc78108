"""Other people's files: NIST's certified values, files from courses, and csv-spectrum."""

import json
import re
from decimal import Context, Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from tinyols.reading import read_data
from tinyols.reading.tables.layout import parse_table

NIST = {"Filip": 10, "Longley": 1, "NoInt1": 1, "NoInt2": 1, "Norris": 1, "Pontius": 2}
NIST |= {f"Wampler{n}": 5 for n in range(1, 6)}


@pytest.mark.parametrize("name", NIST)
def test_nist(run, reference, name):
    path = reference / "nist" / f"{name}.dat"
    text = path.read_text()
    options = ["-y", 1, "--degree", NIST[name], *["--no-intercept"] * ("NoInt" in name)]
    got = run("fit", "-", *options, "--format=json", stdin="\n".join(text.splitlines()[60:])).json()
    assert run("fit", path, *options, "--format=json").json()["theta"] == got["theta"]

    estimates, errors = zip(*re.findall(r"^ +B\d+ +(\S+) +(\S+)", text, re.M))
    rounded = [Context(15).divide(*Fraction(value).as_integer_ratio()) for value in got["theta"]]
    assert rounded == list(map(Decimal, estimates))
    patterns = (
        r"Standard Deviation +(\d\S+)",
        r"R-Squared +(\S+)",
        r"Regression +\d+ +\S+ +\S+ +(\S+)",
    )
    certified = [*errors, *(re.search(pattern, text)[1] for pattern in patterns)]
    f = float(Fraction(got["f"])) if got["f"] else float("inf")
    ours = [got["residual_standard_error"], float(Fraction(got["r_squared"])), f]
    assert got["standard_errors"] + ours == pytest.approx(list(map(float, certified)), 1e-14, 0)


AUTO = "-y mpg -x horsepower", "39.935861 -0.157845", "0.717499 0.006446", "0.6059"
COURSES = {
    "Advertising.csv": (
        "",
        "2.938889 0.045765 0.188530 -0.001037",
        "0.311908 0.001395 0.008611 0.005871",
        "0.8972",
    ),
    "Auto.csv": AUTO,
    "Auto.data": AUTO,
    "mtcars.csv": (
        "-y mpg -x wt -x hp",
        "37.22727 -3.87783 -0.03177",
        "1.59879 0.63273 0.00903",
        "0.8268",
    ),
    "anscombe.csv": ("-y y1 -x x1", "3.0001 0.5001", "1.1247 0.1179", "0.6665"),
    "penguins.csv": (
        "-y body_mass_g -x flipper_length_mm",
        "-5780.831 49.686",
        "305.815 1.518",
        "0.759",
    ),
    "winequality-red.csv": ("-x alcohol", "1.87497 0.36084", "0.17471 0.01668", "0.2267"),
    "ex1data1.txt": ("", "-3.89578088 1.19303364", "", ""),
    "Salary_Data.csv": ("", "25792.2 9450.0", "2273.1 378.8", "0.957"),
    "ozone.txt": ("-y maxO3 -x T12", "-27.4196 5.4687", "9.0335 0.4125", "0.6151"),
    "Fish.csv": ("-y weight(g)", "-499.5870 62.3552 -6.5268 -29.0262 28.2974 22.4733", "", "0.885"),
}


@pytest.mark.parametrize("name", COURSES)
def test_a_file_from_a_course_gives_the_published_table(run, reference, name):
    options, *published = COURSES[name]
    got = run("fit", reference / "real" / name, *options.split(), "--format=json").json()
    for ours, theirs in zip([got["theta"], got["standard_errors"], [got["r_squared"]]], published):
        for value, printed in zip(ours, theirs.split()):
            assert round(Fraction(value), len(printed.partition(".")[2])) == Fraction(printed)


@pytest.mark.parametrize(
    ("name", "y", "x", "rows", "first"),
    [
        ("Temp_Tunisie.csv", "moy", "Janv", 16, ("18.4", "12.3")),
        ("azodyn.csv", "Rdt", "NG/m²", 188, ("45.19", "10505")),
    ],
)
def test_french_files(run, reference, name, y, x, rows, first):
    assert "--encoding" in run("fit", reference / "real" / name).err
    data = read_data(reference / "real" / name, y, x, encoding="latin-1")
    assert (len(data.y), data.y[0], data.x[x][0]) == (rows, *map(Fraction, first))


def test_csv_spectrum(reference):
    paths = list((reference / "csv-spectrum/csvs").iterdir())
    assert len(paths) == 11
    for path in paths:
        columns = parse_table(path.read_bytes().decode()).columns
        rows = zip(*[column.cells for column in columns])
        right = json.loads((path.parent.parent / "json" / f"{path.stem}.json").read_bytes())
        assert [dict(zip([column.name for column in columns], row)) for row in rows] == right


# What R 4.2 gives for each formula. Residuals and leverages are of the first two rows and the last.
FROM_R = json.loads(Path(__file__).with_name("from_r.json").read_text("utf-8"))


@pytest.mark.parametrize("case", FROM_R, ids=lambda case: case["formula"])
def test_terms_residuals_and_intervals_agree_with_r(run, reference, case):
    path = reference / "real" / case["file"]
    got = run("fit", path, *case["args"].split(), "--residuals", "--format=json").json()
    (prediction,) = got["predictions"]
    ours = {
        "theta": got["theta"],
        "errors": got["standard_errors"],
        "last_interval": got["confidence_intervals"][-1],
        "residuals": [-Fraction(got["residuals"][i]) for i in (0, 1, -1)],
        "leverages": [got["leverages"][i] for i in (0, 1, -1)],
        "confidence": prediction["confidence_interval"],
        "prediction": prediction["prediction_interval"],
    }
    for name, values in ours.items():
        assert [float(Fraction(v)) for v in values] == pytest.approx(case[name], 1e-8, 1e-12), name
