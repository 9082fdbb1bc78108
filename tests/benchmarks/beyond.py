"""QR, the pseudoinverse, ridge, weights and descent: python -m tests.benchmarks.beyond"""

import random
from fractions import Fraction

from tinyols import Matrix, ols
from tinyols.beyond.descent import descend
from tinyols.beyond.pseudoinverse import pseudoinverse
from tinyols.beyond.qr import qr
from tinyols.beyond.ridge import ridge
from tinyols.beyond.weights import weighted

from .library import draw, fractions, plain
from .timing import seconds


def against_sympy(shape):
    a = draw("ints", *shape)
    assert fractions(plain(a).pinv().tolist()) == fractions(pseudoinverse(Matrix(a)))
    (Q, _), (their_Q, _) = qr(Matrix(a)), plain(a).QRdecomposition()
    # SymPy's columns have length 1, so it is the squares of the entries that can be compared.
    squares = [[entry**2 / q.dot(q) for entry in q] for q in Q.columns]
    assert squares == fractions(their_Q.T.applyfunc(lambda entry: entry**2).tolist())
    pinv = seconds(lambda: plain(a).pinv()) / seconds(lambda: pseudoinverse(Matrix(a)))
    factored = seconds(lambda: plain(a).QRdecomposition()) / seconds(lambda: qr(Matrix(a)))
    print(f"{shape[0]}×{shape[1]}: pinv {pinv:.1f}× SymPy, QR {factored:.1f}× SymPy")


def against_plain(m, n):
    x, (y,) = draw("text", m, n), draw("text", 1, m)
    w = [f"{random.uniform(0.1, 9):.2f}" for _ in range(m)]
    base = seconds(lambda: ols.fit(x, y))
    ridged = seconds(lambda: ridge(ols.design_matrix(x), y, Fraction(1, 2))) / base
    weighed = seconds(lambda: weighted(ols.design_matrix(x), y, w)) / base
    print(f"{m}×{n}: ridge costs {ridged:.2f}× a plain fit, weights {weighed:.2f}×")


if __name__ == "__main__":
    random.seed("tinyols")
    for shape in [(3, 2), (4, 4), (20, 10)]:
        against_sympy(shape)
    for m, n in [(25, 1), (2000, 5), (20000, 10), (500, 25)]:
        against_plain(m, n)
    X = ols.design_matrix([1, 2, 3, 4])
    print(f"10,000 steps of descent: {seconds(lambda: descend(X, [5, 2, 3, 1], 10_000)):.2f} s")
