"""From DATA and the model options, which fit, explain and plot share, to a fitted model."""

import os
from argparse import Namespace

from ..beyond import model
from ..beyond.ridge import checked_strength
from ..exact import InputError
from ..exact.features import check_model
from ..reading.data import Data, line_list, read_data


def load(options: Namespace, shortest: bool) -> tuple[model.Model, Data]:
    check_model(1, options.degree, intercept=True)
    ridge = None if options.ridge is None else checked_strength(options.ridge)
    paths = options.source, getattr(options, "output", None) or ""
    if all(map(os.path.isfile, paths)) and os.path.samefile(*paths):
        raise InputError("-o names the data file itself, which would be lost: choose another name")
    data = read_data(
        options.source,
        options.y,
        options.x,
        options.weights,
        encoding=options.encoding,
        decimal={"point": ".", "comma": ","}.get(options.decimal),
        header=options.header,
        progress=options.progress,
    )
    if data.is_design and options.degree > 1:
        raise InputError("X | y is taken as it is, so it has no --degree: type points instead")
    options.progress("solving")
    fit = model.fit(
        data.x,
        data.y,
        options.degree,
        intercept=not (options.no_intercept or data.is_design),
        weights=data.weights,
        ridge=ridge,
        shortest=shortest,
        response=data.response,
    )
    return fit, data


def notes(data: Data) -> list[str]:
    """What was dropped or left out, and why."""
    lines: dict[str, list[int]] = {}
    for line, reason in data.dropped.items():
        lines.setdefault(reason, []).append(line)
    return data.notes + [f"Dropped {line_list(found)}: {why}." for why, found in lines.items()]
