"""The whole lesson, on the user's numbers, as one HTML page that needs nothing else.

steps.py has its words. knobs.py and moving.py have the part that can be touched.
"""

from collections.abc import Iterable
from html import escape
from typing import Any

from ...beyond import model
from ...beyond.model import Model
from ...notation import INTERCEPT, count
from ...render import html
from ...render.blocks import Block, Heading, Paragraph
from .steps import steps

MOST_NAMED = 8  # features, in the opening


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
    sections, contents = [], []
    for n, (title, parts) in enumerate(steps(fit).items(), 1):
        inside = _written([Heading(f"{n}. {title}"), *parts])
        sections.append(f'<section id="step-{n}">{inside}</section>\n')
        contents.append(f'<li><a href="#step-{n}">{title}</a></li>')
    features = [term for term in fit.terms if term != INTERCEPT] or ["a constant"]
    named = features[:MOST_NAMED] + (["…"] if features[MOST_NAMED:] else [])
    about = f"{fit.response} from {', '.join(named)}"
    opening = [f"Predicting {about}, with {count(len(fit.y), 'row')} of data.", *notes]
    body = f"""<header><h1>Least squares, step by step</h1>
{_written(map(Paragraph, opening))}
<nav aria-label="The steps"><ol>{"".join(contents)}</ol></nav></header>
<main>
{"".join(sections)}</main>"""
    script = "".join(html.asset(__name__, name) for name in ("knobs.js", "stepper.js"))
    return html.page(f"Least squares: {about}", body, html.asset(__name__, "lesson.css"), script)


def _written(parts: Iterable[Block | str]) -> str:
    return "\n".join(part if isinstance(part, str) else html.write(part) for part in parts)
