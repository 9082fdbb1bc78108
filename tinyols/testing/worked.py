"""Worked examples, from books and from the walkthrough."""

import json
from dataclasses import dataclass, field
from fractions import Fraction
from importlib.resources import files
from typing import Any

from .. import ols
from ..matrix import Matrix
from ..vector import Vector


@dataclass(frozen=True)
class Example:
    """A worked example. `answer` holds the published values by name; tinyols did not make them."""

    id: str
    kind: str
    source: str = field(repr=False)
    X: Matrix = field(repr=False)  # the design matrix, or the A of a matrix problem
    y: Vector | None = field(repr=False)
    answer: dict[str, Any] = field(repr=False)
    ridge: Fraction | None = field(repr=False)

    def __str__(self) -> str:
        return self.id


def examples(having: str = "") -> list[Example]:
    """The worked examples, or only those whose answer has this key.

    >>> print(examples("theta")[0].answer["theta"])
    (2/3, 3/2)
    """
    cases = json.loads(files(__package__).joinpath("examples.json").read_text("utf-8"))
    return [_example(case) for case in cases if not having or having in case["answer"]]


def _example(case: dict[str, Any]) -> Example:
    def exactly(value: Any) -> Any:
        if not isinstance(value, list):
            return value and Fraction(value)
        return Matrix(value) if isinstance(value[0], list) else Vector(value)

    X = exactly(case.get("X")) or ols.design_matrix(
        case["x"], case.get("degree", 1), case["kind"] != "origin"
    )
    answer = {name: exactly(value) for name, value in case["answer"].items()}
    return Example(
        case["id"],
        case["kind"],
        case["source"],
        X,
        exactly(case.get("y")),
        answer,
        exactly(case.get("ridge")),
    )
