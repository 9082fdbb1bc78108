"""tinyols exercise: a sheet of problems and its key; or one of each for every name in a class."""

import random
from argparse import Namespace
from typing import Any

from ..exact import InputError
from ..notation import count, printable
from ..reading.files import MAX_TYPED, read_text
from ..tutor import sheet
from ..tutor.exercises import Exercise, exercises, for_a_class
from . import folder
from .json_text import as_json
from .output import ENDINGS, Result, format_of, say


def run(options: Namespace) -> Result:
    if options.names:
        return _class(options)
    seed = random.randrange(100_000) if options.seed is None else options.seed
    problems = exercises(*_wanted(options, seed), method=options.method, points=options.points)
    if options.seed is None and options.title:
        say(f"The seed is {seed}.")
    return Result(
        _written(problems, format_of(options), options.key, options.answers, options.title)
    )


def _wanted(options: Namespace, seed: int) -> tuple[list[str], int, int | None]:
    return options.kind or ["line"], seed, options.count


def _class(options: Namespace) -> Result:
    if options.output in (None, "-"):
        raise InputError("--for needs -o FOLDER, in which it makes sheets/ and keys/")
    names = folder.file_names(read_text(options.names, options.encoding, MAX_TYPED))
    seed = random.randrange(10**12) if options.seed is None else options.seed
    sheets = for_a_class(
        len(names), *_wanted(options, seed), method=options.method, points=options.points
    )
    form, title, files = options.format or "text", options.title or "Exercises", {}
    ending = next(ending for ending in ENDINGS if ENDINGS[ending] == form)
    for (stem, name), problems in zip(names.items(), sheets):
        files[f"sheets/{stem}{ending}"] = _written(problems, form, False, False, title, name)
        key = _written(problems, form, not options.answers, options.answers, title, name)
        files[f"keys/{stem}{ending}"] = key
    folder.write_new(options.output, files)
    where, options.output = printable(options.output), None
    return Result(
        f"Wrote {count(len(names), 'sheet')} in {where}/sheets, and their keys in {where}/keys.\n"
        f"The seed is {seed}. Keep it to yourself: --seed {seed} makes the same files again."
    )


def _written(
    problems: list[Exercise], form: str, key: bool, answers: bool, title: str, name: str = ""
) -> str:
    """With a name, it is for a class: then it shows no seed, and a key is a file of its own."""
    if form == "json":
        return as_json([_data(exercise, key or answers, not name) for exercise in problems])
    if form == "text":
        return sheet.work_file(problems, key, answers=answers, title=title, name=name)
    if key and name:
        document = sheet.key_alone(problems, title=title, name=name)
    else:
        document = sheet.document(problems, key, answers=answers, title=title, name=name)
    return str(getattr(document, form)())


def _data(exercise: Exercise, has_answer: bool, has_seed: bool) -> dict[str, Any]:
    X, y = exercise.problem.X, exercise.problem.y
    data: dict[str, Any] = {"kind": exercise.kind, "method": exercise.method}
    if has_seed:
        data["seed"] = exercise.seed
    data["number"] = exercise.number
    data |= {"A": X} if y is None else {"X": X, "y": y}
    if exercise.method == "descent":
        data["rate"] = exercise.value("α")
    if has_answer:
        data["answer"] = exercise.answer
    return data
