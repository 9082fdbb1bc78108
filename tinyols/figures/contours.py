"""The cost as a flat picture: contours for two terms, a parabola for one, and descent on them."""

from collections.abc import Sequence
from fractions import Fraction
from math import cos, sin, tau

from ..beyond.model import Model
from ..exact import InputError
from ..formula.irrational import root
from ..notation import equals, is_by_hand, is_short
from ..vector import Vector
from .axes import Axis, Frame
from .canvas import BLUE, GOLD, INK, PINK, YELLOW, Canvas, Point
from .landscape import Landscape, usual_rise
from .lettering import short

STEPS = 100


def contours(title: str, land: Landscape, around: Sequence[Vector] = ()) -> tuple[Canvas, Frame]:
    """The cost seen from above: all of it up to the rim, or the part `around` some points."""
    canvas = Canvas(title, "The cost seen from above: along each contour, it stays the same.")
    axes = []
    for j, axis in enumerate(land.axes):
        middle, least = (axis.low + axis.high) / 2, (axis.high - axis.low) / (12 if around else 2)
        values = [middle - least, middle + least, *(point[j] for point in around)]
        axes.append(Axis(axis.name, values, spare=20 if around else 10))
    frame = Frame(canvas, *axes)

    def point(u: float, v: float) -> Point:
        shares = (Fraction(side + 1) / 2 for side in land.place(u, v))
        return frame.at(*(a.low + (a.high - a.low) * s for a, s in zip(land.axes, shares)))

    with canvas.cropped():
        for level in range(8, 0, -1):
            r = level / 6
            ring = [(r * cos(k * tau / 72), r * sin(k * tau / 72)) for k in range(72)]
            outline = [(-r, -4.0), (r, -4.0), (r, 4.0), (-r, 4.0)] if land.is_trough else ring
            canvas.shape(
                [point(*uv) for uv in outline],
                BLUE,
                fill_opacity=0.055,
                stroke=BLUE,
                stroke_opacity=0.45,
            )
        if land.is_trough:
            canvas.line([point(0, -4), point(0, 4)], YELLOW, 4)
    if not land.is_trough:
        canvas.dot(point(0, 0), YELLOW, 6, stroke=INK)
    canvas.notes += land.notes
    return canvas, frame


def bottom_label(land: Landscape) -> str:
    if land.is_trough:
        return "every θ here is best"
    tidy = all(is_by_hand(entry) and is_short(entry, 5) for entry in land.bottom)
    return equals("θ*", str(land.bottom) if tidy else f"({', '.join(map(short, land.bottom))})")


def parabola(fit: Model, rise: Fraction | None = None) -> tuple[Canvas, Frame]:
    """The bowl of a model with one term."""
    if fit.directions:
        raise InputError("X is all zeros, so the cost is the same for every θ")
    bowl, best = fit.bowl, fit.theta[0]
    span = root(2 * (rise or usual_rise(fit) / 4) / bowl.A[0, 0])
    thetas = [best + span * k / 30 for k in range(-30, 31)]
    costs = [bowl.cost(Vector([theta])) for theta in thetas]
    canvas = Canvas(
        "With one term, the bowl is a parabola", "The cost against θ, with its lowest point."
    )
    frame = Frame(canvas, Axis(fit.symbols[0], thetas), Axis("J", [Fraction(0), *costs]))
    canvas.line(list(map(frame.at, thetas, costs)), BLUE, 2.5)
    canvas.dot(frame.at(best, costs[30]), YELLOW, 6, stroke=INK)
    canvas.label(frame.at(best, costs[30]), equals("θ*", short(best)), GOLD, (0, -1))
    return canvas, frame


def descent(fit: Model) -> Canvas:
    bowl = fit.bowl
    rise = bowl.c - bowl.cost(fit.theta)  # from the bottom up to the start, at θ = 0
    if len(fit.terms) == 1:
        walk, (canvas, frame) = bowl.descend(STEPS), parabola(fit, rise)
        path = [frame.at(theta[0], cost) for theta, cost in zip(walk.thetas, walk.costs)]
    else:
        land, walk = Landscape(fit, rise=rise), bowl.descend(STEPS)
        on_floor = [land.to_floor @ theta for theta in walk.thetas]
        canvas, frame = contours("Gradient descent", land, around=on_floor)
        path = [frame.at(*point) for point in on_floor]
    with canvas.cropped():
        canvas.line(path, PINK, 2)
        for point in path[:10] + path[10::10]:
            canvas.dot(point, PINK, 3.5)
    canvas.label(path[0], "start", PINK, (-1, 1))
    if len(fit.terms) == 2:
        canvas.label(frame.at(*land.to_floor @ land.bottom), bottom_label(land), GOLD)
    start, end, lowest = (
        short(J).replace("≈", "about ") for J in (bowl.c, walk.costs[-1], bowl.c - rise)
    )
    canvas.notes.insert(
        0,
        f"{STEPS} steps at the rate {equals('α', short(walk.rate))} take J from {start} to {end}. "
        f"Its lowest is {lowest}.",
    )
    canvas.notes.insert(1, "Dots mark steps 0 to 10, and then every tenth.")
    return canvas
