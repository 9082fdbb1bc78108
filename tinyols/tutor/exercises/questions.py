"""What each method asks of each kind of problem, and which numbers suit it."""

from collections.abc import Callable
from typing import NamedTuple

from ...vector import Vector
from .backwards import Problem

KINDS = "line", "origin", "parabola", "plane", "trough", "inverse", "determinant"
MATRICES = "inverse", "determinant"
SUITED = {
    "normal": KINDS,
    "sums": ("line", "origin"),
    "projection": ("line", "origin", "parabola", "plane", "trough"),
    "inference": ("line", "parabola", "plane"),
    "descent": ("line", "origin", "parabola", "plane"),
}


class Part(NamedTuple):
    """One part of a question. Its formulas stand between $ signs, in the names of the table."""

    words: str
    blanks: dict[str, str]  # each quantity that it asks for, with its name in a work file
    room: int = 4  # lines to work in, on paper


_PRODUCTS = Part("Find $XtX$ and $Xty$.", {"XtX": "XtX", "Xty": "Xty"}, 5)
_DET = Part("Find the determinant of $XtX$.", {"det_XtX": "det"}, 2)
_INVERSE = Part("Find $inverse_XtX$.", {"inverse_XtX": "inverse"})
_THETA = Part("Find the best $θ_any$.", {"θ": "theta"})
_FITTED = Part(
    "Find the predictions $ŷ$, and the residuals $e = ŷ − y$.", {"ŷ": "fitted", "e": "residuals"}
)
_RSS = Part("Find $RSS$, the sum of the squared residuals.", {"RSS": "rss"}, 2)

_LINE = Part(
    "Find the slope $slope$ and the intercept $intercept$.",
    {"slope": "slope", "intercept": "intercept"},
)
_RESIDUALS = Part("Find the residuals, $y − ŷ$.", {"e": "residuals"}, 3)
_SUMS = [
    Part(
        "Make a table, and find $Σx$, $Σy$, $Σx²$ and $Σxy$.",
        {s: s for s in "Σx Σy Σx² Σxy".split()},
        7,
    ),
    Part("Find the means, $x̄$ and $ȳ$.", {"x̄": "x̄", "ȳ": "ȳ"}, 2),
    Part("Find $Sxx$ and $Sxy$.", {"Sxx": "Sxx", "Sxy": "Sxy"}, 3),
    _LINE._replace(room=3),
    Part("Find $Syy$, and the correlation $r$.", {"Syy": "Syy", "r": "r"}, 3),
    _RESIDUALS,
]
_SUMS_AT_THE_ORIGIN = [
    Part("Make a table, and find $Σx²$ and $Σxy$.", {"Σx²": "Σx²", "Σxy": "Σxy"}, 7),
    Part("Find the slope, $slope$.", {"slope": "slope"}, 2),
    _RESIDUALS,
]
_PROJECTION = [
    Part("Find $XtX$ and $Xty$.", {"XtX": "AᵀA", "Xty": "Aᵀb"}, 5),
    Part("Solve $XtX θ = Xty$.", {"θ": "x̂"}, 6),
    Part("Find the projection $ŷ = X θ$, and the error $e = y − ŷ$.", {"ŷ": "p", "e": "e"}, 5),
    Part("Find $distance$, the length of the error.", {"distance": "‖e‖"}, 2),
]
_ANOVA = [
    Part(
        "Find the total, regression and error sums of squares: $TSS$, $ESS$ and $RSS$.",
        {"TSS": "SST", "ESS": "SSR", "RSS": "SSE"},
    ),
    Part("Estimate the variance of the noise, $s²$.", {"s²": "s²"}, 2),
]
_T = Part(
    "Find the slope's standard error, and its $t$.",
    {"se_slope": "se(slope)", "t_slope": "t(slope)"},
    3,
)
_ERRORS = Part("Find the standard error of each entry of $θ$.", {"errors": "standard errors"})
_F = Part("Find $F$ and $R²$.", {"F": "F", "R²": "R²"}, 3)
_DESCENT = [
    Part("Find $J$ and $∇J$ at the start.", {"J@1": "J(θ⁽⁰⁾)", "∇J@1": "∇J(θ⁽⁰⁾)"}, 6),
    Part("Take one step.", {"θ@2": "θ⁽¹⁾"}, 2),
    Part("Find $J$ and $∇J$ there.", {"J@2": "J(θ⁽¹⁾)", "∇J@2": "∇J(θ⁽¹⁾)"}, 7),
    Part("Take a second step.", {"θ@3": "θ⁽²⁾"}, 2),
]


def parts(method: str, kind: str) -> list[Part]:
    match method, kind:
        case "normal", "inverse":
            return [Part("Find the inverse of $X$.", {"inverse_X": "inverse"}, 12)]
        case "normal", "determinant":
            return [Part("Find the determinant of $X$.", {"det_X": "det"}, 8)]
        case "normal", "origin":
            return [_PRODUCTS, _THETA, _FITTED, _RSS]
        case "normal", "trough":
            return [
                _PRODUCTS,
                _DET,
                _THETA._replace(words="Many $θ_any$ are best. Find one.", room=8),
                _FITTED,
                _RSS,
            ]
        case "normal", _:
            inverse = _INVERSE if kind == "line" else _INVERSE._replace(room=10)
            return [_PRODUCTS, _DET, inverse, _THETA, _FITTED, _RSS]
        case "sums", _:
            return _SUMS if kind == "line" else _SUMS_AT_THE_ORIGIN
        case "projection", _:
            return _PROJECTION
        case "inference", "line":
            return [_LINE._replace(room=9), *_ANOVA, _T, _F]
        case "inference", _:
            return [_THETA._replace(room=12), *_ANOVA, _ERRORS, _F]
        case "descent", _:
            return _DESCENT
    raise NotImplementedError(f"the method {method} has no questions")


def _has_whole_means(problem: Problem, y: Vector) -> bool:
    """Only a line with an intercept is worked from its means."""
    is_line = problem.intercept and problem.X.width == 2
    return not is_line or all(column.total() % len(y) == 0 for column in (problem.X[:, 1], y))


def _has_a_short_root(problem: Problem, y: Vector) -> bool:
    return problem.rss <= 8 * len(y)


def _has_a_whole_variance(problem: Problem, y: Vector) -> bool:
    return problem.rss % (len(y) - problem.X.width) == 0 and _has_whole_means(problem, y)


def _has_a_short_first_step(problem: Problem, y: Vector) -> bool:
    """The first gradient is −Xᵀy / m. No entry is 0, and the first is whole."""
    sums = problem.X.T @ y
    return all(sums) and sums[0] % len(y) == 0


NICE: dict[str, Callable[[Problem, Vector], bool]] = {
    "sums": _has_whole_means,
    "projection": _has_a_short_root,
    "inference": _has_a_whole_variance,
    "descent": _has_a_short_first_step,
}
