"""From DATA (a file, standard input or typed text) and a choice of columns to x and y."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..exact import InputError
from ..matrix import Matrix
from ..notation import INTERCEPT, printable, whole
from ..ols import ones_column
from ..vector import Vector
from . import typed
from .choice import Choice, label
from .column import BETWEEN, Column
from .files import read_text
from .layout import Progress, Table, parse_table
from .numbers import Numbers

_FILE_NAME = re.compile(r"\.[A-Za-z]{2,5}$|^[.~]*/|^[\w./-]*[^\W\deE][\w./-]*$")
_TYPED = re.compile(r"^\s*[-+−.\d(\\$⎡]|[;=|[{]")
# A file can hold typed text too: numbers with a bracket or a bar, or with rows as in "1 2; 3 4".
_TYPED_FILE = re.compile(
    r"(?:\s*[({\[]|[-+−.,/\deE\s]*+\||[-−./\d]++(?: ++[-−./\d]++)++ *;\s)[-+−.,;/\deE\s()\[\]{}|]*+"
)
MAX_TYPED = 1_000_000


@dataclass
class Data:
    """The numbers of a model, and what was passed over to get them."""

    x: dict[str, Vector]
    y: Vector
    response: str = "y"
    weights: Vector | None = None
    is_design: bool = False  # whether x was typed as X | y, and so is to be taken as it is
    dropped: dict[int, str] = field(default_factory=dict)  # the reason for each line
    notes: list[str] = field(default_factory=list)


def is_typed(source: str) -> bool:
    """Whether an argument is numbers typed in place, and not the name of a file."""
    is_file = source == "-" or os.path.exists(source) or _FILE_NAME.search(source[:5000])
    return not is_file and bool(_TYPED.search(source))


def read_data(
    source: str | os.PathLike[str],
    y: str | int | None = None,
    x: Sequence[str | int] | str = (),
    weights: str | int | None = None,
    *,
    encoding: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    progress: Progress | None = None,
) -> Data:
    """x and y from a file, from "-" for standard input, or from typed text.

    Columns are chosen by name, or by number from 1. `decimal` is "." or ",".

    >>> data = read_data("(1,2) (2,4) (3,5)")
    >>> print(data.x["x"], data.y)
    (1, 2, 3) (2, 4, 5)
    """
    source = os.fspath(source)
    text = source if is_typed(source) else read_text(source, encoding)
    if text is source or (len(text) < MAX_TYPED and _TYPED_FILE.fullmatch(text)):
        numbers = typed.read(text, max_rows=MAX_TYPED, max_columns=1000)
        if numbers.bar is not None:
            if y or x or weights:
                raise InputError("X | y is taken as it is, so no columns can be chosen from it")
            X, b = numbers.system()
            return Data(_design_columns(X), b, is_design=True)
        cells = (BETWEEN.join(map(whole, column)) for column in numbers.matrix.columns)
        columns = [Column("", j, packed) for j, packed in enumerate(cells, 1)]
        table, values = (
            Table(columns, range(1, numbers.matrix.shape[0] + 1)),
            numbers.matrix.columns,
        )
    else:
        table, values = parse_table(text, header, progress), ()
    del text

    choice = Choice.of(table.columns, y, [x] if isinstance(x, str | int) else x, weights)
    reader = Numbers(table, choice.used, decimal)
    vectors = {}
    for column in choice.used:
        if progress:
            progress(f"converting {label(column)}")
        vectors[column.number] = values[column.number - 1] if values else reader.vector(column)
    data = Data(
        {name: vectors[column.number] for name, column in choice.features.items()},
        vectors[choice.y.number],
        printable(choice.y.name) or "y",
        dropped=reader.dropped,
        notes=choice.notes(quiet=bool(values)),
    )
    if choice.weights:
        data.weights = vectors[choice.weights.number]
        data.dropped = dict(
            sorted((data.dropped | reader.weightless(choice.weights, data.weights)).items())
        )
    if table.titles:
        data.notes.insert(0, f"Passed over {line_list(table.titles)}, above the data.")
    return data


def line_list(lines: Sequence[int], most: int = 12) -> str:
    """Line numbers as they stand in a sentence."""
    more = f" and {len(lines) - most:,} more" if len(lines) > most else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:most]))}{more}"


def _design_columns(X: Matrix) -> dict[str, Vector]:
    """Names for the columns of a given X. Its column of ones is the intercept."""
    intercept = ones_column(X)
    alone = X.shape[1] - (intercept is not None) == 1
    return {
        INTERCEPT if j == intercept else "x" if alone else f"x{j + 1}": column
        for j, column in enumerate(X.columns)
    }
