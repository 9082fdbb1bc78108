"""The cost as a flat picture: contours for two terms, a parabola for one, and descent on them."""

from collections.abc import Sequence
from fractions import Fraction
from math import cos, sin, tau
from typing import Any

from ..beyond.descent import Bowl, Descent
from ..exact import InputError
from ..formula.irrational import root
from ..notation import count, equals
from ..vector import Vector
from .axes import Axis, Frame
from .canvas import BLUE, GOLD, INK, PINK, YELLOW, Canvas, Point, Unsuited
from .landscape import Landscape, check_floor, usual_rise
from .lettering import short
from .scene import Scene

STEPS, MOST_STEPS = 100, 10_000
ANSWER: dict[str, Any] = {
    "class_": "answer"
}  # what gives θ* away, and so is hidden while the knobs are tried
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


def descent(scene: Scene) -> Canvas:
    fit, steps = scene.fit, STEPS if scene.steps is None else scene.steps
    if not 1 <= steps <= MOST_STEPS:
        raise InputError(f"a figure of descent takes from 1 to {MOST_STEPS:,} steps")
    if len(fit.terms) > 1:
        check_floor(fit)
    bowl = fit.bowl
    walk = bowl.descend(steps, scene.rate, scene.start, may_diverge=True)
    lowest = bowl.cost(fit.theta)
    canvas, path = (_down_a_parabola if len(fit.terms) == 1 else _over_contours)(scene, walk)
    stride = max(1, len(path) // 10)
    with canvas.cropped():
        canvas.line(list(dict.fromkeys((round(x, 1), round(y, 1)) for x, y in path)), PINK, 2)
        for point in path[:10] + path[10::stride]:
            canvas.dot(point, PINK, 3.5)
    canvas.label(path[0], "start", PINK, (-1, 1))
    start, end, least = (
        short(J).replace("≈", "about ") for J in (walk.costs[0], walk.costs[-1], lowest)
    )
    notes = [
        f"At the rate {equals('α', short(walk.rate))}, J goes from {start} to {end} in "
        f"{count(len(path) - 1, 'step')}. Its lowest is {least}."
    ]
    if stride > 1:
        notes.append(f"Dots mark steps 0 to 10, and then one in {stride:,}.")
    canvas.notes[:0] = notes + _what_went_wrong(bowl, walk, lowest)
    return canvas


def _down_a_parabola(scene: Scene, walk: Descent) -> tuple[Canvas, list[Point]]:
    best = scene.fit.theta[0]
    span = max(abs(theta[0] - best) for theta in walk.thetas)
    canvas, frame = parabola(scene, [best - span, best + span] if span else [])
    return canvas, [frame.at(theta[0], cost) for theta, cost in zip(walk.thetas, walk.costs)]


def _over_contours(scene: Scene, walk: Descent) -> tuple[Canvas, list[Point]]:
    fit = scene.fit
    land = Landscape(fit, rise=max(walk.costs) - fit.bowl.cost(fit.theta))
    on_floor = [land.knobs.to_knobs @ theta for theta in walk.thetas]
    axes = []
    for j, axis in enumerate(land.axes):
        middle, least = (axis.low + axis.high) / 2, (axis.high - axis.low) / 12
        values = [middle - least, middle + least, *(point[j] for point in on_floor)]
        axes.append(Axis(axis.name, values, spare=20))
    canvas = scene.canvas("Gradient descent", "Steps across the contours of the cost.")
    frame = contours(canvas, land, axes)
    path = [frame.at(*point) for point in on_floor]
    canvas.trace(path)  # so that the label keeps out of its way
    canvas.label(frame.at(*land.knobs.to_knobs @ land.bottom), land.label, GOLD)
    canvas.notes += land.notes
    return canvas, path


def _what_went_wrong(bowl: Bowl, walk: Descent, lowest: Fraction) -> list[str]:
    *_, before, last = walk.costs
    if last > before:
        safe = short(bowl.round_rate())
        return [f"The rate is too high: each step overshoots by more. {safe} would be safe."]
    is_near = 100 * (last - lowest) <= (lowest or walk.costs[0] / 10**4)
    has_stalled = 50 * (before - last) < last - lowest
    if is_near or not has_stalled:
        return []
    if 5 * walk.rate < bowl.safe_rate():
        return [f"It is slow because the rate is low: {short(bowl.round_rate())} would be safe."]
    return [
        "It stalls because the bowl is long and narrow: a rate that is safe across it only crawls "
        "along it. Centring and scaling the features would make it round."
    ]
