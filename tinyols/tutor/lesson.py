"""The whole lesson, on the user's numbers, as one HTML page that needs nothing else."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from typing import Any

from .. import notation
from ..beyond import model
from ..beyond.model import Model
from ..exact import InputError
from ..figures import FIGURES, Figure
from ..figures.dots import guess
from ..formula import tree
from ..formula.functions import tidy
from ..render import html
from ..render.blocks import Block, Equation, Heading, Paragraph
from .explain import normal, shared
from .explain.paper import Paper
from .explain.problem import Problem
from .knobs import knobs
from .quantities.methods import METHODS
from .writing import Pen

STEPS = (
    "Dots, a guess, and its misses",
    "Square the misses",
    "Stack it",
    "The shadow",
    "The right angle",
    "The same, by calculus",
    "Invert",
    "The answer",
)


class Page(str):
    """A page's HTML. In Jupyter it shows as the page."""

    def _repr_html_(self) -> str:
        frame = 'title="The lesson" style="width: 100%; height: 80vh; border: 0"'
        # Left to itself, a link to a step would load the notebook into the frame.
        inside = self.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return f'<iframe {frame} sandbox="allow-scripts" srcdoc="{escape(inside)}"></iframe>'

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text("The lesson, as a page of HTML")


def lesson(x: Any, y: Iterable[Any], **options: Any) -> Page:
    """The page for this data. It also takes `degree`, `intercept`, `weights` and `ridge`.

    >>> lesson([1, 2, 3], [2, 4, 5]).startswith("<!doctype html>")
    True
    """
    return Page(page(model.fit(x, y, shortest=True, **options)))


def page(fit: Model, notes: Iterable[str] = ()) -> str:
    """The page for a fitted model."""
    sections = "\n".join(
        f'<section id="step-{n}">{_written([Heading(f"{n}. {title}"), *parts])}</section>'
        for n, (title, parts) in enumerate(zip(STEPS, _steps(fit)), 1)
    )
    contents = "".join(
        f'<li><a href="#step-{n}">{title}</a></li>' for n, title in enumerate(STEPS, 1)
    )
    features = ", ".join(term for term in fit.terms[:8] if term != notation.INTERCEPT)
    about = f"{fit.response} from {features or 'a constant'}{', …' * (len(fit.terms) > 8)}"
    opening = [Paragraph(f"Predicting {about}, with {notation.count(len(fit.y), 'row')} of data.")]
    body = f"""<header><h1>Least squares, step by step</h1>
{_written([*opening, *map(Paragraph, notes)])}
<nav aria-label="The steps"><ol>{contents}</ol></nav></header>
<main>
{sections}
</main>"""
    style, script = (html.asset(__package__, f"lesson.{kind}") for kind in ("css", "js"))
    return html.page(f"Least squares: {about}", body, style, script)


def _written(parts: Iterable[Block | str]) -> str:
    return "\n".join(part if isinstance(part, str) else html.write(part) for part in parts)


def _figures(fit: Model, *names: str) -> str:
    """Those of these figures that suit the model, as panels that stack on a narrow screen."""
    panels = []
    for name in names:
        with suppress(InputError):
            panels += [Figure([panel]).svg for panel in FIGURES[name](fit)]
    return f"<figure>{''.join(panels)}</figure>" if panels else ""


def _steps(fit: Model) -> Iterator[list[Block | str]]:
    """The content of each of the STEPS: blocks, and HTML that is ready."""
    theta = guess(fit) if fit.powers else fit.theta * 0
    work = Paper(Problem.of(fit), METHODS["normal"])
    work.known = work.known.having({"θ@1": tidy(theta)})
    Xt, A, pen = "XᵀW" if fit.weights else "Xᵀ", work.title(work.parts.left), work.pen
    setup, products, determinant = (
        normal.setup(work),
        normal.products(work),
        normal.determinant(work),
    )
    elimination = normal.elimination(work) if not fit.directions else []
    best, predictions = normal.theta(work), normal.predictions(work)
    cost = fit.bowl.cost(theta)
    squares = ("Σw r²" if fit.weights else "Σr²") + " + λ·Σθ²" * bool(fit.ridge)
    yty = "yᵀWy" if fit.weights else "yᵀy"
    Aθ = f"({A})θ" if fit.ridge else f"{A}θ"

    yield [
        Paragraph("Each row of the data is a dot. We predict its y with this formula:"),
        shared.form(work),
        Paragraph(
            "The θ's are knobs, and ŷ is the prediction. Set the knobs to a guess, and every row "
            "has a miss, or residual, r = ŷ − y."
        ),
        _figures(fit, "scatter", "misses"),
        Equation("θ", Pen(decimals=True).value(theta)),
        *shared.residuals_table(work, 1),
    ]
    yield [
        Paragraph(
            "Misses up and down would cancel if we just added them. Their squares cannot, and a "
            "big miss makes a very big square. The cost J is their total over 2m, for m rows."
            + " Each square is first multiplied by its weight, w." * bool(fit.weights)
            + " Ridge adds a charge for the size of θ, at the price λ." * bool(fit.ridge)
            + " For our guess:"
        ),
        Equation(
            "J",
            f"({squares}) / (2m)" if fit.ridge else f"{squares} / (2m)",
            tree.quotient(pen.number(cost * 2 * len(fit.y)), tree.number(2 * len(fit.y))),
            *pen.result(cost),
        ),
        knobs(fit, theta) or _figures(fit, "squares"),
    ]
    yield [
        Paragraph(
            "Put the data in a grid, the matrix X, and the knobs in a column, θ. The product Xθ "
            "multiplies each row by θ, entry by entry, and adds: all the predictions in one go."
        ),
        _figures(fit, "stack"),
        *setup,
    ]
    yield [
        Paragraph(
            "Now see y as a single arrow, with one axis for each row. As θ varies, Xθ sweeps out "
            "a flat sheet. The point of that sheet nearest to y is straight below it: its shadow."
            + " Ridge stops short of the shadow on purpose, to keep θ small."
            * bool(fit.ridge)
        ),
        _figures(fit, "projection"),
        Equation("ŷ", "X θ*", pen.value(work.value("ŷ"))),
    ]
    yield [
        Paragraph(
            "Two arrows are at right angles when their dot product is 0: multiply matching "
            "entries, and add. Xᵀ is X with its columns laid down as rows, so it takes the dot "
            "product of every column with r at once."
        ),
        _figures(fit, "right-angle"),
        *normal.check(work),
        Paragraph("Putting r = Xθ − y gives the normal equation."),
        Equation(Aθ, f"{Xt}y"),
    ]
    yield [
        Paragraph(
            "Over all settings of the knobs, J is a surface. Its gradient, ∇J, lists its slope "
            "along each knob. At the bottom every slope is 0, which is the same equation again."
        ),
        _figures(fit, "bowl"),
        Equation("J", f"(θᵀ{Aθ} − 2θᵀ{Xt}y + {yty}) / (2m)"),
        Equation("∇J", f"({Aθ} − {Xt}y) / m"),
        *products,
    ]
    yield [
        Paragraph(
            "An inverse undoes a matrix, and so frees θ. It exists unless the determinant is 0. "
            "Then the bowl is a trough: the shadow is still one point, but many θ reach it."
        ),
        _figures(fit, "trough" if not fit.ridge else "ridge"),
        *determinant,
        *elimination,
    ]
    yield [
        *best,
        _figures(fit, "summary") or _figures(fit, "fit"),
        *predictions,
        *normal.cost(work),
    ]
