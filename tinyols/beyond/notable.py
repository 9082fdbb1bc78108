"""Which rows must be seen, where there is no room to show them all?

Those at the edges, those that the fit misses most, and those that pull on it hardest. The others
are drawn by lot: every tenth row might all belong to one group.
"""

from collections.abc import Iterable
from heapq import nlargest

from ..vector import Vector
from .model import Model


def notable_rows(fit: Model, most: int, also: Iterable[Vector] = ()) -> list[int]:
    """About so many rows, in order. `also` has other columns whose largest entries matter.

    >>> from .model import fit
    >>> 7 in notable_rows(fit(range(100), [500 if x == 7 else x for x in range(100)]), 10)
    True
    """
    m = len(fit.y)
    if m <= most:
        return list(range(m))
    first = fit.X.columns[fit.powers.index(1)] if fit.powers else fit.fitted
    rows = {row for column in (first, fit.y, fit.residuals) for row in _ends(column)}
    few = max(2, most // 20)
    for column in fit.residuals, fit.leverages, *also:
        rows.update(largest(column, few))
    from random import Random  # which a short table can spare

    lot = Random(m).random
    while len(rows) < most:
        rows.add(int(lot() * m))
    return sorted(rows)


def largest(column: Vector, count: int) -> list[int]:
    """The rows whose entries are farthest from 0, the farthest first."""
    sizes = list(map(abs, column.numerators))
    return nlargest(count, range(len(sizes)), key=sizes.__getitem__)


def _ends(column: Vector) -> list[int]:
    return [column.numerators.index(end(column.numerators)) for end in (min, max)]
