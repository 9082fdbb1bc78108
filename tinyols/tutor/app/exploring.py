"""The answers for the dots that can be dragged. A dot is its x and its y, as text."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ... import notation
from ...beyond import model
from ...exact import InputError
from ...figures import Scene, misses, shadow, surface
from ...figures.axes import Axis, round_step
from ...figures.canvas import NARROW, Unsuited
from ...figures.figure import side_by_side
from ...reading.data import read_data
from ...render import html
from ...vector import Vector
from ..explain import from_work, solution
from ..explain.problem import ToSolve

Dots = list[list[str]]
CURVES = {"line": (1, True), "origin": (1, False), "parabola": (2, True)}  # degree and intercept
NOTCHES = 12  # at most, across the data, on which a dot can come to rest


def dots_of(text: str) -> dict[str, Any]:
    """Those of a problem, or of pasted data; and notes on whatever is not as it was given."""
    if from_work.is_work(text):
        fit, notes = from_work.problems_in(text)[0].fit, []
    else:
        data = read_data("the pasted data", text=text)
        fit = model.fit(data.x, data.y, intercept=not data.is_design, shortest=True)
        notes = data.dropped_notes
    if not fit or not fit.powers:
        raise InputError("dots need one column of x and one of y, with a row for each")
    if len(fit.y) > misses.MOST_SQUARES:
        raise InputError(f"{len(fit.y):,} dots are too many to drag, past {misses.MOST_SQUARES}")
    x = fit.powers.index(1)
    if (fit.terms[x], fit.response) != ("x", "y"):
        notes.append(f"Here x stands for {fit.terms[x]}, and y for {fit.response}.")
    if fit.weights or fit.ridge or max(fit.powers) > 2:
        notes.append("Here there are no weights, no ridge, and no powers past x².")
    curve = "line" if fit.centred else "origin"
    return {
        "dots": [list(map(notation.as_typed, row)) for row in zip(fit.X[:, x], fit.y)],
        "curve": "parabola" if 2 in fit.powers else curve,
        "note": " ".join(notes),
    }


def _fit(dots: Dots, curve: str) -> model.Model:
    x, y = zip(*dots)
    return model.fit(x, y, *CURVES[curve], shortest=True)


def _view(values: Vector) -> list[Fraction]:
    """Where an axis starts and ends, and the round step by which a dot moves along it."""
    low, high = values.bounds()
    size = high - low or abs(low) or Fraction(4)
    if not 1e-9 < size < 1e12 or abs(low) > size * 10**9:
        raise InputError("these numbers are too large, too small or too close together to drag")
    step = round_step(size / NOTCHES)
    if values.denominator == 1 and size <= 3 * NOTCHES:  # so that each of 14 years can be reached
        step = min(step, Fraction(1))
    return [((low - size / 2) // step) * step, -((-high - size / 2) // step) * step, step]


def picture(dots: Dots, curve: str, view: list[list[str]] | None) -> dict[str, Any]:
    """The dots, the best line and its squares. The view stays as it is while a dot is dragged."""
    fit = _fit(dots, curve)
    spans = (
        [list(Vector(span)) for span in view] if view else [_view(Vector(c)) for c in zip(*dots)]
    )
    x, y = (Axis(name, span[:2], spare=0) for name, span in zip("xy", spans))
    drawn = misses.with_squares(Scene(fit, fit.theta, width=NARROW, axes=(x, y)))
    drawn.canvas.title = "One of many best fits" if fit.directions else "The best fit"
    write = notation.in_full if all(notation.is_short(v, 25) for v in fit.theta) else notation.brief
    theta = notation.equals("θ*", f"({', '.join(map(write, fit.theta))})")
    return {
        "html": side_by_side([drawn.canvas]),
        "points": drawn.points,
        "box": drawn.frame.box,
        "view": [list(map(notation.as_typed, span)) for span in spans],
        "lines": [f"{theta}, the shortest of many" if fit.directions else theta, fit.equations()[0]]
        + [notation.stated("RSS", fit.rss)],
        "shadow": side_by_side([shadow.projection(Scene(fit, width=NARROW))]),
    }


def details(dots: Dots, curve: str, method: str) -> dict[str, Any]:
    """The bowl and the working."""
    fit = _fit(dots, curve)
    try:
        bowl = side_by_side([surface.bowl(Scene(fit, width=NARROW))])
    except Unsuited as why:
        bowl = f"<p>There is no picture of the cost: {html.text(str(why))}.</p>"
    try:
        working = "".join(map(html.write, solution(replace(ToSolve.of(fit), method=method), 3)))
    except InputError as why:
        working = f"<p>This method does not suit these dots: {html.text(str(why))}.</p>"
    return {"bowl": bowl, "working": working}


ANSWERERS: dict[str, Callable[..., dict[str, Any]]] = {
    "dots": dots_of,
    "picture": picture,
    "details": details,
}
