"""The library against SymPy and python-flint: python -m tests.benchmarks.library [SEED]

Every side starts from the same Python lists, and the answers are compared before any timing.
A ratio is the peer's time over ours, so above 1 means that tinyols is faster.
"""

import os
import random
import sys
from decimal import Decimal
from fractions import Fraction

os.environ["SYMPY_GROUND_TYPES"] = "python"

import flint  # noqa: E402
import sympy  # noqa: E402
from sympy import QQ, ZZ  # noqa: E402
from sympy.polys.matrices import DomainMatrix  # noqa: E402

from tinyols import Matrix, ols  # noqa: E402

from .timing import seconds, summary  # noqa: E402

DRAW = {
    "ints": lambda: random.randint(-99, 99),
    "text": lambda: f"{random.uniform(-99, 99):.2f}",
    "short floats": lambda: round(random.uniform(-99, 99), 2),
    "full floats": lambda: random.uniform(-99, 99),
    "fractions": lambda: Fraction(random.randint(-20, 20), random.randint(1, 12)),
}


def draw(kind, height, width):
    if kind == "Hilbert":
        return [[Fraction(1, i + j + 1) for j in range(width)] for i in range(height)]
    return [[DRAW[kind]() for _ in range(width)] for _ in range(height)]


def convert(rows, make):
    """Rows in a peer's own rationals, by the quickest exact route that we know."""
    if isinstance(rows[0][-1], str | float):
        return [[make(*Decimal(str(v)).as_integer_ratio()) for v in row] for row in rows]
    return [[make(*v.as_integer_ratio()) for v in row] for row in rows]


def plain(rows):
    return sympy.Matrix(convert(rows, sympy.Rational))


def over_qq(rows):
    return DomainMatrix(convert(rows, QQ.dtype), (len(rows), len(rows[0])), QQ)


def over_zz(rows):
    """The matrix with its denominators cleared, and the factor that cleared them."""
    if type(rows[0][-1]) is int:
        return DomainMatrix(rows, (len(rows), len(rows[0])), ZZ), 1
    factor, matrix = over_qq(rows).clear_denoms(convert=True)
    return matrix, int(factor.element)


def in_flint(rows):
    if type(rows[0][-1]) is int:
        return flint.fmpz_mat(rows)
    return flint.fmpq_mat(convert(rows, flint.fmpq))


def fractions(rows):
    return [[Fraction(int(v.numerator), int(v.denominator)) for v in row] for row in rows]


def fit_routes(x, y):
    """Each route, with how to turn its result into rows of rationals (which is not timed)."""

    def normal(make, transpose, solve):
        X, Y = make([[1, *row] for row in x]), make([[v] for v in y])
        Xt = transpose(X)
        return solve(Xt * X, Xt * Y)

    def cleared():
        (X, a), (Y, b) = over_zz([[1, *row] for row in x]), over_zz([[v] for v in y])
        Xt = X.transpose()
        return (*(Xt * X).solve_den(Xt * Y), Fraction(a, b))

    def transpose(A):
        return A.transpose()

    return {
        "ours": (lambda: ols.fit(x, y).theta, lambda r: [[v] for v in r]),
        "Matrix": (lambda: normal(plain, transpose, sympy.Matrix.LUsolve), sympy.Matrix.tolist),
        "QQ": (lambda: normal(over_qq, transpose, DomainMatrix.lu_solve), DomainMatrix.to_list),
        "ZZ": (cleared, lambda r: [[v * r[2] / r[1]] for (v,) in r[0].to_list()]),
        "flint": (
            lambda: normal(in_flint, transpose, lambda A, b: A.solve(b)),
            lambda r: r.tolist(),
        ),
    }


def matrix_routes(work, a, b):
    def scaled(matrix, factor):
        return [[v * factor for v in row] for row in matrix.to_list()]

    p, q = over_zz(a)[1], over_zz(b)[1]
    if work == "inverse":
        return {
            "ours": (lambda: Matrix(a).inverse(), list),
            "Matrix": (lambda: plain(a).inv(), sympy.Matrix.tolist),
            "QQ": (lambda: over_qq(a).inv(), DomainMatrix.to_list),
            "ZZ": (lambda: over_zz(a)[0].inv_den(), lambda r: scaled(r[0], Fraction(p, r[1]))),
            "flint": (lambda: in_flint(a).inv(), lambda r: r.tolist()),
        }
    if work == "determinant":
        return {
            "ours": (lambda: Matrix(a).determinant(), lambda r: [[r]]),
            "Matrix": (lambda: plain(a).det(), lambda r: [[r]]),
            "QQ": (lambda: over_qq(a).det(), lambda r: [[r]]),
            "ZZ": (lambda: over_zz(a)[0].det(), lambda r: [[Fraction(r, p ** len(a))]]),
            "flint": (lambda: in_flint(a).det(), lambda r: [[r]]),
        }
    return {
        "ours": (lambda: Matrix(a) @ Matrix(b), list),
        "Matrix": (lambda: plain(a) * plain(b), sympy.Matrix.tolist),
        "QQ": (lambda: over_qq(a) * over_qq(b), DomainMatrix.to_list),
        "ZZ": (lambda: over_zz(a)[0] * over_zz(b)[0], lambda r: scaled(r, Fraction(1, p * q))),
        "flint": (lambda: in_flint(a) * in_flint(b), lambda r: r.tolist()),
    }


def race(label, routes, cells):
    if cells > 1000:  # SymPy's Matrix is far behind its other routes here, and takes minutes
        del routes["Matrix"]
    answers = [fractions(read(run())) for run, read in routes.values()]
    assert all(answer == answers[0] for answer in answers), label
    times = {name: seconds(run) for name, (run, _) in routes.items()}
    ours, in_c = times.pop("ours"), times.pop("flint")
    best = min(times, key=times.get)
    ratios = times[best] / ours, in_c / ours, times.get("Matrix", 0) / ours
    print(
        f"{label:32}{ours * 1e3:10.3f} ms  SymPy {ratios[0]:5.2f}× ({best})  flint {ratios[1]:.2f}×"
    )
    return ratios


def report(name, results):
    for peer, ratios in zip(["SymPy", "python-flint", "sympy.Matrix"], zip(*results)):
        summary(f"{name} against {peer}", list(filter(None, ratios)))


def fits():
    for m, n in [(3, 1), (25, 1), (200, 3), (2000, 10), (20000, 1), (20000, 5), (500, 25)]:
        for kind in ["ints", "text", "short floats", "full floats"]:
            x, y = draw(kind, m, n), draw(kind, 1, m)[0]
            yield race(f"fit {m}×{n} {kind}", fit_routes(x, y), m * n)


def matrices():
    for work in ["inverse", "determinant", "product"]:
        for n in [3, 6, 12, 40]:
            for kind in ["ints", "fractions", "Hilbert"]:
                routes = matrix_routes(work, draw(kind, n, n), draw(kind, n, n))
                yield race(f"{work} {n}×{n} {kind}", routes, n * n)


if __name__ == "__main__":
    random.seed(sys.argv[1] if sys.argv[1:] else "tinyols")
    report("fits", list(fits()))
    report("matrices", list(matrices()))
