"""The value of a formula, in exact arithmetic. Nothing here ever runs what was typed."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce

from ..exact import InputError
from ..matrix import Matrix
from ..notation import quoted
from ..vector import Vector, ones
from . import irrational
from .functions import FUNCTIONS, Value, as_matrix, as_vector, each, shape, tidy, upright
from .tree import Formula

Scope = Callable[[str], Value]  # the value of each name
MAX_DIGITS = 100_000


def no_names(name: str) -> Value:
    if name == "π":
        return Fraction(irrational.PI)
    raise InputError(f"{quoted(name)} is not a number")


def value_of(
    formula: Formula,
    scope: Scope = no_names,
    functions: Mapping[str, Callable[..., Value]] = FUNCTIONS,
) -> Value:
    """Between two lists, · and × are the dot product, and no sign multiplies entry by entry.

    >>> from .grammar import formula
    >>> print(value_of(formula("1/6 [14 -6; -6 3] (11, 25)")), value_of(formula("Σ(1, 2, 3)²")))
    (2/3, 3/2) 14
    """

    def evaluated(node: Formula) -> Value:
        match node.kind:
            case "number":
                return node.value
            case "name" | "label":
                return scope(node.text)
            case "sum" if node.parts[-1].text == "±":
                *terms, reach = node.parts
                middle = reduce(add, map(evaluated, terms))
                return _block([[add(middle, evaluated(reach))], [add(middle, -evaluated(reach))]])
        parts = [evaluated(part) for part in node.parts if node.kind != "grid"]
        match node.kind:
            case "sum":
                return reduce(add, parts)
            case "minus":
                return -parts[0]
            case "product":
                result = parts[0]
                for gap, factor in zip(node.text, parts[1:]):
                    result = _limited(multiply(result, factor, dot=gap in "·×"))
                return result
            case "quotient":
                return _limited(multiply(parts[0], _reciprocal(parts[1])))
            case "power":
                return raise_to(*parts)
            case "transpose":
                return tidy(as_matrix(parts[0]).T)
            case "subscript":
                return pick(parts[0], node.text)
            case "call":
                return tidy(_called(functions, node.text, parts))
            case "list":
                return upright(_block([parts]))
            case "grid":
                return _block([[evaluated(entry) for entry in row.parts] for row in node.parts])
        return parts[0]  # brackets

    return evaluated(formula)


def _called(functions: Mapping[str, Callable[..., Value]], name: str, given: list[Value]) -> Value:
    if name not in functions:
        raise InputError(f"{quoted(name)} is not a function that I know")
    if name != "dot" and name in FUNCTIONS and given[1:]:
        return functions[name](_block([given]))
    if name == "dot" and len(given) != 2:
        raise InputError("a dot product takes two lists")
    return functions[name](*given)


def add(a: Value, b: Value) -> Value:
    """A number is added to each entry of a list."""
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return _limited(a + b)
    if len(shape(a)) == 2 or len(shape(b)) == 2:
        return as_matrix(a) + as_matrix(b)
    u, v = as_vector(a), as_vector(b)
    if isinstance(a, Fraction):
        u = a * ones(len(v))
    if isinstance(b, Fraction):
        v = b * ones(len(u))
    return u + v


def multiply(a: Value, b: Value, dot: bool = False) -> Value:
    if isinstance(a, Fraction):
        return b * a
    if isinstance(b, Fraction):
        return a * b
    if isinstance(a, Vector) and isinstance(b, Vector):
        return a.dot(b) if dot else a.times(b)
    if isinstance(a, Matrix) and isinstance(b, Vector) and a.height > a.width == len(b):
        return a.mix(b)  # a tall matrix need not be cut into rows
    left, right = as_matrix(a), as_matrix(b)
    if left.width != right.height:  # a list may have been typed lying the other way
        if right.height == 1:
            right = right.T
        elif left.width == 1:
            left = left.T
    return tidy(left @ right)


def _reciprocal(value: Value) -> Value:
    if len(shape(value)) == 2:
        raise InputError("a matrix cannot be divided by: multiply by its inverse")
    return each(lambda entry: 1 / entry)(upright(value))


def raise_to(base: Value, exponent: Value) -> Value:
    """A list, on either side, is taken entry by entry."""
    if not isinstance(exponent, Fraction):
        return each(lambda entry: as_vector(raise_to(base, entry))[0])(as_vector(exponent))
    if isinstance(base, Vector) and exponent == 2:
        return _limited(base.times(base))
    if len(shape(base)) < 2:
        return each(lambda entry: _power(entry, exponent))(upright(base))
    if exponent.denominator != 1 or abs(exponent) > 100:
        raise InputError("the power of a matrix is a whole number, up to a limit of ±100")
    _check_size(_size(base) * abs(exponent))
    return as_matrix(base) ** int(exponent)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator > 2 and base:
        return irrational.exp(exponent * irrational.ln(base))
    _check_size(_size(base) * abs(exponent))
    return (irrational.root(base) if exponent.denominator == 2 else base) ** exponent.numerator


def _size(value: Value) -> int:
    """About how many digits the longest number in a value has."""
    if isinstance(value, Matrix):
        return max(map(_size, value.rows))
    top = value.numerator if isinstance(value, Fraction) else max(map(abs, value.numerators))
    return max(top.bit_length(), value.denominator.bit_length()) * 3 // 10 + 1


def _check_size(digits: Fraction | int) -> None:
    if digits > MAX_DIGITS:
        raise InputError(f"a number in this formula is past the limit of {MAX_DIGITS:,} digits")


def _limited(value: Value) -> Value:
    _check_size(_size(value))
    return value


def pick(whole: Value, digits: str) -> Value:
    """An entry of a list, or a column or an entry of a matrix, counted from 1."""
    A = as_matrix(upright(whole))
    if len(digits) > 9:
        raise InputError(f"there is no entry {quoted(digits)}")
    places = [int(place) - 1 for place in digits.rstrip(".").split(",")]
    if A.width > 1 and len(places) == 1 and len(digits) == 2 and places[0] >= A.width:
        places = [int(digit) - 1 for digit in digits]
    limits = A.shape if places[1:] or A.width == 1 else [A.width]
    if not all(0 <= place < limit for place, limit in zip(places, limits)):
        raise InputError(f"there is no entry {digits} in a {A.height}×{A.width}")
    if places[1:]:
        return A[places[0], places[1]]
    return A[places[0], 0] if A.width == 1 else tidy(A.columns[places[0]])


def _block(rows: list[list[Value]]) -> Value:
    """A grid of numbers; or a row of vectors and matrices, side by side."""
    if all(isinstance(entry, Fraction) for row in rows for entry in row):
        return tidy(Matrix(rows))
    if rows[1:] or any(isinstance(entry, Fraction) for entry in rows[0]):
        raise InputError("numbers and lists of numbers are mixed in one matrix")
    blocks = [as_matrix(upright(entry)) for entry in rows[0]]
    if len({block.height for block in blocks}) > 1:
        shapes = " beside a ".join("{}×{}".format(*block.shape) for block in blocks[:4])
        raise InputError(f"a {shapes} do not make a matrix")
    return tidy(reduce(Matrix.beside, blocks))
