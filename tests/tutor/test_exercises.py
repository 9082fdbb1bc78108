import re
from fractions import Fraction

import pytest

from tests import oracles
from tinyols.tutor.check import check
from tinyols.tutor.exercises import KINDS, MOST, exercises


@pytest.mark.parametrize("kind", KINDS)
def test_a_sheet_comes_out_nicely(run, kind):
    sheet = run(
        "exercise", "--kind", kind, "--seed", 5, "--count", 60, "--key", "--format=json"
    ).json()
    grids = [[list(map(int, row)) for row in item.get("X") or item["A"]] for item in sheet]
    assert all(abs(v) < 20 for grid in grids for row in grid for v in row)
    assert len({str(grid) for grid in grids}) > 15
    for item, X in zip(sheet, grids):
        answer = item["answer"]
        if kind == "determinant":
            assert int(answer["det"]) == oracles.leibniz(X)
        elif kind == "inverse":
            identity = [[i == j for j in range(len(X))] for i in range(len(X))]
            assert (
                oracles.product(X, [list(map(int, row)) for row in answer["inverse"]]) == identity
            )
        else:
            theta, y = list(map(int, answer["theta"])), list(map(int, item["y"]))
            r = [oracles.dot(row, theta) - value for row, value in zip(X, y)]
            assert any(r) and not any(oracles.dot(column, r) for column in zip(*X))
            assert (oracles.rank(X) < len(theta)) == (kind == "trough")
            assert Fraction(answer["rss"]) == oracles.dot(r, r) and max(map(abs, y)) < 20
    if kind == "inverse":
        assert 5 < sum(X[0][0] == 0 for X in grids) < 55


@pytest.mark.parametrize("kind", KINDS)
def test_our_own_key_passes_the_checker(run, kind):
    key = run("exercise", "--kind", kind, "--seed", 8, "--count", 20, "--key").out
    assert {stage.verdict for stage in check(key).stages} == {"right", "blank"}


@pytest.mark.parametrize("kind", KINDS)
def test_a_full_sheet_has_no_repeats(kind):
    problems = [exercise.problem for exercise in exercises(kind, 1, MOST)]
    assert len({(p.X, p.y) for p in problems}) == MOST


def test_a_sheet_names_a_seed_that_makes_it_again(run):
    sheet = run("exercise").out
    assert run("exercise", "--seed", re.search(r"seed (\d+)", sheet)[1]).out == sheet


def test_a_seed_means_the_same_in_every_version(run):
    sheet = run("exercise", "--seed", 3, "--count", 2).out
    assert re.findall("points = (.*)", sheet) == [
        "(1, -1) (2, 4) (3, 4) (5, 4)",
        "(-1, 9) (0, 1) (2, -1)",
    ]
