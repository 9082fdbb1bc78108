"""The regression table, for a terminal and for a notebook."""

import textwrap
from decimal import Decimal
from html import escape

from .. import notation
from ..beyond import inference
from ..beyond.model import Model
from ..notation import count, equals, stated
from ..ols import Fit


class Summary(str):
    """The table as text. In Jupyter it shows as a table."""

    rows: list[list[str]]
    lines: list[str]

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        header = "".join(f"<th>{escape(cell)}</th>" for cell in self.rows[0])
        body = ["".join(f"<td>{escape(cell)}</td>" for cell in row) for row in self.rows[1:]]
        table = "".join(f"<tr>{row}</tr>" for row in [header, *body])
        # Jupyter would take two $ in a name for mathematics.
        attributes = 'class="tex2jax_ignore mathjax_ignore"'
        return f"<table {attributes}>{table}</table><p>{'<br>'.join(map(escape, self.lines))}</p>"


def summary(fit: Fit, exact: bool = False) -> Summary:
    """The table of a fit from `ols.fit` or `tinyols.fit`. `exact` keeps long statistics whole."""
    model = Model.of(fit)
    table = inference.table(model)
    rows, lines = _rows(model, table), _statistics(model, table, exact)
    reasons = map(sentence, table.undefined)
    text = Summary("\n".join([*notation.aligned(rows, left=1), "", *lines, *reasons]))
    text.rows, text.lines = rows, lines + table.undefined
    return text


def _rows(model: Model, table: inference.Table) -> list[list[str]]:
    write = notation.alike(model.theta, model.digits)
    rows = [["term", "estimate", "std. error", "t", "p", "95% from", "to"]]
    for term in table.terms:
        row = [notation.printable(term.name), write(term.estimate)]
        if term.standard_error is not None:
            row.append(_rounded(term.standard_error, 6))
        if term.interval and term.t is not None and term.p is not None:
            fine = min(17, max(4, 3 + term.t.adjusted()))  # enough to tell the two ends apart
            row += [_rounded(term.t, 4), _rounded(term.p, 3)]
            row += [_rounded(end, fine) for end in term.interval]
        rows.append(row)
    return [row[: len(rows[1])] for row in rows]


def _statistics(model: Model, table: inference.Table, exact: bool) -> list[str]:
    lines = [stated("weighted RSS" if model.weights else "RSS", table.rss, exact=exact)]
    if table.df and table.residual_standard_error is not None:
        error = equals("residual standard error", _rounded(table.residual_standard_error, 6))
        lines[-1] += f", {error} on {count(table.df, 'degree')} of freedom"
    if table.r_squared is not None:
        kind = "centred" if model.centred else "uncentred"
        lines.append(f"{stated('R²', table.r_squared, exact=exact)} ({kind})")
    if table.adjusted_r_squared is not None:
        lines[-1] += f", {stated('adjusted R²', table.adjusted_r_squared, exact=exact)}"
    if table.f is not None and table.f_p is not None:
        freedom = f"on {table.f_df} and {table.df:,} degrees of freedom"
        p = equals("p", _rounded(table.f_p, 3))
        lines.append(f"{stated('F', table.f, exact=exact)} {freedom}, {p}")
    return lines


def sentence(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


def _rounded(value: Decimal, digits: int) -> str:
    """An approximation. Only a 0 is known to be exact."""
    return ("≈" if value else "") + notation.decimal(value, digits)
