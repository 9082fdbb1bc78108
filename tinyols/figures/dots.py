"""The pictures with a dot for each row: scatter, misses, squares and fit."""

from fractions import Fraction

from .. import notation
from ..beyond.model import Model
from ..exact import InputError
from ..vector import Vector
from .axes import Axis, Frame, round_step, snapped
from .canvas import BLUE, GOLD, PINK, YELLOW, Canvas, Point
from .lettering import short, text_width

MOST_DOTS, MOST_STICKS, MOST_SQUARES, MOST_LABELS = 700, 120, 40, 10


def guess(fit: Model) -> Vector:
    """A round θ that is plainly not the best, so that there are misses to look at."""
    powers = _powers(fit)
    x = fit.X.columns[powers.index(1)]

    def extent(values: Vector) -> Fraction:
        ends = [*values.bounds(), *[Fraction(0)] * (0 not in powers)]
        return max(ends) - min(ends) or abs(ends[0]) or Fraction(1)

    rise, run = extent(fit.y), extent(x)
    slope = fit.theta[powers.index(1)] if max(powers) == 1 else Fraction(0)
    tilt = rise / run * (Fraction(3, 5) if 0 in powers else Fraction(1, 4))
    tilt = abs(slope) * 2 / 3 if abs(slope) > tilt / 2 else tilt
    slope = snapped(slope - tilt if slope > 0 else slope + tilt, round_step(tilt / 3))
    height = snapped((fit.y.total() - slope * x.total()) / len(x), round_step(rise / 10))
    return Vector({0: height, 1: slope}.get(power, 0) for power in powers)


class Dots:
    """A frame with the rows on it, and the curve of some θ."""

    def __init__(self, canvas: Canvas, fit: Model, theta: Vector | None, most: int) -> None:
        self.canvas, self.fit, self.powers = canvas, fit, _powers(fit)
        self.rows = spread_of_rows(canvas, fit, most)
        column = self.powers.index(1)
        self.xs = [fit.X.columns[column][i] for i in self.rows]
        self.ys = [fit.y[i] for i in self.rows]
        origin = [Fraction(0)] * (0 not in self.powers)
        across = Axis(fit.terms[column], self.xs + origin, spare=12)
        self.curve: list[tuple[Fraction, Fraction]] = []
        self.guesses: list[Fraction] = []
        if theta is not None:
            straight = not any(amount and power > 1 for amount, power in zip(theta, self.powers))
            start, end = (
                (across.low, across.high)
                if straight
                else (min(self.xs + origin), max(self.xs + origin))
            )
            pieces = 1 if straight else 120
            along = [start + (end - start) * k / pieces for k in range(pieces + 1)]
            self.curve = [(x, self.height(theta, x)) for x in along]
            self.guesses = [self.height(theta, x) for x in self.xs]
        heights = self.ys + [y for _, y in self.curve]
        self.frame = Frame(canvas, across, Axis(fit.response, heights))

    def height(self, theta: Vector, x: Fraction) -> Fraction:
        return theta.dot(Vector([x**power for power in self.powers]))

    def sticks(self) -> list[tuple[Point, Point, Fraction]]:
        """For each dot: where it is, where the curve is above or below it, and the miss."""
        at = self.frame.at
        return [(at(x, y), at(x, g), g - y) for x, y, g in zip(self.xs, self.ys, self.guesses)]

    def draw(self, sticks: bool) -> None:
        points = list(map(self.frame.at, self.xs, self.ys))
        crowded = len(points) > 100  # then the dots go under the curve, or they would hide it
        with self.canvas.cropped():
            for dot, foot, _ in self.sticks() if sticks else ():
                self.canvas.line(
                    [dot, foot], PINK, 2.5 if len(points) < 50 else 1.2, class_="stick"
                )
            if crowded:
                draw_dots(self.canvas, self.fit, self.rows, points)
            if self.curve:
                self.canvas.line(
                    [self.frame.at(*p) for p in self.curve], YELLOW, 3.5, class_="line"
                )
        if not crowded:
            draw_dots(self.canvas, self.fit, self.rows, points)


def scatter(fit: Model) -> Canvas:
    rows = notation.count(len(fit.y), "dot")
    canvas = Canvas(f"The data: {rows}", f"A scatter plot of {fit.response}, with {rows}.")
    dots = Dots(canvas, fit, None, MOST_DOTS)
    dots.draw(sticks=False)
    for x, y in zip(dots.xs, dots.ys) if len(dots.xs) <= 6 else ():
        if "≈" not in (text := f"({short(x)}, {short(y)})"):
            canvas.label(dots.frame.at(x, y), text, BLUE, towards=(0, -1))
    return canvas


def misses(fit: Model) -> Canvas:
    theta = guess(fit)
    canvas = Canvas(
        f"A guess: {_equation(fit, theta)}", "A stick joins each dot to a guessed line."
    )
    dots = Dots(canvas, fit, theta, MOST_STICKS)
    dots.draw(sticks=True)
    for (x, y), (_, foot), r in dots.sticks() if len(dots.xs) <= MOST_LABELS else ():
        canvas.label((x, (y + foot) / 2), notation.equals("r", short(r)), PINK, towards=(1, 0))
    canvas.notes.append("Each stick is a miss, r = ŷ − y: the line less the dot.")
    return canvas


def squares(fit: Model) -> Canvas:
    return squares_plot(fit).canvas


