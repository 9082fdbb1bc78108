"""The regression table as text."""

import textwrap
from decimal import Decimal
from fractions import Fraction

from .. import notation
from ..beyond import inference
from ..notation import count, equals
from ..ols import Fit


def summary(fit: Fit, exact: bool = False) -> str:
    """The table of a fit from `ols.fit` or `model.fit`. `exact` keeps long statistics whole."""
    table, digits = inference.table(fit), fit.digits
    rows = [["term", "estimate", "std. error", "t", "p", "95% from", "to"]]
    for term in table.terms:
        row = [notation.printable(term.name), notation.brief(term.estimate, digits)]
        if term.standard_error is not None:
            row.append(_rounded(term.standard_error, 6))
        if term.interval and term.t is not None and term.p is not None:
            fine = min(17, max(4, 3 + term.t.adjusted()))  # enough to tell the two ends apart
            row += [_rounded(term.t, 4), _rounded(term.p, 3)]
            row += [_rounded(end, fine) for end in term.interval]
        rows.append(row)
    lines = [*notation.aligned([row[: len(rows[1])] for row in rows], left=1), ""]

    lines.append(
        stated("weighted RSS" if getattr(fit, "weights", None) else "RSS", table.rss, exact)
    )
    if table.df and table.residual_standard_error is not None:
        error = equals("residual standard error", _rounded(table.residual_standard_error, 6))
        lines[-1] += f", {error} on {count(table.df, 'degree')} of freedom"
    if table.r_squared is not None:
        kind = "centred" if fit.centred else "uncentred"
        lines.append(f"{stated('R²', table.r_squared, exact)} ({kind})")
    if table.adjusted_r_squared is not None:
        lines[-1] += f", {stated('adjusted R²', table.adjusted_r_squared, exact)}"
    if table.f is not None and table.f_p is not None:
        freedom = f"on {table.f_df} and {table.df:,} degrees of freedom"
        lines.append(
            f"{stated('F', table.f, exact)} {freedom}, {equals('p', _rounded(table.f_p, 3))}"
        )
    return "\n".join(lines + list(map(sentence, table.undefined)))


def stated(name: str, value: Fraction, exact: bool, digits: int = 7) -> str:
    """A named value, and beside an awkward fraction its decimal."""
    shown = notation.whole(value) if exact else notation.brief(value, digits)
    if "/" in shown and value.denominator > 99:
        return equals(f"{name} = {shown}", notation.rounded(value, digits))
    return equals(name, shown)


def sentence(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


def _rounded(value: Decimal, digits: int) -> str:
    """An approximation. Only a 0 is known to be exact."""
    return ("≈" if value else "") + notation.decimal(value, digits)
