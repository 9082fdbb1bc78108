"""A sheet seen from the side, with something above it."""

from collections.abc import Callable
from math import atan2, cos, hypot, sin
from typing import Any

from .canvas import INK, Canvas, Point

Space = tuple[float, float, float]  # along the sheet, across it, and up from it
View = Callable[[Space], Point]
ORIGIN = (0.0, 0.0, 0.0)


def flat(length: float, angle: float) -> Space:
    return length * cos(angle), length * sin(angle), 0


def sheet(canvas: Canvas, on_it: list[Space], above: Space, is_sheet: bool) -> View:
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
        corners = [flat(min(along) - 0.2, direction), flat(max(*along, 0.4) + 0.2, direction)]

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


def marker(
    canvas: Canvas, view: View, at: Space, along: Space, size: float = 0.06, **style: Any
) -> None:
    """The little square that says "right angle", between the upright and a direction."""
    u, v = at[0] + size * along[0], at[1] + size * along[1]
    canvas.line(
        [view((u, v, 0)), view((u, v, size)), view((at[0], at[1], size))], INK, 1.3, **style
    )
