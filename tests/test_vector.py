import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracles
from tinyols import InputError, Vector


@given(st.lists(st.tuples(st.fractions(), st.fractions()), min_size=1), st.fractions())
def test_a_vector_agrees_with_a_plain_list_of_fractions(pairs, c):
    a, b = oracles.transpose(pairs)
    u, v = Vector(a), Vector(b)
    assert (list(u), len(u), u[-1]) == (a, len(a), a[-1])
    assert (u.total(), u.bounds()) == (sum(a), (min(a), max(a)))
    assert u.dot(v) == u @ v == oracles.dot(a, b)
    for result, right in [
        (u + v, [p + q for p, q in pairs]),
        (u - v, [p - q for p, q in pairs]),
        (u.minus(c, v), [p - c * q for p, q in pairs]),
        (u.times(v), [p * q for p, q in pairs]),
        (c * u, [c * p for p in a]),
        (u / (c or 1), [p / (c or 1) for p in a]),
        (-u, [-p for p in a]),
        (u[1:], a[1:]),
        (u.joined(v), a + b),
    ]:
        assert list(result) == right
        assert result == Vector(right) and hash(result) == hash(Vector(right))


def test_a_vector_survives_repr_pickle_and_copy():
    for v in (Vector([1, "-2/3"]), Vector([7**9000, 1]) / 3**9000, Vector([])):
        assert pickle.loads(pickle.dumps(v)) == copy.deepcopy(v) == v
        assert len(repr(v)) > 1000 or eval(repr(v)) == v


def test_misuse_is_explained():
    with pytest.raises(InputError, match="2 and 3"):
        Vector([1, 2]) + Vector([1, 2, 3])
    with pytest.raises(TypeError, match="use @"):
        Vector([1]) * Vector([1])
    with pytest.raises(ZeroDivisionError):
        Vector([1]) / 0
