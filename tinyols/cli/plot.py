"""tinyols plot: one figure, as SVG."""

import os
import sys
from argparse import Namespace

from ..exact import InputError
from ..figures import draw
from .modelling import load, notes
from .output import Result


def run(options: Namespace) -> Result:
    if os.path.splitext(options.output)[1].lower() not in (".svg", ""):
        raise InputError("a figure is an SVG file, so -o needs a name that ends in .svg")
    fit, data = load(options, shortest=True)
    figure = draw(fit, options.figure)
    for note in notes(data):
        print(note, file=sys.stderr)
    return Result(figure.svg)
