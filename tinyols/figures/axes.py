"""Axes with round ticks. They scale in Fractions, so 1700000000 and 1700000001 stay apart."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor

from .. import notation
from .canvas import FAINT, GREY, INK, Canvas, Point
from .lettering import clipped, text_width

FAR = Fraction(50)  # lengths of an axis. What is farther off is drawn as if it were there


def round_step(rough: Fraction) -> Fraction:
    """The first of 1, 2, 5, 10, 20 … (or of 0.1, 0.2, 0.5 …) that is at least this large."""
    power = Fraction(10) ** notation.significant(rough, 30).adjusted()
    return next(power * lead for lead in (1, 2, 5, 10) if power * lead >= rough)


def snapped(value: Fraction, step: Fraction) -> Fraction:
    return round(value / step) * step


class Axis:
    """A range that holds some values, with a little to spare at each end."""

    def __init__(
        self, name: str, values: Iterable[Fraction], spare: int = 8, ticks: int = 7
    ) -> None:
        values = list(values)
        low, high = min(values), max(values)
        pad = (high - low) * spare / 100
        if low == high:
            pad = abs(low) / 2 or Fraction(1)
        self.low, self.high = low - pad, high + pad
        step = round_step((self.high - self.low) / ticks)
        at = [k * step for k in range(ceil(self.low / step), floor(self.high / step) + 1)]

        # Long labels would collide, so what they all share moves into the axis's name.
        def written(offset: Fraction, power: int) -> list[str]:
            return [notation.decimal((v - offset) / Fraction(10) ** power, 30) for v in at]

        self.name, self.suffix = name, ""
        offset, power = Fraction(0), 0
        if max(abs(self.low), abs(self.high)) > step * 10**5:
            offset = snapped(at[0], round_step(step * 100))
            self.suffix = f" {'−' if offset > 0 else '+'} {notation.decimal(abs(offset), 30)}"
        if max(map(len, written(offset, 0))) > 7 or "e" in "".join(written(offset, 0)):
            power = notation.significant(step, 1).adjusted()
            self.suffix += f", in 10{notation.raised(power)}s"
        self.ticks = list(zip(at, written(offset, power)))

    def share(self, value: Fraction) -> float:
        """How far along the axis a value is: 0 at its start, 1 at its end."""
        share = (value - self.low) / (self.high - self.low)
        return float(max(-FAR, min(share, FAR)))

    def caption(self, room: float) -> str:
        suffix = clipped(self.suffix, 15, room * 0.8) if self.suffix else ""
        gap = " " if self.suffix.startswith(" ") else ""
        return clipped(self.name, 15, room - text_width(suffix, 15) - 8) + gap + suffix


class Frame:
    """Two axes drawn on a canvas, and the way from their values to its pixels."""

    def __init__(self, canvas: Canvas, x: Axis, y: Axis) -> None:
        self.x, self.y = x, y
        left = 44 + round(max(text_width(text, 13) for _, text in y.ticks))
        self.box = canvas.room = left, 46, canvas.width - canvas.width / 16, canvas.height - 52
        _, top, right, bottom = self.box
        for value, text in x.ticks:
            across = self.at(value, y.low)[0]
            canvas.line([(across, top), (across, bottom)], FAINT)
            if canvas.fits((across, bottom + 15), text, 13):
                canvas.text((across, bottom + 15), text, GREY, 13)
        for value, text in y.ticks:
            down = self.at(x.low, value)[1]
            canvas.line([(left, down), (right, down)], FAINT)
            if canvas.fits((left - 7, down), text, 13, "end"):
                canvas.text((left - 7, down), text, GREY, 13, "end")
        canvas.line([(left, top), (left, bottom), (right, bottom)], GREY)
        canvas.text(((left + right) / 2, bottom + 38), x.caption(right - left), INK)
        middle = (top + bottom) / 2
        canvas.text(
            (20, middle), y.caption(bottom - top), INK, transform=f"rotate(-90 20 {middle})"
        )
        canvas.boxes.pop()  # it is turned, and stands in the margin

    def at(self, x: Fraction, y: Fraction) -> Point:
        return self.at_shares(self.x.share(x), self.y.share(y))

    def at_shares(self, across: float, up: float) -> Point:
        left, top, right, bottom = self.box
        return left + across * (right - left), bottom - up * (bottom - top)
