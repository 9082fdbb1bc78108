"""Columns of data are nearly always plain decimals, which can be read all at once."""

from collections.abc import Sequence
from decimal import Clamped, Context, Decimal, InvalidOperation, Rounded, Subnormal, localcontext
from math import floor, hypot
from typing import Any


def read_decimals(values: Sequence[Any]) -> tuple[list[int], int] | None:
    """Floats or texts as whole numerators over a power of ten. None if any is no plain decimal."""
    try:
        return _short_decimals(values) or _long_decimals(values)
    except (ValueError, ArithmeticError):
        return None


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


_TRAPS = [InvalidOperation, Rounded, Subnormal, Clamped]
_WELL_WITHIN_LIMITS = Context(prec=200, Emin=-400, Emax=400, traps=_TRAPS)


def _long_decimals(values: Sequence[Any]) -> tuple[list[int], int]:
    """Decimals scaled to whole numbers. Anything else raises, and is left to `values.ratio`."""
    texts = list(map(str, values))
    if max(map(len, texts)) > 200:
        raise ValueError
    with localcontext(_WELL_WITHIN_LIMITS) as context:
        decimals = list(map(context.create_decimal, texts))
        places = -int(sum(decimals, Decimal(0)).as_tuple().exponent)  # a sum keeps every place
        scale = Decimal(1).scaleb(places)
        return [int(decimal * scale) for decimal in decimals], 10**places
