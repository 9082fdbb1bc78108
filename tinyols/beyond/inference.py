"""How sure can we be of θ?

The misses estimate the noise: s² = RSS / df, where df, the degrees of freedom, is the rows
less the terms. Entry j of θ then has the variance s²·(XᵀX)⁻¹ⱼⱼ, whose root is its standard
error. t counts how many standard errors it lies from 0, and p is the chance of a t that large
if it were really 0. F asks the same of all the slopes together.
"""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ..formula.irrational import root
from ..ols import Fit
from .approximate import critical_t, f_tail, reported
from .model import Model


@dataclass(frozen=True)
class Term:
    """One line of the table. What is exact is a Fraction, and what is undefined is None."""

    name: str
    estimate: Fraction
    variance: Fraction | None = None
    standard_error: Decimal | None = None
    t: Decimal | None = None
    p: Decimal | None = None
    interval: tuple[Decimal, Decimal] | None = None  # 95%


@dataclass(frozen=True)
class Table:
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


def table(fit: Fit) -> Table:
    """The regression table of a fit from `ols.fit` or `model.fit`.

    >>> from tinyols import ols
    >>> slope = table(ols.fit([1, 2, 3], [2, 4, 5])).terms[1]
    >>> print(slope.variance, round(slope.t, 3), round(slope.p, 3))
    1/12 5.196 0.121
    """
    fit = Model.of(fit)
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
    df, slopes = len(fit.y) - rank, rank - fit.centred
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
        reach = critical_t(df)
        terms = [_tested(term, noise * inverse[j, j], df, reach) for j, term in enumerate(terms)]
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
    error = reported(root(noise))
    return Table(terms, rss, r_squared, undefined, df, error, adjusted, f, slopes, f_p)


def _tested(term: Term, variance: Fraction, df: int, reach: Fraction) -> Term:
    name, estimate, error = term.name, term.estimate, root(variance)
    if not variance:
        return Term(name, estimate, variance, Decimal(0))
    t, p = reported(estimate / error), reported(f_tail(estimate**2 / variance, 1, df))
    interval = reported(estimate - reach * error), reported(estimate + reach * error)
    return Term(name, estimate, variance, reported(error), t, p, interval)
