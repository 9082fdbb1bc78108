"""tinyols fit: the equation first, and then the regression table."""

import textwrap
from argparse import Namespace
from decimal import Decimal
from fractions import Fraction

from .. import notation
from ..beyond import inference
from ..beyond.model import Model
from ..exact import InputError
from ..notation import count, equals
from ..reading import typed
from ..reading.data import Data
from ..vector import Vector
from .modelling import load, notes
from .output import Result, as_json

Predictions = list[tuple[Vector, Fraction]]


def run(options: Namespace) -> Result:
    fit, data = load(options, shortest=options.min_norm)
    predictions = [_prediction(fit, text) for text in options.predict]
    options.progress("working out the table")
    table = inference.table(fit)
    if options.format == "json":
        return Result(_json(fit, data, table, predictions))
    return Result(_text(fit, data, table, predictions, options))


def _prediction(fit: Model, text: str) -> tuple[Vector, Fraction]:
    try:
        point = Vector(entry for row in typed.read_matrix(text) for entry in row)
        return point, fit.predict(point)
    except InputError as error:
        raise InputError(f"--predict {notation.quoted(text)}: {error}") from None


def _json(fit: Model, data: Data, table: inference.Table, predictions: Predictions) -> str:
    return as_json(
        {
            "terms": fit.terms,
            "theta": fit.theta,
            "response": fit.response,
            "directions": fit.directions,
            "rss": table.rss,
            "cost": table.rss / (2 * len(fit.y)),
            "r_squared": table.r_squared,
            "r_squared_centred": fit.centred,
            "adjusted_r_squared": table.adjusted_r_squared,
            "rows_used": len(fit.y),
            "dropped_lines": list(data.dropped),
            "df": table.df,
            "residual_standard_error": table.residual_standard_error,
            "variances": [term.variance for term in table.terms],
            "standard_errors": [term.standard_error for term in table.terms],
            "t_values": [term.t for term in table.terms],
            "p_values": [term.p for term in table.terms],
            "confidence_intervals": [term.interval for term in table.terms],
            "f": table.f,
            "f_p_value": table.f_p,
            "predictions": [{"x": x, "y": y} for x, y in predictions],
            "notes": notes(data) + table.undefined,
        }
    )


def _text(
    fit: Model, data: Data, table: inference.Table, predictions: Predictions, options: Namespace
) -> str:
    digits = fit.digits()

    def show(value: Fraction, digits: int = 7) -> str:
        return notation.whole(value) if options.exact else notation.brief(value, digits)

    def state(name: str, value: Fraction, digits: int = 7) -> str:
        """A value, and beside an awkward fraction its decimal."""
        text = equals(name, show(value, digits))
        return (
            equals(text, _rounded(value, digits))
            if "/" in text[len(name) :] and value.denominator > 99
            else text
        )

    lines = [
        notation.plain(notation.equation(fit.theta, fit.terms, None if options.exact else digits))
    ]
    lines += [state(f"ŷ({', '.join(map(_typed, x))})", y, digits) for x, y in predictions]
    lines += ["", *_wrapped([_model(fit, data), *notes(data)]), ""]

    rows = [["term", "estimate", "std. error", "t", "p", "95% from", "to"]]
    for term in table.terms:
        row = [term.name, notation.brief(term.estimate, digits)]
        if term.standard_error is not None:
            row.append(_rounded(term.standard_error, 6))
        if term.interval and term.standard_error and term.t is not None and term.p is not None:
            # An interval needs enough digits to tell its two ends apart.
            fine = min(17, max(4, 3 + term.t.adjusted()))
            row += [
                _rounded(term.t, 4),
                _rounded(term.p, 3),
                *(_rounded(e, fine) for e in term.interval),
            ]
        rows.append(row)
    lines += [*notation.aligned([row[: len(rows[1])] for row in rows], left=1), ""]

    spread = [state("weighted RSS" if fit.weights else "RSS", table.rss)]
    if table.residual_standard_error is not None:
        error = equals("residual standard error", _rounded(table.residual_standard_error, 6))
        spread.append(f"{error} on {count(table.df or 0, 'degree')} of freedom")
    lines.append(", ".join(spread))
    if table.r_squared is not None:
        shares = [f"{state('R²', table.r_squared)} ({'centred' if fit.centred else 'uncentred'})"]
        if table.adjusted_r_squared is not None:
            shares.append(state("adjusted R²", table.adjusted_r_squared))
        lines.append(", ".join(shares))
    if table.f is not None and table.f_p is not None:
        p = equals("p", _rounded(table.f_p, 3))
        lines.append(
            f"{state('F', table.f)} on {table.f_df} and {table.df:,} degrees of freedom, {p}"
        )
    if fit.directions:
        reasons = notation.dependencies(fit.directions, fit.terms).values()
        lines += _wrapped([f"No single θ is best: {'; '.join(reasons)}."])
    return "\n".join(lines + _wrapped(table.undefined))


def _model(fit: Model, data: Data) -> str:
    features = ", ".join(name for name in data.x if name != notation.INTERCEPT) or "ones alone"
    words = [f"Model: {fit.response} on {features}"]
    words += [f"degree {fit.degree}"] * (fit.degree > 1)
    words.append(
        "X as given" if data.is_design else "with an intercept" if fit.intercept else "no intercept"
    )
    words += ["weighted"] * (fit.weights is not None)
    words += [equals("ridge with λ", notation.brief(fit.ridge))] if fit.ridge is not None else []
    return f"{', '.join(words)}. {count(len(fit.y), 'row')} used."


def _rounded(value: Fraction | Decimal, digits: int) -> str:
    """A decimal, with ≈ unless it is known to be exact. Of the Decimals, only 0 is."""
    exact = not value or (
        isinstance(value, Fraction) and notation.significant(value, digits) == value
    )
    return "≈" * (not exact) + notation.decimal(value, digits)


def _typed(value: Fraction) -> str:
    """A number much as the user typed it."""
    return (
        notation.decimal(value, 20)
        if notation.significant(value, 20) == value
        else notation.whole(value)
    )


def _wrapped(sentences: list[str]) -> list[str]:
    return [textwrap.fill(sentence, 100, break_on_hyphens=False) for sentence in sentences]
