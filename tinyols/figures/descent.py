"""Gradient descent on the cost, and why it does not arrive where it does not."""

from fractions import Fraction

from ..beyond.descent import Bowl, Descent
from ..exact import InputError
from ..notation import count, equals, in_words
from .axes import Axis
from .canvas import GOLD, PINK, Canvas, Point
from .contours import contours, parabola
from .landscape import Landscape, check_floor
from .lettering import short
from .scene import Scene

STEPS, MOST_STEPS = 100, 10_000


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
    start, end, least = (in_words(short(J)) for J in (walk.costs[0], walk.costs[-1], lowest))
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
