"""tinyols exercise: a sheet of problems, and its key."""

import random
from argparse import Namespace
from typing import Any

from ..matrix import Matrix
from ..tutor.exercises import Exercise, exercises
from ..tutor.sheet import document, work_file
from .output import Result, as_json


def run(options: Namespace) -> Result:
    seed = random.randrange(100_000) if options.seed is None else options.seed
    sheet = exercises(options.kind, seed, options.count)
    if options.format == "json":
        return Result(as_json([_data(exercise, options.key) for exercise in sheet]))
    if options.format == "text":
        return Result(work_file(sheet, options.key))
    return Result(getattr(document(sheet, options.key), options.format)())


def _data(exercise: Exercise, key: bool) -> dict[str, Any]:
    X, y = exercise.problem.X, exercise.problem.y
    data: dict[str, Any] = {"kind": exercise.kind, "seed": exercise.seed, "number": exercise.number}
    data |= {"A": X} if y is None else {"X": X, "y": y.columns[0]}
    if key:
        data["answer"] = {name: _shaped(name, value) for name, value in exercise.answer.items()}
    return data


def _shaped(stage: str, value: Matrix) -> Any:
    if stage in ("XtX", "inverse"):
        return value
    return value[0, 0] if stage in ("det", "rss") else value.columns[0]
