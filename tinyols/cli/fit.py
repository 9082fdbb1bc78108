"""tinyols fit: the equation first, and then the regression table."""

from argparse import Namespace
from fractions import Fraction

from .. import notation
from ..beyond import inference
from ..beyond.model import Model
from ..exact import InputError
from ..notation import count
from ..reading.data import Data
from ..reading.point import read_point
from ..render.regression import sentence, summary
from ..vector import Vector
from .modelling import load, notes
from .output import Result, as_json

Predictions = list[tuple[Vector, Fraction]]


def run(options: Namespace) -> Result:
    fit, data = load(options, shortest=options.min_norm)
    predictions = [_prediction(fit, text) for text in options.predict]
    options.progress("working out the table")
    if options.format == "json":
        return Result(_json(fit, data, predictions))
    lines = [str(fit)]
    if options.exact:
        lines = [notation.equation(fit.theta, fit.terms, notation.whole)]
    for x, y in predictions:
        name = f"ŷ({', '.join(map(_typed, x))})"
        lines.append(notation.stated(name, y, fit.digits, options.exact))
    about = [_model(fit, data), *notes(data)]
    if reasons := notation.dependencies(fit.directions, fit.terms):
        about.append(f"No single θ is best: {'; '.join(reasons.values())}.")
    return Result("\n".join([*lines, "", *map(sentence, about), "", summary(fit, options.exact)]))


def _prediction(fit: Model, text: str) -> tuple[Vector, Fraction]:
    try:
        point = fit.form.point(read_point(text, fit.terms))
        return Vector(column[0] for column in point.columns), fit.predictions(point)[0]
    except InputError as error:
        raise InputError(f"--predict {notation.quoted(text)}: {error}") from None


def _json(fit: Model, data: Data, predictions: Predictions) -> str:
    table = inference.table(fit)
    return as_json(
        {
            "terms": fit.terms,
            "theta": fit.theta,
            "response": fit.response,
            "directions": fit.directions,
            "rss": table.rss,
            "cost": fit.cost,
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


def _model(fit: Model, data: Data) -> str:
    features = ", ".join(name for name in data.x if name != notation.INTERCEPT) or "ones alone"
    words = [f"Model: {fit.response} on {features}"]
    if fit.form.degree > 1:
        words.append(f"degree {fit.form.degree}")
    if data.is_design:
        words.append("X as given")
    else:
        words.append("with an intercept" if fit.form.intercept else "no intercept")
    if fit.weights is not None:
        words.append("weighted")
    if fit.ridge is not None:
        words.append(notation.stated("ridge with λ", fit.ridge))
    return f"{', '.join(words)}. {count(len(fit.y), 'row')} used."


def _typed(value: Fraction) -> str:
    """A number much as the user typed it."""
    text = notation.rounded(value, 20)
    return notation.whole(value) if "≈" in text else text
