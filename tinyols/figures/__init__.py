"""The lesson's pictures, drawn from any data as SVG."""

from collections.abc import Callable, Iterable
from typing import Any

from ..beyond import model
from ..beyond.model import Model
from ..exact import InputError
from ..notation import quoted
from . import contours, dots, residuals, shadow, stack, surface
from .canvas import Canvas, Figure

__all__ = ["FIGURES", "Figure", "draw", "plot"]

FIGURES: dict[str, Callable[[Model], list[Canvas]]] = {
    "scatter": lambda fit: [dots.scatter(fit)],
    "misses": lambda fit: [dots.misses(fit)],
    "squares": lambda fit: [dots.squares(fit)],
    "stack": lambda fit: [stack.stack(fit)],
    "projection": lambda fit: [shadow.projection(fit)],
    "right-angle": lambda fit: [shadow.right_angle(fit)],
    "bowl": lambda fit: [surface.bowl(fit)],
    "trough": surface.trough,
    "fit": lambda fit: [dots.best(fit)],
    "summary": lambda fit: [dots.best(fit), shadow.projection(fit)],
    "descent": lambda fit: [contours.descent(fit)],
    "ridge": surface.ridge,
    "residuals": lambda fit: [residuals.residuals(fit)],
}


def plot(x: Any, y: Iterable[Any], figure: str = "fit", **options: Any) -> Figure:
    """A figure of this data. It also takes `degree`, `intercept`, `weights` and `ridge`.

    >>> plot([1, 2, 3], [2, 4, 5], "squares").svg.startswith("<svg")
    True
    """
    return draw(model.fit(x, y, shortest=True, **options), figure)


def draw(fit: Model, name: str) -> Figure:
    """A figure of a fitted model."""
    if name not in FIGURES:
        raise InputError(
            f"there is no figure {quoted(name)}. The figures are: {', '.join(FIGURES)}"
        )
    try:
        return Figure(FIGURES[name](fit))
    except InputError as error:
        raise InputError(f"the figure {name} does not suit this model: {error}") from None
