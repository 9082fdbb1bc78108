"""How sure can we be of θ?

The misses estimate the noise: s² = RSS / df, where df, the degrees of freedom, is the rows
less the terms. Entry j of θ then has the variance s²·(XᵀX)⁻¹ⱼⱼ, whose root is its standard
error. t counts how many standard errors it lies from 0, and p is the chance of a t that large
if it were really 0. F asks the same of all the slopes together.

At a new row x, ŷ has the variance s²·xᵀ(XᵀX)⁻¹x. A new y there has s² more, its own noise.
"""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from ..exact import InputError
from ..exact.values import Number, exact
from ..formula.irrational import root
from ..ols import Fit, design_matrix
from .approximate import critical_t, f_tail, reported
from .model import Model

Interval = tuple[Decimal, Decimal]
LEVEL = Fraction(95, 100)


class Term(NamedTuple):
    """One line of the table. What is exact is a Fraction, and what is undefined is None."""

    name: str
    estimate: Fraction
    variance: Fraction | None = None
    standard_error: Decimal | None = None
    t: Decimal | None = None
    p: Decimal | None = None
    interval: Interval | None = None


class Table(NamedTuple):
    """The regression table. `undefined` gives the reason for everything in it that is None."""

    terms: list[Term]
    rss: Fraction
    r_squared: Fraction | None
    undefined: list[str]
    df: int | None = None
    residual_standard_error: Decimal | None = None
    adjusted_r_squared: Fraction | None = None
    f: Fraction | None = None
    f_df: int | None = None
    f_p: Decimal | None = None


class Prediction(NamedTuple):
    """ŷ at a point. The intervals are None where the table has no standard errors."""

    y: Fraction
    confidence_interval: Interval | None = None  # for the mean of y there
    prediction_interval: Interval | None = None  # for one new y, of weight 1


def prediction(fit: Fit, point: Any, level: Number = LEVEL) -> Prediction:
    """ŷ at one point, and how sure it is.

    >>> from tinyols import ols
    >>> low, high = prediction(ols.fit([1, 2, 3], [2, 4, 5]), 2).confidence_interval
    >>> print(round(low, 3), round(high, 3))
    0.672 6.662
    """
    fit, level = Model.of(fit), checked_level(level)
    x = design_matrix(fit.form.point(point), fit.form.degree, fit.form.intercept)[0]
    y, df = x.dot(fit.theta), len(fit.y) - len(fit.terms)
    if fit.inverse is None or fit.ridge is not None or df == 0:
        return Prediction(y)
    noise, t_critical = fit.rss / df, critical_t(df, level)
    variance = noise * x.dot(fit.inverse @ x)
    return Prediction(
        y, _interval(y, variance, t_critical), _interval(y, variance + noise, t_critical)
    )


def checked_level(level: Number) -> Fraction:
    """A level of confidence, such as 0.95 or "95%"."""
    with suppress(InputError):
        value = exact(str(level)[:-1]) / 100 if str(level).endswith("%") else exact(level)
        if Fraction(1, 1000) <= value <= 1 - Fraction(1, 10**9):
            return value
    raise InputError("the level is a share from 0.001 to 0.999999999, such as 0.95 or 95%")


def table(fit: Fit, level: Number = LEVEL) -> Table:
    """The regression table of a fit from `ols.fit` or `model.fit`.

    >>> from tinyols import ols
    >>> slope = table(ols.fit([1, 2, 3], [2, 4, 5])).terms[1]
    >>> print(slope.variance, round(slope.t, 3), round(slope.p, 3))
    1/12 5.196 0.121
    """
    fit, level = Model.of(fit), checked_level(level)
    terms = [Term(name, estimate) for name, estimate in zip(fit.terms, fit.theta)]
    rss, r_squared = fit.rss, fit.r_squared
    undefined = []
    if r_squared is None:
        undefined.append("y is constant, so there is nothing to explain: R² and F are undefined.")
    if fit.ridge is not None:
        undefined.append(
            "Ridge trades bias for variance, so it has no standard errors or p-values."
        )
        return Table(terms, rss, r_squared, undefined)

    rank = len(terms) - len(fit.directions)
    df = len(fit.y) - rank
    slopes = rank - 1 if fit.centred else rank
    if rank < len(terms):
        undefined.append(
            "The data cannot tell the terms apart, and this θ is just the shortest of the best, "
            "so standard errors, t and p are undefined."
        )
    if df == 0:
        undefined.append(
            "There are no more rows than terms, so none is left over to measure the noise: "
            "standard errors, t, p, adjusted R² and F are undefined."
        )
        return Table(terms, rss, r_squared, undefined, df)

    noise = rss / df
    if inverse := fit.inverse:
        t_critical = critical_t(df, level)
        terms = [
            _tested(term, noise * inverse[j, j], df, t_critical) for j, term in enumerate(terms)
        ]
    adjusted = f = f_p = None
    if r_squared is not None:
        adjusted = 1 - (1 - r_squared) * (df + slopes) / df
        if slopes and noise:
            f = r_squared / slopes / ((1 - r_squared) / df)
            f_p = reported(f_tail(f, slopes, df))
    if not noise:
        undefined.append("The fit is perfect, so the noise is 0: t, p and F have no finite value.")
    elif not slopes:
        undefined.append("There is no slope to test, so F is undefined.")
    found = Table(terms, rss, r_squared, undefined, df, reported(root(noise)), adjusted)
    return found._replace(f=f, f_df=slopes, f_p=f_p)


def _tested(term: Term, variance: Fraction, df: int, t_critical: Fraction) -> Term:
    name, estimate, error = term.name, term.estimate, root(variance)
    if not variance:
        return Term(name, estimate, variance, Decimal(0))
    t, p = reported(estimate / error), reported(f_tail(estimate**2 / variance, 1, df))
    return Term(
        name, estimate, variance, reported(error), t, p, _interval(estimate, variance, t_critical)
    )


def _interval(middle: Fraction, variance: Fraction, t_critical: Fraction) -> Interval:
    margin = t_critical * root(variance)
    return reported(middle - margin), reported(middle + margin)
