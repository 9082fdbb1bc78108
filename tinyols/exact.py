"""From values as people type them, or as NumPy and pandas hold them, to exact numbers."""

import re
from collections.abc import Mapping, Sequence, Set
from decimal import Clamped, Context, Decimal, InvalidOperation, Rounded, Subnormal, localcontext
from fractions import Fraction
from math import floor, hypot, lcm
from numbers import Rational, Real
from typing import Any, cast

from .notation import quoted

Number = int | Fraction | Decimal | float | str

MAX_DIGITS = MAX_EXPONENT = 1000
MAX_DEGREE, MAX_TERMS = 30, 100
DECIMAL = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
NUMBER = re.compile(rf"({DECIMAL})(?:\s*/\s*({DECIMAL}))?")
MINUS_SIGNS = str.maketrans("−–‐‑﹣－", "------")


class InputError(ValueError):
    """Input that cannot be used. The message names the cause."""


def exact(value: Any) -> Fraction:
    """A value as a Fraction. A float counts as the decimal that it prints as.

    >>> print(exact(0.1), exact("−1.5e3"), exact("4/6"))
    1/10 -1500 2/3
    """
    return Fraction(*ratio(value))


def ratio(value: Any) -> tuple[int, int]:
    """A value as a whole numerator and a positive denominator."""
    if type(value) is Fraction or type(value) is int or isinstance(value, Rational):
        return int(value.numerator), int(value.denominator)  # NumPy's own integers overflow
    if getattr(value, "dtype", None) == "bool" and value.shape == ():
        return int(value), 1
    text = str(value).strip().translate(MINUS_SIGNS)
    match = isinstance(value, str | Decimal | Real) and NUMBER.fullmatch(text)
    if not match:
        raise InputError(f"{quoted(str(value))} is not a number")
    if match[2] is None:
        return _decimal(text)
    top, bottom = Fraction(*_decimal(match[1])), Fraction(*_decimal(match[2]))
    if not bottom:
        raise InputError(f"{quoted(text)} divides by zero")
    return (top / bottom).as_integer_ratio()


def _decimal(text: str) -> tuple[int, int]:
    # The size comes first, because building 1e999999999 would never finish.
    digits, _, exponent = text.lower().partition("e")
    if len(digits.lstrip("+-").replace(".", "")) > MAX_DIGITS:
        raise InputError(f"{quoted(text)} is past the limit of {MAX_DIGITS:,} digits")
    if exponent and abs(float(exponent)) > MAX_EXPONENT:
        raise InputError(f"{quoted(text)} has an exponent past the limit of ±{MAX_EXPONENT:,}")
    return Decimal(text).as_integer_ratio()


