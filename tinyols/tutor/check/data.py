"""The data of a problem, picked out from among the claims: points, lists, or a matrix."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from ...exact import InputError
from ...formula.functions import Value, as_matrix, as_vector, diagonal, entries, shape
from ...formula.value import value_of
from ...matrix import Matrix
from ...reading.claims import Claim
from ...reading.typed import Typed, check_size
from ...vector import Vector
from ..quantities import QUANTITIES
from ..quantities.known import STUCK
from .letters import NAMES

POINTS = ("points", "data", "dots", "x,y")
RESPONSES = ("y", "Y", "b", "B")
MAX_POINTS = 1000


@dataclass
class Data:
    """Features and y, as lists; or a matrix, which is taken as it is; or neither."""

    features: dict[str, Vector] = field(default_factory=dict)
    matrix: Matrix | None = None
    y: Vector | None = None
    response: str = "y"
    weights: Vector | None = None
    matrix_name: str = "X"
    aliases: dict[str, str] = field(default_factory=dict)  # hours for x, from "hours (x)"
    used: list[Claim] = field(default_factory=list)
    mentioned: list[Claim] = field(default_factory=list)  # points that are only part of a sentence


def numbers(claim: Claim) -> Value | None:
    """What a claim ends in, if that is only numbers: the reading with the most of them."""
    values = []
    for reading in claim.sides[-1].readings if claim.sides[1:] else ():
        with suppress(*STUCK):
            values.append(value_of(reading))
    return max(values, key=lambda value: len(entries(value)), default=None)


def find_data(claims: list[Claim]) -> Data:
    valued = [(claim, value) for claim in claims if (value := numbers(claim)) is not None]
    lists = [(claim, as_vector(value)) for claim, value in valued if len(shape(value)) == 1]
    points = [(c, v) for c, v in valued if c.name.lower() in POINTS and shape(v)]
    mentioned = [pair for pair in points if pair[0].is_doubtful]  # in a sentence
    points = [pair for pair in points if not pair[0].is_doubtful]
    matrices = [(c, v) for c, v in valued if _names_a_matrix(c, v, first=c is valued[0][0])]
    data = _from_points(points) if points else _from_lists(lists, matrices)
    if (
        not data.used
        and mentioned
        and not (matrices and matrices[0][0].line < mentioned[0][0].line)
    ):
        data = _from_points(mentioned[:1])
    if not data.used and matrices:
        data = _from_matrix(*matrices[0], valued)
    if not data.used:
        for claim in claims:
            if claim.name.lower() in (*POINTS, "x", "a") and claim.sides[-1].problem:
                raise InputError(f"line {claim.line}, {claim.name}: {claim.sides[-1].problem}")
    elif data.y is not None:
        _add_weights(data, valued, claims)
        if len(data.y) > MAX_POINTS:
            line = data.used[0].line
            raise InputError(
                f"line {line}: {len(data.y):,} points are past the limit of {MAX_POINTS:,}"
            )
    data.mentioned = [claim for claim, _ in mentioned]
    return data


def _names_a_matrix(claim: Claim, value: Value, first: bool) -> bool:
    is_grid = len(shape(value)) == 2
    if claim.name in ("A", "X"):
        return is_grid or first
    is_letter = first and re.fullmatch("[A-Za]", claim.name)
    return is_grid and bool(is_letter or claim.name.lower() in ("designmatrix", "x"))


def _from_points(points: list[tuple[Claim, Value]]) -> Data:
    (claim, value), *others = points
    if others:
        raise InputError(
            f"line {others[0][0].line}: the points are already set on line {claim.line}. "
            "Put a line of --- between two problems"
        )
    *features, y = (
        as_matrix(value) if len(shape(value)) == 2 else Matrix([as_vector(value)])
    ).columns
    names = ["x"] if len(features) == 1 else [f"x{j}" for j in range(1, len(features) + 1)]
    return Data(dict(zip(names, features)), y=y, used=[claim])


def _could_be_data(claim: Claim) -> bool:
    """Whether a list has a name that data might have, and not that of something worked out."""
    if claim.subject.kind not in ("name", "subscript") or len(claim.sides) > 2:
        return False
    is_letter = re.fullmatch(r"(?![wWerpθβg])[^\W\d]\d?", claim.name)
    is_word = all(QUANTITIES[meaning].is_number for meaning in NAMES.get(claim.subject.text, ()))
    return bool(is_letter) or (claim.subject.kind == "name" and bool(claim.name[1:]) and is_word)


def _from_lists(lists: list[tuple[Claim, Vector]], matrices: list[tuple[Claim, Value]]) -> Data:
    """The first lists of one length. y is the one called y or b, or else the last."""
    named: dict[str, tuple[Claim, Vector]] = {}
    grids = [claim.line for claim, value in matrices if len(shape(value)) == 2]
    for claim, value in lists:
        if grids and claim.line > grids[0] and not named:
            break  # the matrix came first, so it is the problem
        is_as_long = all(len(value) == len(other) for _, other in named.values())
        has_y = len(named) > 1 and any(name in RESPONSES for name in named)
        is_another = not has_y or (claim.name[:-1] + "1" in named and claim.name[-1].isdigit())
        if _could_be_data(claim) and claim.name not in named and is_another:
            if is_as_long:
                named[claim.name] = claim, value
            elif len(named) == 1 and claim.name in RESPONSES:
                needed = len(next(iter(named.values()))[1])
                raise InputError(
                    f"line {claim.line}: {claim.name} needs {needed} numbers, one for each row, "
                    f"but it has {len(value)}"
                )
        elif len(named) > 1 and not re.fullmatch("w|weights", claim.name):
            break
    if len(named) < 2:
        return Data()
    unnumbered = [name for name in named if not name[-1].isdigit()] or list(named)
    response = next((name for name in RESPONSES if name in named), unnumbered[-1])
    features = {name: value for name, (_, value) in named.items() if name != response}
    data = Data(features, None, named[response][1], response, used=[c for c, _ in named.values()])
    for name, (claim, _) in named.items():
        data.aliases |= dict.fromkeys(claim.words[-1:], name)
    is_column = "X" in features and named["X"][0].result.kind == "grid" and response in "yb"
    if is_column or all(re.fullmatch(r"[aAuvq]\d?", name) for name in features):
        data.matrix = Matrix.from_columns(features.values())  # vectors, and not observations
    return data


def _from_matrix(claim: Claim, value: Value, valued: list[tuple[Claim, Value]]) -> Data:
    X, data = as_matrix(value), Data(matrix_name=claim.name, used=[claim])
    bar = claim.result.text if claim.result.kind == "grid" else ""
    try:
        check_size(Typed(X, int(bar) if bar else None), MAX_POINTS)
    except InputError as error:
        raise InputError(f"line {claim.line}: {error}") from None
    responses = [pair for name in (*RESPONSES, "v", "u") for pair in valued if pair[0].name == name]
    if bar and int(bar) == X.width - 1:
        X, data.y = X[:, :-1], X[:, -1]
    elif responses := [(c, v) for c, v in responses if c is not claim and len(shape(v)) < 2]:
        (other, y), *_ = responses
        data.y, data.response = as_vector(y), other.name
        data.used.append(other)
        X = X.T if X.height == 1 and len(data.y) > 1 else X
        if len(data.y) != X.height:
            raise InputError(
                f"line {other.line}: {other.name} needs {X.height} numbers, one for each row, "
                f"but it has {len(data.y)}"
            )
    data.matrix = X
    return data


def _add_weights(data: Data, valued: list[tuple[Claim, Value]], claims: list[Claim]) -> None:
    """w is the weights if it has one for each row, and could not be θ or goes with a W."""
    assert data.y is not None
    m = len(data.y)
    terms = data.matrix.width if data.matrix else len(data.features) + 1
    has_W = any("W" in claim.name for claim in claims)
    for claim, value in valued:
        if claim.name == "W" and shape(value) == (m, m):
            value = diagonal(value)
        is_weights = claim.name.lower() == "weights" or claim.name == "W"
        if shape(value) == (m,) and (is_weights or claim.name == "w" and (m != terms or has_W)):
            data.weights = as_vector(value)
            data.used.append(claim)
            return