def squares_plot(fit: Model) -> Dots:
    theta = guess(fit)
    canvas = Canvas("Each miss, squared", "A square stands on each stick from a dot to the line.")
    dots = Dots(canvas, fit, theta, MOST_SQUARES)
    left, _, right, _ = dots.frame.box
    areas = []
    with canvas.cropped():
        for (x, y), (_, foot), r in dots.sticks():
            side = abs(foot - y)
            start = (
                x if x < (left + right) / 2 else x - side
            )  # towards the middle, where there is room
            canvas.add(
                "rect", x=start, y=min(y, foot), width=side, height=side, fill=PINK,
                fill_opacity=0.14, stroke=PINK, stroke_opacity=0.6, class_="square",
            )  # fmt: skip
            areas.append((start + side / 2, (y + foot) / 2, side, short(r * r)))
    dots.draw(sticks=True)
    for x, y, side, text in areas if len(areas) <= MOST_LABELS else ():
        # Where squares overlap, write in a part of this one that the others do not cover.
        spare = (side - text_width(text, 15)) / 2 - 4, side / 2 - 14
        spots = [(x + i * spare[0], y + j * spare[1]) for i in (0, -1, 1) for j in (0, -1, 1)]
        spots = [
            spot for spot in (spots if min(spare) > 0 else spots[:1]) if canvas.fits(spot, text, 15)
        ]
        if spots and spare[0] > -4:
            clearest = min(
                spots,
                key=lambda p: sum(
                    2 * max(abs(p[0] - a), abs(p[1] - b)) < s + 20 for a, b, s, _ in areas
                ),
            )
            canvas.text(clearest, text, PINK, class_="area")
        else:
            canvas.label((x, y), text, PINK, class_="area")
    cost = fit.bowl.cost(theta)
    total = (
        "The areas"
        + " times their weights" * bool(fit.weights)
        + ", with ridge's charge," * bool(fit.ridge)
    )
    sum_ = short(2 * len(fit.y) * cost).replace("≈", "about ")
    canvas.notes.append(
        f"{total} add up to {sum_}, so the cost is {notation.equals('J', short(cost))}."
    )
    return dots


def best(fit: Model) -> Canvas:
    if fit.powers is None:
        return _fitted_against_observed(fit)
    line = _equation(fit, fit.theta)
    name = (
        "The ridge fit"
        if fit.ridge
        else "One of many best fits"
        if fit.directions
        else "The best fit"
    )
    roomy = text_width(f"{name}: {line}", 16) < 490
    canvas = Canvas(f"{name}: {line}" if roomy else name, f"The dots, and the fit {line}.")
    canvas.notes += [line] * (not roomy and len(line) < 300)
    dots = Dots(canvas, fit, fit.theta, MOST_DOTS)
    dots.draw(sticks=len(dots.xs) <= MOST_SQUARES)
    return canvas


def _fitted_against_observed(fit: Model) -> Canvas:
    canvas = Canvas(
        "Fitted against observed", "A dot for each row, and the diagonal of a perfect fit."
    )
    rows = spread_of_rows(canvas, fit, MOST_DOTS)
    observed = [fit.y[i] for i in rows]
    fitted = [fit.X[i].dot(fit.theta) for i in rows]
    both = observed + fitted
    frame = Frame(
        canvas, Axis(f"observed {fit.response}", both), Axis(f"fitted {fit.response}", both)
    )
    canvas.line([frame.at_shares(0, 0), frame.at_shares(1, 1)], YELLOW, 3.5)
    draw_dots(canvas, fit, rows, list(map(frame.at, observed, fitted)))
    canvas.label(frame.at_shares(0.93, 0.93), "ŷ = y", GOLD, towards=(-1, -1))
    canvas.notes.append("A dot on the line is fitted perfectly.")
    return canvas


def _powers(fit: Model) -> list[int]:
    if (powers := fit.powers) is None:
        raise InputError("it draws y against one feature, so choose one, or draw fit")
    return powers


def spread_of_rows(canvas: Canvas, fit: Model, most: int) -> list[int]:
    """The rows to draw: all of them, or an even spread."""
    m = len(fit.y)
    if m <= most:
        return list(range(m))
    canvas.notes.append(f"{most:,} of the {m:,} rows are drawn, but all are used.")
    return [k * (m - 1) // (most - 1) for k in range(most)]


def draw_dots(canvas: Canvas, fit: Model, rows: list[int], points: list[Point]) -> None:
    radius = 6.0 if len(rows) <= 12 else 4.5 if len(rows) <= 100 else 2.6
    heaviest = fit.weights.bounds()[1] if fit.weights else 1
    for i, point in zip(rows, points):
        scale = max(0.35, 1.5 * float(fit.weights[i] / heaviest) ** 0.5) if fit.weights else 1
        canvas.dot(
            point, BLUE, radius * scale, **{"stroke": "", "opacity": 0.5} if len(rows) > 100 else {}
        )
    canvas.notes += ["A larger dot has more weight."] * bool(fit.weights)


def _equation(fit: Model, theta: Vector) -> str:
    if theta == fit.theta:
        return fit.equations()[0]
    names = ["" if term == notation.INTERCEPT else notation.factor(term) for term in fit.terms]
    return "ŷ = " + notation.combination(theta, names, lambda v: notation.decimal(v, 40))
