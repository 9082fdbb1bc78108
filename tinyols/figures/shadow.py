"""The pictures in which y is one arrow, with an axis for each row: projection and right-angle.

Two columns and y span at most three dimensions, however many rows there are. Their lengths
and angles come from dot products alone, so the picture is a true one.
"""

from collections.abc import Callable
from fractions import Fraction
from math import atan2, cos, hypot, sin, sqrt

from ..beyond.model import Model
from ..exact import InputError
from ..formula.irrational import root
from ..notation import INTERCEPT, bracketed, decimal
from .canvas import BLUE, GOLD, GREEN, GREY, INK, PINK, YELLOW, Canvas, Point
from .lettering import clipped, short

Space = tuple[float, float, float]  # along the sheet, across it, and up from it
View = Callable[[Space], Point]
ORIGIN = (0.0, 0.0, 0.0)
SHORTEST_SEEN = 0.25  # the shortest residual that is drawn as it is, where y has length 1


def projection(fit: Model) -> Canvas:
    if len(fit.terms) > 2:
        raise InputError(f"{len(fit.terms)} columns and y need more than three dimensions")
    description = "The arrow y rises from a flat sheet. Straight below its tip is its shadow, ŷ."
    canvas = Canvas("The best fit is the shadow of y", description)
    _note_the_model(canvas, fit)
    rss, shadow_squared = fit.rss, fit.theta.dot(fit.Xty)
    total = rss + shadow_squared or Fraction(1)
    reach, height = sqrt(shadow_squared / total), sqrt(rss / total)  # y has length 1
    if rss and height < SHORTEST_SEEN:
        stretch = Fraction(2 * SHORTEST_SEEN) / root(rss / total)
        canvas.notes.append(
            f"The residual is drawn about {decimal(stretch, 2)} times too long, to be seen."
        )
        height = 2 * SHORTEST_SEEN

    angles = _angles(fit)
    turn = -_shadow_angle(fit, angles)  # the shadow always points the same way on the page
    lengths = [sqrt(min(Fraction(4), fit.XtX[j, j] / total)) for j in range(len(fit.terms))]
    if any(length and not 0.2 <= length <= 1.2 for length in lengths):
        lengths = [length and wanted for length, wanted in zip(lengths, (0.45, 0.7))]
        canvas.notes.append("The columns have their true directions, but not their lengths.")
    tips = [_flat(length, angle + turn) for length, angle in zip(lengths, angles)]
    foot = _flat(reach, 0)
    y = (foot[0], foot[1], height)
    is_sheet = len(fit.terms) - len(fit.directions) == 2
    view = _sheet(canvas, [ORIGIN, foot, *tips], y, is_sheet)

    canvas.arrow(view(ORIGIN), view(foot), YELLOW, 5)
    for tip in tips:
        canvas.arrow(view(ORIGIN), view(tip), GREEN, 2)
    if rss:
        _marker(canvas, view, foot, (-1, 0, 0))
        canvas.arrow(view(y), view(foot), PINK, 3, stroke_dasharray="7 4")
    canvas.arrow(view(ORIGIN), view(y), BLUE, 3 if rss else 2)
    canvas.dot(view(ORIGIN), INK, 3.5)
    canvas.label(view(y), "y", BLUE, (0, -1), 18)
    canvas.label(view(foot), "ŷ = Xθ*", GOLD, (0.3, 1), 17)
    if rss:
        canvas.label(view((foot[0], foot[1], height / 2)), "r = ŷ − y", PINK, (1, 0), 16)
    else:
        canvas.notes.append("The fit is perfect: y is its own shadow, and r = 0.")
    _name_columns(canvas, fit, [view(tip) for tip in tips])
    canvas.label(view(ORIGIN), "0", GREY, (-1, 0), 14)
    where = "sheet" if is_sheet else "line"
    canvas.notes.insert(0, f"Every Xθ lies on the {where}, which is the column space of X.")
    return canvas


def right_angle(fit: Model) -> Canvas:
    description = "The residual stands upright on the sheet, square to each column of X."
    canvas = Canvas("The residual is at right angles to each column", description)
    _note_the_model(canvas, fit)
    angles = _angles(fit)
    turn = -0.25 - angles[-1] / 2
    tips = [
        _flat(length * bool(fit.XtX[j, j]), angle + turn)
        for j, (length, angle) in enumerate(zip((0.8, 1.0), angles))
    ]
    top = (0.0, 0.0, 0.62 if fit.rss else 0)
    view = _sheet(canvas, [(-0.15, 0.1, 0), *tips], top, is_sheet=True)
    for tip in tips:
        canvas.arrow(view(ORIGIN), view(tip), GREEN, 3)
    if fit.rss:
        if length := hypot(*tips[-1]):
            _marker(canvas, view, ORIGIN, (tips[-1][0] / length, tips[-1][1] / length, 0), 0.1)
        canvas.arrow(view(top), view(ORIGIN), PINK, 3, stroke_dasharray="7 4")
        canvas.label(view((0, 0, top[2] * 0.6)), "r = ŷ − y", PINK, (1, 0), 16)
    else:
        canvas.dot(view(ORIGIN), PINK)
        canvas.label(view(ORIGIN), "r = 0: a perfect fit", PINK, (0, -1), 16)
    _name_columns(canvas, fit, [view(tip) for tip in tips])
    for j in range(len(tips)):
        working = ""
        if len(fit.y) <= 4 and not fit.weights:
            pairs = zip(fit.X.columns[j], fit.residuals)
            working = (
                " + ".join("·".join(bracketed(short(v)) for v in pair) for pair in pairs) + " = "
            )
        canvas.notes.append(f"{_name(fit, j)} · r = {working * ('≈' not in working)}0")
    more = f", for two of the {len(fit.terms)} columns" * (len(fit.terms) > 2)
    canvas.notes.append(f"The angles are true{more}, but the lengths are not.")
    return canvas


