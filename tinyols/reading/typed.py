"""Matrices as people type or paste them: 1 2; 3 4, [[1, 2], [3, 4]], LaTeX, and the rest."""

import re
from typing import NamedTuple

from ..exact import InputError
from ..formula.functions import as_matrix, upright
from ..formula.grammar import PLAIN, parse
from ..formula.layout import NO_DECIMAL_COMMAS
from ..formula.spelling import spelled
from ..formula.tokens import Token, outside_brackets, tokens
from ..formula.tree import Formula
from ..formula.value import value_of
from ..matrix import Matrix
from ..vector import Vector


class Typed(NamedTuple):
    matrix: Matrix
    bar: int | None  # how many columns stand left of the bar

    def sides(self) -> tuple[Matrix, Matrix]:
        """What stands left of the bar, and right of it."""
        return self.matrix[:, : self.bar], self.matrix[:, self.bar :]

    def system(self) -> tuple[Matrix, Vector]:
        """The A and b of A | b."""
        A, right = self.sides()
        if right.width != 1:
            raise InputError(f"one column belongs right of the bar, but there are {right.width}")
        return A, right.columns[0]


def read_matrix(text: str) -> Matrix:
    r"""A matrix in any typed form.

    >>> print(read_matrix("1/6 * [14 -6; -6 3]"))
    [ 7/3   -1 ]
    [  -1  1/2 ]
    """
    return read(text).matrix


def read(text: str) -> Typed:
    """A typed matrix, after any name and =."""
    text = "\n".join(text.splitlines())
    name = re.match(r"[^=≈[]*+[=≈]", text)
    if name and not re.search(r"\d[\s,;&]+[-−+]?\d", name[0]):  # a row of numbers is no name
        text = text[name.end() :]
    return typed(tokens(spelled(text).strip(), PLAIN))


def typed(some: list[Token]) -> Typed:
    """The matrix that these tokens make."""
    bars = [i for i in outside_brackets(some) if some[i].text == "|"]
    if len(bars) == 1 and 0 < bars[0] < len(some) - 1:  # perhaps as in [1 2; 3 4] | [5 6]
        left = typed(some[: bars[0]]).matrix
        if left.height > 1:
            right = as_matrix(upright(typed(some[bars[0] + 1 :]).matrix))
            if left.height != right.height:
                shapes = "a {}×{} on its left but a {}×{}".format(*left.shape, *right.shape)
                raise InputError(f"the bar has {shapes} on its right")
            return Typed(left.beside(right), left.width)
    try:
        return _valued(parse(some, spaced=True))
    except InputError as error:
        if any(token.text in "([{" for token in some):  # perhaps as in 1/6 [1 2; 3 4]
            return _valued(parse(some))
        if "has length" in str(error) and any(token.text == "," for token in some):
            raise InputError(f"{error}. Note that {NO_DECIMAL_COMMAS}") from None
        raise


def _valued(formula: Formula) -> Typed:
    try:
        value = value_of(formula)
    except ZeroDivisionError:
        raise InputError("a number here divides by zero") from None
    kinds = [node.kind for node in formula.nodes()] if formula.kind != "grid" else ["grid"]
    # A plain list lies as it was typed, in a row.
    matrix = as_matrix(value).T if "grid" not in kinds else as_matrix(value)
    bar = next((node.text for node in formula.nodes() if node.kind == "grid"), "")
    return Typed(matrix, int(bar) if bar and "transpose" not in kinds else None)
