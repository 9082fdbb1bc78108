"""A sheet to draw on, which keeps labels apart and inside, and turns into SVG."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, product
from math import cos, dist, pi, sin
from typing import Any

from ..exact import InputError
from ..render.html import text as escaped
from .lettering import clipped, text_width

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

PAPER, INK, GREY, FAINT = "#ffffff", "#1f2933", "#5f6b7a", "#e4e8ee"
BLUE, YELLOW, PINK, GREEN = "#1f6fd0", "#eab000", "#d6337f", "#17806d"
GOLD = "#8f6a00"  # the yellow, dark enough to be read as text
HALO = {"stroke": PAPER, "stroke_width": 4, "opacity": 0.75, "aria_hidden": "true"}
WIDTH, NARROW = 520, 370  # of a panel: in a file, and on a page that a phone must show
MARGIN, TITLE = 14, 34  # the height that is kept for the title


class Unsuited(InputError):
    """Why a figure cannot be drawn for a model."""


class Canvas:
    """One panel, with a title above it and notes below. y runs downwards."""

    def __init__(self, title: str, description: str, width: float, height: float) -> None:
        self.title, self.description = title, description
        self.width, self.height = width, height
        self.room: Box = (MARGIN, 42, width - MARGIN, height - 4)  # where labels may go
        self.notes: list[str] = []
        self.elements: list[str] = []
        self.boxes: list[Box] = []  # text that is already placed
        self.ink: set[tuple[int, int]] = set()  # the 5-pixel squares that lines and dots touch

    def add(self, tag: str, inside: str = "", /, **attributes: object) -> None:
        """An element. An attribute such as stroke_width is written stroke-width."""
        written = ""
        for name, value in attributes.items():
            value = round(value, 3 if value < 1 else 1) if isinstance(value, float) else value
            if value != "":
                written += f' {name.rstrip("_").replace("_", "-")}="{value}"'
        self.elements.append(
            f"<{tag}{written}>{inside}</{tag}>" if inside else f"<{tag}{written}/>"
        )

    def line(self, points: Sequence[Point], colour: str, width: float = 1, **style: Any) -> None:
        style |= {"fill": "none", "stroke": colour, "stroke_width": width}
        self.add("polyline", points=_path(points), **style)
        if width > 1:  # labels may cross a thin line, but avoid a thick one
            self.trace(points)

    def trace(self, points: Sequence[Point]) -> None:
        """Labels will keep clear of this path."""
        for (x0, y0), (x1, y1) in pairwise(points):
            steps = min(200, int(dist((x0, y0), (x1, y1)) / 4) + 1)
            for k in range(steps + 1):
                self.touch(x0 + (x1 - x0) * k / steps, y0 + (y1 - y0) * k / steps)

    def shape(self, points: Sequence[Point], fill: str, **style: Any) -> None:
        self.add("polygon", points=_path(points), fill=fill, **style)

    def dot(self, at: Point, colour: str, radius: float = 5.5, **style: Any) -> None:
        self.add("circle", cx=at[0], cy=at[1], r=radius, fill=colour, **{"stroke": PAPER} | style)
        for dx, dy in ((-1, -1), (-1, 1), (1, -1), (1, 1), (0, 0)):
            self.touch(at[0] + dx * radius * 0.8, at[1] + dy * radius * 0.8)

    def arrow(self, start: Point, end: Point, colour: str, width: float = 3, **style: Any) -> None:
        if (length := dist(start, end)) < 1:
            return
        head = min(length, 7 + 2 * width) / length
        dx, dy = (end[0] - start[0]) * head, (end[1] - start[1]) * head
        x, y = end[0] - dx, end[1] - dy
        self.line([start, (x, y)], colour, width, **style)
        self.shape([end, (x + 0.4 * dy, y - 0.4 * dx), (x - 0.4 * dy, y + 0.4 * dx)], colour)
        self.touch(*end)

    def text(
        self,
        at: Point,
        text: str,
        colour: str = INK,
        size: float = 15,
        anchor: str = "middle",
        **style: Any,
    ) -> None:
        """Text in a fixed place, level with `at`."""
        self.boxes.append(_box(at, text, size, anchor))
        style |= {"fill": colour, "font_size": size, "text_anchor": anchor}
        self.add("text", typeset(text), x=at[0], y=at[1] + 0.35 * size, **style)

    def fits(self, at: Point, text: str, size: float, anchor: str = "middle") -> bool:
        """Whether text could stand here without touching other text or the edge."""
        left, top, right, bottom = _box(at, text, size, anchor)
        inside = left > 2 and right < self.width - 2 and top > TITLE and bottom < self.height
        return inside and not any(
            left < r and l_ < right and top < b and t < bottom for l_, t, r, b in self.boxes
        )

    def is_clear(self, at: Point, text: str, size: float) -> bool:
        """Whether it would touch no line or dot either."""
        return self.fits(at, text, size) and not self._inked(_box(at, text, size, "middle"))

    def _inked(self, box: Box) -> int:
        left, top, right, bottom = (int(side / 5) for side in box)
        return len(self.ink.intersection(product(range(left, right + 1), range(top, bottom + 1))))

    def label(
        self,
        at: Point,
        text: str,
        colour: str = INK,
        towards: Point = (1, -1),
        size: float = 15,
        **style: Any,
    ) -> None:
        """Text as near to `at` as there is clear room, on the side `towards` if possible."""
        text = clipped(text, size, 0.6 * self.width)
        half, best = text_width(text, size) / 2, None
        x0, y0, x1, y1 = self.room
        for gap, turn in product((8, 16, 28, 45, 70, 100, 140), range(16)):
            c, s = cos(turn * pi / 8), sin(turn * pi / 8)
            near = at[0] + gap * c, at[1] + gap * s
            centre = near[0] + half * max(-1, min(1, 2 * c)), near[1] + 0.6 * size * s
            cost = gap - 8 * (c * towards[0] + s * towards[1])
            if (best and cost >= best[0]) or not self.fits(centre, text, size):
                continue
            left, top, right, bottom = _box(centre, text, size, "middle")
            cost += 30 * self._inked((left, top, right, bottom))
            inside = x0 <= left and right <= x1 and y0 <= top and bottom <= y1
            if inside and (best is None or cost < best[0]):
                best = cost, centre, near
        if best:
            _, centre, near = best
            if dist(near, at) > 20:
                self.line([at, near], GREY, 0.7, **style)
            # The halo is text of its own, as not every program knows paint-order.
            kind = f"halo {style.get('class_', '')}".strip()
            self.text(centre, text, PAPER, size, "middle", **style | HALO | {"class_": kind})
            self.text(centre, text, colour, size, "middle", **style)

    @contextmanager
    def cropped(self) -> Iterator[None]:
        """What is drawn in here is cut off at the edge of the room."""
        left, top, right, bottom = self.room
        width, height = right - left, bottom - top
        size = f'x="{left}" y="{top}" width="{width}" height="{height}"'
        self.elements.append(f'<svg {size} viewBox="{left} {top} {width} {height}">')
        yield
        self.elements.append("</svg>")

    @contextmanager
    def grouped(self, attributes: str) -> Iterator[None]:
        """What is drawn in here shares these attributes, which keeps the file small."""
        self.elements.append(f"<g {attributes}>")
        yield
        self.elements.append("</g>")

    def touch(self, x: float, y: float) -> None:
        self.ink.add((int(x / 5), int(y / 5)))


def _box(at: Point, text: str, size: float, anchor: str) -> Box:
    width = text_width(text, size)
    left = at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
    return left, at[1] - 0.65 * size, left + width, at[1] + 0.65 * size


def typeset(text: str) -> str:
    return escaped(re.sub(r"(?<!\w)-(?=\d)", "−", text))


def _path(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
