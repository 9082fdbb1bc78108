"""What to say about a wrong line: the entry, and the sum that it should have been."""

from contextlib import suppress

from ..matrix import Matrix
from ..notation import count, equals
from .line import Line, Reading
from .problem import NUMBERS, VECTORS
from .stages import STUCK
from .writing import Pen, typed


def correction(line: Line, reading: Reading) -> str:
    """A sentence that sets a line against what it should have been."""
    name, value, (path, convention, target) = line.name, line.value, reading
    pen = Pen(decimals=line.slack is not None and any(map(any, line.slack)))
    if target is None:
        why = "the determinant is 0" if name == "inverse" else "y does not vary"
        return f"There is no {name}, because {why}: write {name} = none."
    if value is None:
        return f"It does exist, and is {typed(target)}."
    if not (gaps := line.gaps(target)):
        shapes = f"{_shape(name, target)}, not {_shape(name, value)}"
        return f"It should be {shapes}: {typed(target)}."
    if name == "theta" and path.value("inverse") is None:
        theta, A, b = value.columns[0], path["XtX"], path["Xty"]
        i = next(i for i, row in enumerate(A.rows) if row.dot(theta) != b[i, 0])
        got = equals(pen.products(A.rows[i], theta), pen.number(A.rows[i].dot(theta)))
        return (
            f"It does not solve XᵀXθ = Xᵀy: row {i + 1} gives {got}, not {pen.number(b[i, 0])}. "
            f"One of the many that do is {typed(target)}."
        )

    i, j = gaps[0]
    should = pen.number(target[i, j])
    with suppress(*STUCK):
        if working := path.working(name, i, j, convention, pen):
            should = equals(working.replace("≈", ""), "≈" * ("≈" in working) + should)
    entry = f"The entry in row {i + 1}" + ("" if name in VECTORS else f", column {j + 1}")
    subject = "It" if value.shape == (1, 1) else entry
    more = f" In all, {len(gaps)} entries differ." if gaps[1:] else ""
    return f"{subject} should be {should}, not {pen.number(value[i, j])}.{more}"


def _shape(name: str, value: Matrix) -> str:
    if name in VECTORS + NUMBERS and value.shape[1] == 1:
        return count(value.shape[0], "number")
    return "{}×{}".format(*value.shape)
