"""The problem that a piece of work sets, in each of the forms that books give it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from ... import ols
from ...formula import tree
from ...formula.functions import Value, diagonal, entries, shape, tidy
from ...formula.tree import Formula
from ...matrix import Matrix
from ...reading.claims import Claim
from ...reading.columns import cell_claims
from ...reading.operations import Operation, State
from ...vector import Vector
from ..quantities.known import Known
from ..quantities.table import Route
from .data import Data, find_data, numbers
from .letters import ASKS, NAMES
from .model import ONES, Model, feature_names, find_model
from .steps import Task, tasks

INFERENCE = {"F", "t", "s", "se", "SE", "s²", "CI", "t★", "MSR"}


@dataclass(frozen=True)
class Problem:
    known: Known
    names: dict[str, list[Formula]]  # what the names of its data and its model mean
    features: list[str]
    terms: list[Formula]  # in the order of the columns of X
    entries: list[str]  # the name of each entry of θ, in that order
    counted: list[str]  # the same, counting from the intercept
    letters: frozenset[str]  # that its model fixes
    lists: frozenset[str]  # the names of its lists of data
    ways: tuple[str, ...] = ()  # how this form differs from ours
    ours: "Problem | None" = None

    def routed(self, name: str) -> Formula | None:
        """How the problem itself makes a name, as it makes y of the logarithms of the data."""
        return self.known.own_routes[name][0].formula if name in self.known.own_routes else None

    @property
    def numbers(self) -> frozenset[Fraction]:
        """Those that are given, and so are not rounded."""
        lists = [value for value in self.known.givens.values() if len(shape(value)) < 2]
        return frozenset(abs(entry) for value in lists for entry in entries(value))

    @cached_property
    def sample(self) -> Known:
        """Rows on which an equation in x can be tried: the data, or else some made-up ones."""
        if self.known.has("X") and self.known.has("y"):
            return self.known
        size = len(self.terms) + len(self.features) + 1
        rows = Vector(range(1, size + 1))
        made = {name: Vector(x ** (j + 1) for x in rows) for j, name in enumerate(self.features)}
        raws = {f"raw {name}": rows for name in "xy" if name in self.known.own_routes}
        return self.known.having({k: v for k, v in (made | {"y": rows}).items() if f"raw {k}" not in raws} | raws)

    def recoded(self, feature: str, values: Vector, name: str) -> "Problem":
        """The same problem, with a feature shifted or scaled: year − 2020 in place of year."""
        old, raw = self.known[feature], tree.name(f"raw {feature}")
        assert isinstance(old, Vector)
        shift, stretch = ols.fit(old, values).theta
        route = tree.total(tree.product(tree.number(stretch), raw), tree.number(shift))
        givens = {key: value for key, value in self.known.givens.items() if key != feature}
        routes = {**self.known.own_routes, feature: [_route(route)]}
        known = replace(self.known, givens=givens | {raw.text: old}, own_routes=routes)
        new = tree.name(feature)
        names = {k: [raw, new] if v[0] == new else v for k, v in self.names.items()}
        names |= {name: [new]} if name else {}
        return replace(self, known=known, names=names, ways=(*self.ways, "x shifted or scaled"), ours=self)


def problems(lines: list[Claim | Operation | State]) -> tuple[list[Problem], list[Task]]:
    """Each form of the problem, ours first; and the working that is left to judge."""
    claims = [line for line in lines if isinstance(line, Claim)]
    data = find_data(claims)
    width = None if data.used else _width_of_summaries(claims)
    features = len(data.features) or (width - 1 if width and width > 1 else 1)
    model = find_model(claims, data, features)
    settings, used = _settings(claims)
    if data.matrix:
        model = _of_matrix(data.matrix, model)
    taken = {id(claim) for claim in (*data.used, *data.mentioned, *model.used, *used)}
    working = [line for line in lines if id(line) not in taken]
    working = [c for w in working for c in (cell_claims(w) if isinstance(w, Claim) and w.lines else [w])]
    working.sort(key=lambda line: line.line)

    is_inference = any(_head(claim) in INFERENCE for claim in claims if id(claim) not in taken)
    has_rate = "α" in settings and not is_inference
    work, steps, starts = tasks(working, len(model.terms), len(data.y or ()), has_rate, set(model.letters))
    left = [line for line in working if isinstance(line, Claim)]
    forms = list(_forms(data, model, settings | starts, steps, is_inference))
    if len(left) == len(working) and not any(map(_shows_order, left)):
        forms = [form for form in forms if form.terms == forms[0].terms]
    return [forms[0], *(replace(form, ours=forms[0]) for form in forms[1:])], work


def _shows_order(claim: Claim) -> bool:
    """Whether a claim could tell in which order the columns of X stand."""
    is_numbered = claim.subject.kind == "subscript" and not claim.lines
    return is_numbered or any(node.kind in ("list", "grid") for node in claim.result.nodes())


def _head(claim: Claim) -> str:
    """The name that a claim is about, less what qualifies it."""
    head = claim.subject.text if claim.subject.kind == "call" else claim.name.rstrip("0123456789")
    return "se" if ASKS.get(head) == ["error"] else head.replace("\u0302", "").replace("σ", "s")


def _settings(claims: list[Claim]) -> tuple[dict[str, Value], list[Claim]]:
    """λ and α. An α with a hat, or one that is worked out, is an intercept."""
    settings, used = dict[str, Value](), []
    has_beta = any(claim.name.strip("\u0302") == "β" and not shape(numbers(claim) or Fraction()) for claim in claims)
    for claim in claims:
        meaning, value = NAMES.get(claim.subject.text, [""])[0], numbers(claim)
        is_plain = all(side.readings and side.readings[0].kind == "name" for side in claim.sides[:-1])
        is_intercept = claim.name == "α" and has_beta
        if meaning in ("λ", "α") and isinstance(value, Fraction) and is_plain and not is_intercept:
            settings.setdefault(meaning, value)
            used.append(claim)
    return settings, used


def _width_of_summaries(claims: list[Claim]) -> int | None:
    """How many terms a problem without data has, where a matrix or a count of features says."""
    for claim in claims:
        value = numbers(claim)
        if value is not None and len(size := shape(value)) == 2 and size[0] == size[1]:
            return size[0]
        if claim.name in ("k", "p") and value in range(2, 100):
            return int(str(value)) + 1
    return None


def _of_matrix(X: Matrix, stated: Model) -> Model:
    """The terms of a matrix that is taken as it is: ones, the powers of one x, or features."""
    ones = ols.ones_column(X)
    others = [column for j, column in enumerate(X.columns) if j != ones]
    terms = list(map(tree.name, feature_names(len(others)))) if others else []
    for x in others[:1] + others[-1:] if len(others) in (2, 3) else ():
        powers = [Vector(v**power for v in x) for power in range(1, len(others) + 1)]
        if set(powers) == set(others) and len(set(powers)) == len(others):
            degrees = [powers.index(column) + 1 for column in others]
            terms = [tree.power(tree.name("x"), d) if d > 1 else tree.name("x") for d in degrees]
    if ones is not None:
        terms.insert(ones, ONES)
    letters: dict[str, int | str] = {}
    if len(stated.terms) == len(terms) and not stated.logged:
        is_same = set(stated.terms) == set(terms)
        letters = {k: terms.index(stated.terms[int(j)]) if is_same else j for k, j in stated.letters.items()}
    return Model(terms, letters, is_fixed=True, used=stated.used)


def _forms(
    data: Data, model: Model, settings: dict[str, Value], steps: dict[int, int], is_inference: bool
) -> Iterator[Problem]:
    counted = sorted(model.terms, key=lambda term: term != ONES)
    orders = {"": model.terms if model.is_fixed else counted}
    if not model.is_fixed and ONES in counted:
        orders["the column of ones last"] = [*counted[1:], ONES]
    if not model.is_fixed and any(term.kind == "power" for term in counted):
        orders["the powers descending"] = counted[::-1]
    charges = ["", "the intercept charged too"] if "λ" in settings and ONES in counted else [""]
    bases = ["", "logarithms to base 10"] if model.logged else [""]
    for order, terms in orders.items():
        for charge in charges:
            for base in bases:
                problem = _form(data, model, terms, settings, bool(charge), bool(base))
                traits = problem.known.traits | ({"inference"} if is_inference else set())
                known = replace(problem.known, steps=steps, traits=traits)
                yield replace(problem, known=known, ways=tuple(filter(None, [order, charge, base])))


def _form(
    data: Data,
    model: Model,
    terms: list[Formula],
    settings: dict[str, Value],
    is_charged: bool,
    is_base_10: bool,
) -> Problem:
    features = list(dict.fromkeys(n for t in terms for n in t.names() if n not in ("ones", "π")))
    givens = settings | {"terms": Fraction(len(terms))}
    routes: dict[str, Formula] = {}
    if data.matrix:
        givens["X"] = tidy(data.matrix)
        columns = {term.text: j for j, term in enumerate(terms) if term.text in features}
        routes |= {name: tree.subscript(tree.name("X"), j + 1) for name, j in columns.items()}
        if len(terms) == 1:
            routes = dict.fromkeys(columns, tree.name("X"))
    else:
        givens |= dict(zip(feature_names(len(data.features)), data.features.values()))
        routes["X"] = tree.grid([terms])
    if data.y is not None:
        givens["y"] = tidy(data.y)
    if data.weights:
        givens["w"] = data.weights
    givens["D"] = tidy(diagonal(Vector(is_charged or term != ONES for term in terms)))
    for name in model.logged:
        if name in givens:
            givens[f"raw {name}"] = givens.pop(name)
        routes[name] = tree.call("log10" if is_base_10 else "ln", tree.name(f"raw {name}"))

    is_pair = len(terms) == 2 and ONES in terms
    unknowns = [
        "intercept" if term == ONES else "slope" if is_pair or len(terms) == 1 else f"θ{j}"
        for j, term in enumerate(terms)
    ]
    own = {name: [_route(formula)] for name, formula in routes.items()}
    own["θ"] = [_route(Formula("list", tuple(map(tree.name, unknowns))))]
    for j, entry in enumerate(unknowns, 1):
        own[entry] = [_route(tree.subscript(tree.name("θ"), j))]
        own[f"se_{entry}"] = [_route(tree.subscript(tree.name("errors"), j))]
        own[f"var_{entry}"] = [_route(tree.subscript(tree.name("variances"), j, j))]
    chosen = {"base": "logarithms to base 10"} if is_base_10 else {}
    known = Known(givens, _traits(data, terms, "λ" in settings), own, chosen)

    by_term = dict(zip(terms, unknowns))
    letters = {
        letter: [tree.name(meaning if isinstance(meaning, str) else by_term[model.terms[meaning]])]
        for letter, meaning in model.letters.items()
    }
    counted = sorted(terms, key=lambda t: (t != ONES, t.parts[1].value if t.kind == "power" else 1))
    names = _names(data, features, model.logged)
    names |= {letter: meaning + names.get(letter, []) for letter, meaning in letters.items()}
    return Problem(known, names, features, terms, unknowns, [by_term[t] for t in counted], frozenset(letters), frozenset(data.features))


def _route(formula: Formula) -> Route:
    return Route("", made=formula)


def _traits(data: Data, terms: list[Formula], is_ridge: bool) -> frozenset[str]:
    x, is_plain, X = tree.name("x"), not is_ridge and not data.weights, data.matrix
    traits = {
        "line": is_plain and set(terms) == {ONES, x},
        "origin": is_plain and terms == [x],
        "first": terms == [ONES, x],
        "last": terms == [x, ONES],
        "two": len(terms) == 2,
        "centred": ONES in terms,
        "weighted": bool(data.weights),
        "ridge": is_ridge,
        "best": is_plain,
        "solved": True,
        "unit": True,
        "square": X is not None and X.height == X.width,
        "2×2": X is not None and X.shape == (2, 2),
        "alone": X is not None and data.y is None,
        "data": bool(data.used),
    }
    return frozenset(trait for trait, holds in traits.items() if holds)


def _names(data: Data, features: list[str], logged: str) -> dict[str, list[Formula]]:
    """What the student's names for the data mean."""

    def meant(name: str) -> list[Formula]:
        return [tree.name(f"raw {name}"), tree.name(name)] if name in list(logged) else [tree.name(name)]

    names = {name: meant(name) for name in features if name != "x" or not data.matrix}
    if data.matrix:
        columns = [tree.subscript(tree.name("X"), j + 1) for j in range(data.matrix.width)]
        names |= {name: [c] for name, c in zip(data.features, columns if columns[1:] else [tree.name("X")])}
        names[data.matrix_name] = [tree.name("X")]
        if "x" in features:
            names["t"] = meant("x")
    else:
        names |= dict(zip(data.features, map(meant, feature_names(len(data.features)))))
        names |= {name.upper(): [tree.name(name)] for name in features if name.upper() not in names}
    names |= {"y": meant("y"), data.response: meant("y")}
    return {alias: names[name] for alias, name in data.aliases.items() if name in names} | names
