"""Which columns of a table are y, the features and the weights."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..exact import InputError
from ..exact.features import check_model
from ..notation import printable, quoted
from .column import Column, is_word

_ROW_NAMES = ("", "#", "Unnamed: 0")  # how R, spreadsheets and pandas head their row names
_WITH_UNIT = re.compile(r"[-(]?[$€£¥] ?-?[\d.,]+\)?|-?[\d.,]+(?: ?[%$€£°].?| [^\W\d]\S{0,4})")


def label(column: Column) -> str:
    """A column as messages name it."""
    return f"column {column.number}" + (f" ({quoted(column.name)})" if column.name else "")


@dataclass
class Choice:
    """The columns of the model, with the features under their names."""

    columns: list[Column]
    y: Column
    features: dict[str, Column]
    weights: Column | None
    left_out: list[Column]  # what a default passed over

    @staticmethod
    def of(
        columns: list[Column],
        y: str | int | None,
        x: Sequence[str | int],
        weights: str | int | None,
    ) -> "Choice":
        """By default y is the last numeric column, and the features are the other ones."""
        if len(columns) == 1:
            raise InputError(
                "there is only one column, and a fit needs x and y. "
                "Columns are separated by commas, semicolons, tabs or spaces"
            )
        features = [find(columns, name) for name in x]
        if twice := [column for column in features if features.count(column) > 1]:
            raise InputError(f"{label(twice[0])} is chosen twice")
        weight = None if weights is None else find(columns, weights)
        response = None if y is None else find(columns, y)
        others = [column for column in columns if column not in (*features, weight, response)]
        if features and response:
            others = []
        left_out = [column for column in others if _why_left_out(column, columns)]
        passed_over = set(left_out)
        numeric = [column for column in others if column not in passed_over]
        if response is None:
            if not numeric:
                raise InputError(f"there is no numeric column for y. {_listing(columns, left_out)}")
            response = numeric.pop()
            left_out = [c for c in left_out if c.number > response.number or not features]
        for column in left_out:
            if _has_units(column):  # leaving it out would quietly make another model
                raise InputError(
                    f"{label(column)}: {_example(column)} is not a number. Take the units out of "
                    "its cells, or choose the columns with `y=` and `x=`"
                )
        features = features or numeric
        if not features:
            raise InputError(
                f"a fit needs a numeric column beside y. {_listing(columns, left_out)}"
            )
        check_model(len(features), degree=1, intercept=False)
        return Choice(columns, response, _named(features), weight, left_out)

    @property
    def used(self) -> list[Column]:
        chosen = [*self.features.values(), self.y, *filter(None, [self.weights])]
        return list({column.number: column for column in chosen}.values())

    def notes(self, quiet: bool) -> list[str]:
        """What a reader should know about this choice."""
        notes = []
        if not quiet and not any(column.name for column in self.columns):
            roles = {"y": self.y} | self.features
            where = ", ".join(f"{name} is column {column.number}" for name, column in roles.items())
            notes.append(f"There is no header: {where}.")
        if self.left_out:
            notes.append(f"Left out {_reasons(self.left_out, self.columns)}.")
        return notes


def loosely(name: str) -> str:
    """A name without its letter case and spare spaces."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def find(columns: list[Column], wanted: str | int) -> Column:
    """A column by its name, exactly or forgiving case and spaces, or by its number from 1."""
    forms: list[Callable[[str], str]] = [str.strip, loosely]
    for form in forms if isinstance(wanted, str) and wanted.strip() else []:
        matches = [column for column in columns if form(column.name) == form(str(wanted))]
        if len(matches) > 1:
            both = " and ".join(f"column {column.number}" for column in matches[:5])
            where = f"line {matches[0].header_line}"
            raise InputError(f"{where}: {quoted(str(wanted))} names {both}, so choose by number")
        if matches:
            return matches[0]
    for column in columns:
        if str(column.number) == str(wanted).strip():
            return column
    raise InputError(f"there is no column {quoted(str(wanted))}. {_listing(columns, [])}")


def _named(features: list[Column]) -> dict[str, Column]:
    """A different name for each feature."""
    alone = len(features) == 1
    names = [printable(c.name) or ("x" if alone else f"x{c.number}") for c in features]
    uses = Counter(names)
    return {
        name if uses[name] == 1 else f"{name} (column {column.number})": column
        for name, column in zip(names, features)
    }


def _why_left_out(column: Column, columns: list[Column]) -> str:
    if column.number == 1 and column.name in _ROW_NAMES and any(c.name for c in columns[1:]):
        return "row names"
    if column.is_numeric:
        return ""
    example = _example(column)
    return f"text, such as {example}" if example else "no values"


def _has_units(column: Column) -> bool:
    """Whether a text column is really numbers, all with one currency or unit."""
    words = list(filter(is_word, column.shapes))
    units = {word.strip("-+()9., ") for word in words}
    return (
        len(units) == 1 and column.name not in _ROW_NAMES and all(map(_WITH_UNIT.fullmatch, words))
    )


def _example(column: Column) -> str:
    return next((quoted(cell) for cell in column.cells() if is_word(cell)), "")


def _reasons(left_out: list[Column], columns: list[Column]) -> str:
    reasons = [
        f"{printable(c.name[:40]) or label(c)} ({_why_left_out(c, columns)})" for c in left_out[:12]
    ]
    return ", ".join(reasons) + (f" and {len(left_out) - 12:,} more" if left_out[12:] else "")


def _listing(columns: list[Column], left_out: list[Column]) -> str:
    if left_out:
        return f"These are not numeric: {_reasons(left_out, columns)}"
    names = [f"{c.number} {quoted(c.name) if c.name else '(no name)'}" for c in columns[:60]]
    return f"The columns are: {', '.join(names)}{', …' if columns[60:] else ''}"
