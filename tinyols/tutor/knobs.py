"""The part of the page that can be touched: a knob for each θ, and the pictures that follow them.

All that moves is a straight-line function of how far each knob is from its best setting, or, for
the cost, a quadratic one. Python works out those functions, and the script only evaluates them.
"""

import json
from contextlib import suppress
from fractions import Fraction
from html import escape
from math import ceil, floor
from typing import Any

from .. import notation
from ..beyond.model import Model
from ..exact import InputError
from ..figures import Figure
from ..figures.axes import round_step
from ..figures.canvas import GOLD, PINK
from ..figures.contours import bottom_label, contours, parabola
from ..figures.dots import squares_plot
from ..figures.landscape import Landscape, usual_rise
from ..matrix import Matrix
from ..render import html
from ..vector import Vector


def knobs(fit: Model, start: Vector) -> str:
    """The HTML of the knobs, set to `start`; or "" for a model that they do not suit."""
    with suppress(InputError, OverflowError):
        if len(fit.terms) <= 2 and fit.form.degree == 1:
            return _knobs(fit, start)
    return ""


def _knobs(fit: Model, start: Vector) -> str:
    bowl, lowest = fit.bowl, fit.bowl.cost(fit.theta)
    rise = max(usual_rise(fit), 2 * (bowl.cost(start) - lowest))
    if len(fit.terms) == 1:
        (canvas, frame), to_knobs = parabola(fit, rise), Matrix.identity(1)
        axes = [frame.x]
    else:
        land = Landscape(fit, rise=rise)
        (canvas, frame), to_knobs = contours("The cost, seen from above", land), land.to_floor
        canvas.label(frame.at_shares(0.5, 0.5), bottom_label(land), GOLD)
        axes = [frame.x, frame.y]
    best, now, to_theta = to_knobs @ fit.theta, to_knobs @ start, to_knobs.inverse()
    with canvas.cropped():
        here = frame.at(now[0], now[1] if len(axes) == 2 else bowl.cost(start))
        canvas.dot(here, PINK, 7, class_="here", stroke_width=2)
    canvas.notes.append(
        "The pink dot is the θ that drew the line." if fit.powers else "The pink dot is θ."
    )

    spans = [axis.high - axis.low for axis in axes]
    if (
        any(abs(b) > span * 10**10 or not 1e-100 < span < 1e100 for b, span in zip(best, spans))
        or not 1e-200 < rise < 1e200
    ):
        raise OverflowError  # the script's floats could not follow such numbers
    left, top, right, bottom = frame.box
    write = notation.alike(fit.theta, fit.digits)
    data: dict[str, Any] = {
        "best": best,
        "start": now,
        "theta": fit.theta,
        "toTheta": to_theta,
        "lowest": lowest,
        "curvature": to_theta.T @ bowl.A @ to_theta,
        "symbols": fit.symbols,
        "bestText": [notation.equals(s, write(v)) for s, v in zip(fit.symbols, fit.theta)],
        "lowestText": notation.equals("J", notation.brief(lowest)),
        "here": frame.at(best[0], best[1] if len(axes) == 2 else lowest),
        "pixels": [
            (right - left) / float(spans[0]),
            (top - bottom) / float(frame.y.high - frame.y.low),
        ],
    }
    panels = [canvas]
    if fit.powers:
        dots = squares_plot(fit)
        dots.canvas.notes.pop()  # it gives the cost, which the readout now does
        plot, panels = dots.frame, [dots.canvas, canvas]
        scale = Fraction(plot.box[1] - plot.box[3]) / (plot.y.high - plot.y.low)

        def moving(x: Fraction) -> dict[str, Any]:
            """Where the best line is at x, and how far it moves there for a turn of each knob."""
            at = plot.at(x, dots.height(fit.theta, x))
            return {"at": at, "per": [scale * dots.height(turn, x) for turn in to_theta.columns]}

        data["ends"] = [moving(x) for x, _ in dots.curve]
        data["feet"] = [moving(x) | {"dot": plot.at(x, y)[1]} for x, y in zip(dots.xs, dots.ys)]
        data |= {"scale": scale, "middle": (plot.box[0] + plot.box[2]) / 2}

    sliders = [_slider("knob", axis.name, axis.low, axis.high, v) for axis, v in zip(axes, now)]
    if fit.directions:
        along = to_knobs @ fit.directions[0]
        data["floor"] = (
            along * min(span / abs(part) for span, part in zip(spans, along) if part) / 3
        )
        sliders.append(_slider("floor", "along the floor", Fraction(-1), Fraction(1), Fraction(0)))
    numbers = json.dumps(data, default=lambda v: float(v) if isinstance(v, Fraction) else list(v))
    return f"""<div class="play" data-numbers="{escape(numbers)}">
<figure>{"".join(Figure([panel]).svg for panel in panels)}</figure>
<div class="controls" hidden><p>Turn the knobs, and make the cost as small as you can.</p>
{"".join(sliders)}
<p class="readout"><output class="theta"></output> <output class="cost"></output>
<button type="button">Go to θ*</button></p></div></div>"""


def _slider(kind: str, name: str, low: Fraction, high: Fraction, value: Fraction) -> str:
    step = round_step((high - low) / 400)
    settings = {
        "min": ceil(low / step) * step,
        "max": floor(high / step) * step,
        "step": step,
        "value": value,
    }
    written = " ".join(f'{key}="{float(number)!r}"' for key, number in settings.items())
    slider = f'<input type="range" class="{kind}" {written}>'
    return f"<label><span>{html.text(name)}</span>{slider}</label>"
