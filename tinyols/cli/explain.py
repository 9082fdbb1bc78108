"""tinyols explain: the worked solution, or the whole lesson as a page."""

import os
from argparse import Namespace

from ..tutor.explain import Solution
from .modelling import load, notes
from .output import Result

ENDINGS = {".md": "markdown", ".tex": "latex", ".html": "html", ".htm": "html"}


def run(options: Namespace) -> Result:
    fit, data = load(options, shortest=True)
    ending = os.path.splitext(options.output or "")[1].lower()
    chosen = options.format or ENDINGS.get(ending, "text")
    if chosen == "html":
        from ..tutor.lesson import page  # it loads the figures, which the other formats can spare

        return Result(page(fit, notes(fit, data)))
    return Result(getattr(Solution(fit).document(notes(fit, data)), chosen)())
