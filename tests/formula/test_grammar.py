from fractions import Fraction as F
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tinyols import InputError, Matrix, Vector
from tinyols.formula import tree, writing
from tinyols.formula.grammar import PLAIN, parse, readings
from tinyols.formula.latex import latex
from tinyols.formula.mathml import mathml
from tinyols.formula.spelling import spelled
from tinyols.formula.tokens import tokens
from tinyols.formula.value import value_of

NAMES = {"x": F(3), "m": F(5), "v": Vector([1, 2, 2])}


def read(text):
    return parse(tokens(spelled(text), PLAIN))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3·4²", 50),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2^2³ + 2^3²", 256 + 512),
        ("2^-1", F(1, 2)),
        ("60%", F(3, 5)),
        ("1.2×10⁻³", F(12, 10000)),
        ("1.2 * 10^-3", F(12, 10000)),
        ("1½", F(3, 2)),
        ("2√9/3", 2),
        ("sqrt(4/9)", F(2, 3)),
        ("2x(x − 1)", 12),
        (r"\frac{\sqrt{x^{2} + 16}}{m}", 1),
        ("Σv² − (Σv)²/3", F(2, 3)),
        ("‖v‖ + ||v|| + ⟨v, v⟩ + v·v + v'v", 33),
        ("|1 2; 3 4| + det([1 2; 3 4])", -4),
        ("cos(π/2) + sin(π/6)", F(1, 2)),
        ("[1 -2]", Matrix([[1, -2]])),
        ("[1 - 2]", -1),
        ("1/2 [1 2; 3 4][2; 2]", Vector([3, 7])),
        ("inv([1 2; 3 4]) − [1 2; 3 4]^-1", Matrix([[0, 0], [0, 0]])),
    ],
)
def test_values(text, value):
    assert value_of(read(text), lambda name: NAMES.get(name) or value_of(tree.name(name))) == value


def test_text_that_parses_two_ways_has_both():
    values = [value_of(way, NAMES.get) for way in readings(tokens("1/2x", PLAIN))]
    assert values == [F(3, 2), F(1, 6)]


@pytest.mark.parametrize("function", ["ln", "exp", "sin", "cos", "sqrt"])
@given(st.fractions(F(1, 100), 100, max_denominator=1000))
def test_irrational_values_have_forty_good_digits(function, x):
    mpmath = pytest.importorskip("mpmath")
    got = value_of(read(f"{function}({x})"))
    with mpmath.workdps(70):
        right = getattr(mpmath, function)(mpmath.mpf(x.numerator) / x.denominator)
        assert abs(mpmath.mpf(got.numerator) / got.denominator - right) <= 1e-40 * max(
            1, abs(right)
        )


def grown(pairs):
    """Trees, each with its value by Python's own arithmetic."""
    two = st.tuples(pairs, pairs)
    return st.one_of(
        two.map(lambda p: (tree.total(p[0][0], p[1][0]), p[0][1] + p[1][1])),
        two.map(lambda p: (tree.total(p[0][0], tree.minus(p[1][0])), p[0][1] - p[1][1])),
        two.map(lambda p: (tree.product(p[0][0], p[1][0]), p[0][1] * p[1][1])),
        two.filter(lambda p: p[1][1]).map(
            lambda p: (tree.quotient(p[0][0], p[1][0]), p[0][1] / p[1][1])
        ),
        pairs.map(lambda p: (tree.power(p[0], 2), p[1] ** 2)),
        pairs.map(lambda p: (tree.minus(p[0]), -p[1])),
    )


leaves = st.fractions(-9, 9, max_denominator=4).map(lambda v: (tree.number(v), v))


@given(st.recursive(leaves | st.just((tree.name("x"), F(3))), grown, max_leaves=8))
def test_what_a_tree_writes_has_its_value(pair):
    formula, value = pair
    assume(len(writing.text(formula)) < 200)
    assert value_of(formula, NAMES.get) == value
    assert value_of(read(writing.text(formula)), NAMES.get) == value
    assert value_of(read(latex(formula)), NAMES.get) == value
    assert ElementTree.fromstring(f"<math>{mathml(formula)}</math>") is not None


@pytest.mark.parametrize(
    "text",
    ["9^9^9^9", "(" * 5000 + "1", "-" * 5000 + "1", "1" + "/2" * 5000, "2" + "ᵀ" * 5000, "exp(1e9)"]
    + ["1e1000·" * 200 + "1", "[1 2; 3 4]^9999", "√" * 5000 + "2", "2^" * 5000 + "2", "1e99999"],
    ids=lambda text: text[:12],
)
def test_limits(text):
    with pytest.raises(InputError, match="limit"):
        value_of(read(text))


def test_a_tree_knows_what_is_rounded():
    assert not read("2/3 + 1").is_rounded and read("2/3 + 0.67").is_rounded
    assert tree.number(F(2, 3), "≈0.67").slack == F(1, 200)
