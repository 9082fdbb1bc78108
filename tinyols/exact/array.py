"""What a Vector and a Matrix have in common: operators, and the ways out to other programs."""

from importlib import import_module
from typing import Any, Self

from .. import notation
from .containers import is_list
from .values import Number, ratio


class Array:
    """All arithmetic with + − * / comes down to `plus` and `scaled`."""

    __slots__ = ()
    __array_priority__ = 100  # asks NumPy to leave `number * vector` to us, and so keep it exact

    def plus(self, other: Any) -> Self:
        raise NotImplementedError

    def scaled(self, top: int, bottom: int) -> Self:
        raise NotImplementedError

    def tolist(self) -> list[Any]:
        raise NotImplementedError

    def glance(self) -> list[list[str]]:
        """The entries as text, less the middle of a long list."""
        raise NotImplementedError

    def __add__(self, other: Any) -> Self:
        return self.plus(other)

    def __radd__(self, other: Any) -> Self:
        return self if type(other) is int and other == 0 else self.plus(other)  # sum starts at 0

    def __rsub__(self, other: Any) -> Self:
        return (-self).plus(other)

    def __neg__(self) -> Self:
        return self.scaled(-1, 1)

    def __mul__(self, factor: Number) -> Self:
        if is_list(factor):
            raise TypeError("* scales by a number; for the dot product or a matrix product, use @")
        return self.scaled(*ratio(factor))

    __rmul__ = __mul__

    def __truediv__(self, divisor: Number) -> Self:
        top, bottom = ratio(divisor)
        if top == 0:
            raise ZeroDivisionError("cannot divide by zero")
        return self.scaled(bottom, top)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """What numpy.array makes of it: floats, or with dtype=object the Fractions."""
        if copy is False:
            raise ValueError("exact numbers cannot be shared with NumPy, only copied")
        return import_module("numpy").array(self.tolist(), float if dtype is None else dtype)

    def _repr_latex_(self) -> str:  # what Jupyter shows
        cells = [list(map(notation.number_latex, row)) for row in self.glance()]
        return f"${notation.grid_latex(cells)}$"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:  # and stores beside that
        cells = self.glance()
        shortened = any("⋮" in row or "…" in row for row in cells)
        printer.text(notation.grid_text(cells) if shortened else repr(self))