def _note_the_model(canvas: Canvas, fit: Model) -> None:
    if fit.ridge:
        raise InputError("a ridge fit is not the shadow of y, and has no right angle")
    canvas.notes += ["Lengths, angles and dot products use the weights."] * bool(fit.weights)


def _angles(fit: Model) -> list[float]:
    """The direction of the first two columns in the sheet, the first being 0."""
    if len(fit.terms) == 1:
        return [0.0]
    G = fit.XtX
    return [0.0, _angle(G[0, 1], G[0, 0], G[1, 1])]


def _angle(dot: Fraction, first_squared: Fraction, second_squared: Fraction) -> float:
    """The angle between two arrows, from their dot product and their squared lengths."""
    cos_squared = dot**2 / (first_squared * second_squared) if dot else Fraction(0)
    return atan2(sqrt(1 - cos_squared), sqrt(cos_squared) * (-1 if dot < 0 else 1))


def _shadow_angle(fit: Model, angles: list[float]) -> float:
    """The direction of ŷ. It is on the second column's side of the first if it takes some of it."""
    j = 0 if fit.XtX[0, 0] else len(angles) - 1
    angle = _angle(fit.Xty[j], fit.XtX[j, j], fit.theta.dot(fit.Xty))
    return angles[j] + (-angle if fit.theta[-1] < 0 else angle)


def _flat(length: float, angle: float) -> Space:
    return length * cos(angle), length * sin(angle), 0


def _sheet(canvas: Canvas, on_it: list[Space], above: Space, is_sheet: bool) -> View:
    """Draw a sheet (or a line) around some points, and give the view that shows all of it."""
    us, vs = [p[0] for p in on_it], [p[1] for p in on_it]
    u0, u1, v0, v1 = (
        min(us) - 0.14,
        max(*us, 0.4) + 0.14,
        min(*vs, -0.15) - 0.16,
        max(*vs, 0.05) + 0.14,
    )
    corners: list[Space] = [(u0, v0, 0), (u1, v0, 0), (u1, v1, 0), (u0, v1, 0)]
    if not is_sheet:
        along = [hypot(u, v) * (1 if u >= 0 else -1) for u, v, _ in on_it]
        direction = next(
            (atan2(-v, -u) if u < 0 else atan2(v, u) for u, v, _ in on_it if u or v), 0
        )
        corners = [_flat(min(along) - 0.2, direction), _flat(max(*along, 0.4) + 0.2, direction)]

    def slanted(p: Space) -> Point:  # as seen from in front, above and a little to one side
        return 0.96 * p[0] + 0.28 * p[1], 0.14 * p[0] - 0.55 * p[1] - 0.82 * p[2]

    xs, ys = zip(*map(slanted, [*corners, above]))
    scale = min(
        (canvas.width - 50) / (max(xs) - min(xs)), (canvas.height - 100) / (max(ys) - min(ys))
    )
    canvas.height = round(100 + scale * (max(ys) - min(ys)))
    canvas.room = (*canvas.room[:3], canvas.height - 4)
    left = canvas.width / 2 - scale * (max(xs) + min(xs)) / 2

    def view(p: Space) -> Point:
        x, y = slanted(p)
        return left + scale * x, 72 + scale * (y - min(ys))

    if not is_sheet:
        canvas.line(list(map(view, corners)), "#a9cfc6", 2)
        return view
    canvas.shape(list(map(view, corners)), "#e9f5f1", stroke="#8fbfb4")
    for k in range(1, 7):
        u, v = u0 + (u1 - u0) * k / 7, v0 + (v1 - v0) * k / 7
        canvas.line([view((u, v0, 0)), view((u, v1, 0))], "#cfe6df")
        canvas.line([view((u0, v, 0)), view((u1, v, 0))], "#cfe6df")
    return view


def _marker(canvas: Canvas, view: View, at: Space, along: Space, size: float = 0.06) -> None:
    """The little square that says "right angle", between the upright and a direction."""
    u, v = at[0] + size * along[0], at[1] + size * along[1]
    canvas.line([view((u, v, 0)), view((u, v, size)), view((at[0], at[1], size))], INK, 1.3)


def _name(fit: Model, j: int) -> str:
    return "ones" if fit.terms[j] == INTERCEPT else clipped(fit.terms[j], 15, 130)


def _name_columns(canvas: Canvas, fit: Model, tips: list[Point]) -> None:
    for j, tip in enumerate(tips):
        lowest = j == max(range(len(tips)), key=lambda k: (tips[k][1] - 0.15 * tips[k][0], -k))
        canvas.label(tip, _name(fit, j), GREEN, (0.3, 1) if lowest else (0.5, -1))