def over_one_denominator(values: Sequence[Any], place: str) -> tuple[Sequence[int], int]:
    """Whole numerators, and the denominator that they share.

    `place` says where a bad value stands, with {} for its position.

    >>> over_one_denominator(["1/2", "2/3", 1], "entry {}")
    ([3, 4, 6], 6)
    """
    kinds = set(map(type, values))
    if kinds <= {int}:
        return values, 1
    if kinds <= {int, float} or kinds == {str}:
        # Columns of data are nearly always plain decimals, which can be read all at once.
        try:
            return _short_decimals(values) or _long_decimals(values)
        except (ValueError, ArithmeticError):
            pass  # one at a time, then
    ratios: list[tuple[int, int]] = []
    try:
        for value in values:
            ratios.append(ratio(value))
    except InputError as error:
        raise InputError(f"{place.replace('{}', str(len(ratios) + 1), 1)}: {error}") from None
    common = lcm(*{bottom for _, bottom in ratios})
    return [top * (common // bottom) for top, bottom in ratios], common


def _short_decimals(values: Sequence[Any]) -> tuple[list[int], int] | None:
    """Decimals of up to 15 digits, scaled to whole numbers; None for anything else.

    No two such decimals share a float. So if numerator / scale gives the same float as the
    value, it is the value, exactly.
    """
    sample = values[:: len(values) // 8 + 1]
    places = max([len(str(value).partition(".")[2]) for value in sample])
    if places > 12:
        return None
    if type(values[0]) is str:
        if max(map(len, values)) > 15 or "".join(values).encode().translate(None, b"0123456789.-"):
            return None
        values = list(map(float, values))
    scale = 10.0**places
    numerators = [floor(value * scale + 0.5) for value in values]
    # hypot is a quick upper bound on the largest value.
    if hypot(*values) * scale < 1e15 and [n / scale for n in numerators] == list(values):
        return numerators, 10**places
    return None


_ODD = [InvalidOperation, Rounded, Subnormal, Clamped]
_WELL_WITHIN_LIMITS = Context(prec=200, Emin=-400, Emax=400, traps=_ODD)


def _long_decimals(values: Sequence[Any]) -> tuple[list[int], int]:
    """Decimals scaled to whole numbers. Anything odd raises, and is left to `exact`."""
    texts = list(map(str, values))
    if max(map(len, texts)) > 200:
        raise ValueError
    with localcontext(_WELL_WITHIN_LIMITS) as context:
        decimals = list(map(context.create_decimal, texts))
        places = -int(sum(decimals, Decimal(0)).as_tuple().exponent)  # a sum keeps every place
        scale = Decimal(1).scaleb(places)
        return [int(decimal * scale) for decimal in decimals], 10**places


def listed(values: Any, keep: type = tuple) -> Sequence[Any]:
    """The items of a list, a generator, an array or a pandas column; the rows of a frame.

    A value of the type `keep` is left as it is: unpacking a Vector would only waste time.
    """
    if type(values) is list or type(values) is tuple:
        return values
    if type(values) is keep:
        return cast("Sequence[Any]", values)
    if hasattr(values, "columns") and hasattr(values, "items"):  # a frame iterates as its labels
        return list(zip(*[listed(column) for _, column in values.items()]))
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    if not is_list(values) or isinstance(values, Set | Mapping):
        raise InputError(f"expected a list of values, in order, but got {quoted(str(values))}")
    if str(getattr(values, "dtype", "")) in ("float64", "int64"):
        values = values.tolist()  # not for float32, whose 0.1 would become 0.10000000149
    return list(values)


def is_list(value: Any) -> bool:
    """Whether this holds several values. Text is one value, although it can be iterated."""
    several = hasattr(value, "__iter__") and not isinstance(value, (str, bytes))
    return several and getattr(value, "ndim", 1) > 0


def grid(rows: Any, keep: type = tuple) -> list[Sequence[Any]]:
    """Rows of values, checked to be there and to be equally long."""
    table = [row if type(row) is list else listed(row, keep) for row in listed(rows)]
    if len(set(map(len, table))) > 1:
        i, row = next((i, row) for i, row in enumerate(table, 1) if len(row) != len(table[0]))
        raise InputError(f"row {i} has length {len(row)}, but row 1 has length {len(table[0])}")
    if not table or not table[0]:
        raise InputError("a matrix needs at least one row and one column")
    return table


def check_model(features: int, degree: int, intercept: bool) -> None:
    """Refuse a model that has no meaning, or that would take too long."""
    if not hasattr(degree, "__index__") or not 1 <= degree <= MAX_DEGREE:
        raise InputError(f"the degree must be a whole number from 1 to the limit of {MAX_DEGREE}")
    if features == 0:
        raise InputError("there is no feature: a fit needs a column of x beside y")
    if degree > 1 and features > 1:
        raise InputError(f"a degree above 1 needs exactly one feature, and there are {features}")
    if (terms := features * degree + intercept) > MAX_TERMS:
        raise InputError(f"the model has {terms:,} terms, past the limit of {MAX_TERMS}")


def named_columns(x: Any, keep: type = tuple) -> list[tuple[str, Any]]:
    """The name and values of each feature, from one column, rows, a dict or a pandas frame.

    >>> named_columns([[1, 2], [3, 4]])
    [('x1', (1, 3)), ('x2', (2, 4))]
    """
    labelled: list[tuple[Any, Any]]
    if hasattr(x, "items") and getattr(x, "ndim", 2) == 2:
        labelled = [(label, listed(column, keep)) for label, column in x.items()]
        if len(lengths := {len(column): label for label, column in labelled}) > 1:
            sizes = (f"{quoted(str(label))} has {length}" for length, label in lengths.items())
            raise InputError(f"the columns differ in length: {', '.join(sizes)}")
    elif hasattr(x, "columns"):  # a Matrix
        labelled = [(None, column) for column in x.columns]
    elif (rows := listed(x)) and is_list(rows[0]):
        labelled = [(None, column) for column in zip(*grid(rows))]
    else:
        if not rows:
            raise InputError("there are no rows of data")
        labelled = [(getattr(x, "name", None), rows)]
    return [
        (label if isinstance(label, str) else f"x{j}" if len(labelled) > 1 else "x", column)
        for j, (label, column) in enumerate(labelled, 1)
    ]
