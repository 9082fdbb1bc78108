from fractions import Fraction

import pytest
from hypothesis import given

from tinyols import Matrix
from tinyols.formula.writing import text
from tinyols.reading import read_matrix
from tinyols.render.blocks import Equation, Steps
from tinyols.testing import matrices
from tinyols.tutor import matrices as worked
from tinyols.tutor.check import check
from tinyols.tutor.explain import explain


@given(matrices(3, 3))
def test_the_steps_that_are_shown_pass_the_checker(A):
    (steps,) = [block for block in worked.inverse(A).blocks if isinstance(block, Steps)]
    lines = [f"A = {A}"]
    for state in steps.states[1:]:
        lines += [f"op = {text(state.operation)}", f"rows = {text(state.matrix.sides[0])}"]
    assert len(steps.states) == len(A.eliminate().steps) + 1
    report = check("\n".join([*lines, f"det = {A.determinant()}"]))
    assert report.correct and report.complete


def test_singular_data_shows_the_dependency_the_family_and_the_shadow():
    written = explain({"feet": [1, 2, 4], "inches": [12, 24, 48]}, [1, 2, 5]).text()
    assert "inches = 12·feet" in written and "+ t ·" in written and "shadow" in written


def test_a_rounded_check_is_not_called_equal():
    """Here r is short enough to be shown exactly, but Xᵀr has too many digits."""
    x = 10**18 + 1
    blocks = explain([x], [Fraction(-1, 7)], intercept=False, ridge=2 * x * x).blocks
    (found,) = [b for b in blocks if isinstance(b, Equation) and text(b.sides[0]) == "Xᵀr"]
    assert found.sides[-1].is_rounded and found.signs[-1] == "≈"


def test_long_data_is_elided_and_says_so():
    written = explain(range(5000), [k * k for k in range(5000)]).text()
    assert len(written) < 6000 and "shortened" in written and "⋮" in written


@pytest.mark.parametrize(
    ("arguments", "status", "result"),
    [
        (["inverse", "-[3 6; 6 14]"], 0, [["-7/3", "1"], ["1", "-1/2"]]),
        (["inverse", "1 2; 2 4"], 1, None),
        (["det", "-1,2;3,4"], 0, "-10"),
        (["rref", "1 2 | 3; 2 4 | 7"], 0, [["1", "2", "0"], ["0", "0", "1"]]),
        (["solve", "1 1 | 3; 1 -1 | 1"], 0, ["2", "1"]),
        (["solve", "1 2 | 3; 2 4 | 6"], 0, ["3", "0"]),
        (["solve", "1 2 | 3; 2 4 | 7"], 1, None),
        (["qr", "1 1; 1 3"], 0, {"Q": [["1", "-1"], ["1", "1"]], "R": [["1", "2"], ["0", "1"]]}),
        (["pinv", "0 0"], 0, [["0"], ["0"]]),
        (["pinv", "3 4"], 0, [["3/25"], ["4/25"]]),
    ],
)
def test_matrix_command(run, arguments, status, result):
    done = run("matrix", *arguments, "--format=json")
    assert (done.status, done.json()["result"], bool(done.err)) == (status, result, bool(status))


def test_a_large_result_is_given_whole_and_can_be_pasted_back(run):
    hilbert = Matrix([[Fraction(1, i + j + 1) for j in range(12)] for i in range(12)])
    written = run("matrix", "inverse", "-", stdin=str(hilbert)).out
    assert read_matrix(written[written.index("A⁻¹ =") :]) @ hilbert == Matrix.identity(12)
