"""The cost as a flat picture: contours for two terms, and a parabola for one."""

from collections.abc import Sequence
from fractions import Fraction
from math import cos, sin, tau
from typing import Any

from ..formula.irrational import root
from ..notation import equals
from ..vector import Vector
from .axes import Axis, Frame
from .canvas import BLUE, GOLD, INK, YELLOW, Canvas, Point, Unsuited
from .landscape import Landscape, usual_rise
from .lettering import short
from .scene import Scene

# What gives θ* away, and so is hidden while the knobs are tried.
ANSWER: dict[str, Any] = {"class_": "answer"}
CONTOUR = {"fill_opacity": 0.055, "stroke": BLUE, "stroke_opacity": 0.45}


def contours(canvas: Canvas, land: Landscape, axes: Sequence[Axis]) -> Frame:
    """The cost seen from above, over this part of the floor."""
    frame = Frame(canvas, *axes)

    def point(u: float, v: float) -> Point:
        shares = (Fraction(side + 1) / 2 for side in land.place(u, v))
        return frame.at(*(a.low + (a.high - a.low) * s for a, s in zip(land.axes, shares)))

    with canvas.cropped():
        for level in range(8, 0, -1):
            r = level / 6
            ring = [(r * cos(k * tau / 72), r * sin(k * tau / 72)) for k in range(72)]
            outline = [(-r, -4.0), (r, -4.0), (r, 4.0), (-r, 4.0)] if land.is_trough else ring
            canvas.shape([point(*uv) for uv in outline], BLUE, **CONTOUR)
        if land.is_trough:
            canvas.line([point(0, -4), point(0, 4)], YELLOW, 4, **ANSWER)
    if not land.is_trough:
        canvas.dot(point(0, 0), YELLOW, 6, stroke=INK, **ANSWER)
    return frame


def parabola(scene: Scene, around: Sequence[Fraction] = ()) -> tuple[Canvas, Frame]:
    """The bowl of a model with one term: around its bottom, or over these values of θ."""
    fit = scene.fit
    if fit.directions:
        raise Unsuited("X is all zeros, so the cost is the same for every θ")
    bowl, best = fit.bowl, fit.theta[0]
    span = root(usual_rise(fit) / 2 / bowl.A[0, 0])
    low, high = (min(around), max(around)) if around else (best - span, best + span)
    thetas = [low + (high - low) * k / 60 for k in range(61)]
    costs = [bowl.cost(Vector([theta])) for theta in thetas]
    canvas = scene.canvas("With one term, the bowl is a parabola", "The cost against θ.")
    frame = Frame(canvas, Axis(fit.symbols[0], thetas), Axis("J", [Fraction(0), *costs]))
    canvas.line(list(map(frame.at, thetas, costs)), BLUE, 2.5)
    bottom = frame.at(best, bowl.cost(fit.theta))
    canvas.dot(bottom, YELLOW, 6, stroke=INK, **ANSWER)
    canvas.label(bottom, equals("θ*", short(best)), GOLD, (0, -1), **ANSWER)
    return canvas, frame
