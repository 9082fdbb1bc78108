"""What a formula of the student's could mean, in the names of the table of quantities."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from ...formula import tree
from ...formula.functions import SPELLINGS
from ...formula.spelling import BAR, HAT
from ...formula.tree import Formula
from ...formula.writing import text
from ...reading.claims import squeezed
from ..quantities import QUANTITIES
from ..quantities.known import STUCK, split
from ..quantities.table import Route, parsed
from .letters import ASKS, ENTRIES, NAMES, NUMBERED, PARTS, RIVALS, plain_name
from .page import Page, key
from .steps import step_number

Choices = dict[str, Any]
Meaning = tuple[Formula, Choices]  # and what had to be assumed for it
_FUNCTIONS = {*SPELLINGS.values(), "|"}
_DATA = "X", "x", "y"
_SPREADS = {"var": "var_", "Var": "var_", "variance": "var_", "s": "s", "sd": "s", "σ": "s"}


class Meanings:
    """`step` is the θ at which names are taken. Unless `unset`, only what the problem settles."""

    def __init__(self, page: Page, step: int, unset: bool = False) -> None:
        self.page, self.problem, self.known = page, page.problem, page.known
        self.step, self.unset = step, unset

    def of(self, node: Formula, choices: Choices, entrywise: bool = False) -> Iterator[Meaning]:
        """Each meaning, the likeliest first. Within Σ and tables, products are `entrywise`."""
        if not any(part.kind in ("name", "call") for part in node.nodes()):
            yield node, choices
            return
        if self.page.own and (own := self.page.own.get(squeezed(text(node)))):
            yield own, choices
            return
        for meaning, made in self._special(node, choices, entrywise):
            yield self._named(meaning), made
        if node.kind == "name" or (node.kind == "call" and node.text not in _FUNCTIONS):
            return
        if node.kind == "subscript" and node.parts[0].kind == "name" and not entrywise:
            return
        for parts, made in self._each(node.parts, choices, entrywise or node.text in ("Σ", "mean")):
            if node.kind == "product":
                gaps = (gap if gap in "·×" and not entrywise else " " for gap in node.text)
                yield self._named(self._paired(parts, list(gaps))), made
            else:
                yield self._named(node.having(parts).bare()), made

    def _each(
        self, nodes: Sequence[Formula], choices: Choices, entrywise: bool
    ) -> Iterator[tuple[list[Formula], Choices]]:
        """Each way to give a meaning to all of these."""
        if len(nodes) < 2:
            yield from (([m], made) for node in nodes for m, made in self.of(node, choices, entrywise))
            return
        left, right = nodes[: len(nodes) // 2], nodes[len(nodes) // 2 :]
        if next(self._each(right, choices, entrywise), None):
            for first, made in self._each(left, choices, entrywise):
                for second, more in self._each(right, made, entrywise):
                    yield first + second, more

    def _special(self, node: Formula, choices: Choices, entrywise: bool) -> Iterator[Meaning]:
        """The meanings that do not come from those of a node's parts."""
        name = plain_name(node)
        if node.kind == "name":
            yield from self._chosen(node.text, self._of_name(node.text), choices)
        elif name and not entrywise or name in self.problem.names:
            yield from self._numbered(node.parts[0].text, node.text, choices)
        elif name and node.text == "2":  # Σx2
            yield from ((tree.power(m, 2), c) for m, c in self.of(node.parts[0], choices))
        elif node.kind == "call":
            yield from self._called(node, choices)
        elif node.kind == "power":
            yield from self._raised(node, choices)

    # Names

    def _at(self, name: str) -> Formula:
        return tree.name(self.known.at(name, self.step))

    def _is_set(self, meaning: Formula) -> bool:
        """The data count too: without them, XᵀX may still be given."""
        return self.unset or all(name in _DATA or self.known.is_set(name) for name in meaning.names())

    def _of_name(self, name: str) -> list[Formula]:
        bare, counted = name.rstrip(HAT + BAR + "★"), self.problem.counted
        own = self.problem.names.get(bare, [])
        if name.endswith(BAR):
            lists = [self.page.own[bare]] if bare in self.page.own else own
            return [tree.call("mean", m) for m in lists or self._of_name(bare)[:2]]
        if name.endswith("★") and name not in NAMES:
            return [tree.name("θ")]
        if bare in self.problem.letters:
            return [self._at(m.text) for m in own]
        if name.endswith(HAT):
            own = [tree.name("ŷ") for m in own[:1] if m.text in ("y", "raw y")]
        found = [m.text for m in own if m.kind == "name"]
        found += [counted[j] if j < len(counted) else counted[0] for j in ENTRIES.get(bare, []) if j < max(2, len(counted))]
        spelled = name.replace("y" + HAT, "ŷ")
        listed = NAMES.get(spelled) or [q for q in NAMES.get(bare, []) if q not in ("y", "x")]
        is_matrix = name in ("A", "X") and name not in self.problem.lists
        is_matrix |= len(counted) == 1 and "θ" in listed and name not in self.problem.names
        found = listed + found if is_matrix else found + listed
        if "alone" in self.known.traits:  # then det is A's, and not that of AᵀA
            found = [name for name in found if not name.endswith("_XtX")]
        if "square" not in self.known.traits:
            found = [name for name in found if not name.endswith("_X")]
        meanings = [m for m in own if m.kind != "name"] + [self._at(q) for q in dict.fromkeys(found)]
        if bare == "w" and len(counted) > 2 and counted[0] == "intercept":
            meanings.append(Formula("list", tuple(map(self._at, counted[1:]))))
        if name == "I":
            meanings.append(tree.call("identity", tree.call("count", tree.name("X"))))
        if name in ("y", "Y", "f", "h") or meanings[:1] == [self._at("ŷ")]:
            point = [self.page.point.get(feature) for feature in self.problem.features]
            meanings += self.predictions(list(filter(None, point)))
        if name == "π":
            return [tree.name("π")]
        return meanings + [m for ask in ASKS.get(name, []) for m in self._asked_of_any(name, ask)]

    def _chosen(self, name: str, meanings: list[Formula], choices: Choices) -> Iterator[Meaning]:
        """A name keeps its meaning, where that is an entry of θ or a sum of squares."""
        name = name.replace(HAT, "")
        binding = {*self.problem.entries, "RSS", "ESS"}
        taken = {choices.get(other) for rivals in RIVALS if name in rivals for other in rivals - {name}}
        kept = choices.get(name)
        for meaning in sorted(meanings, key=lambda m: split(m.text)[0] != kept):
            plain = split(meaning.text)[0] if meaning.kind == "name" else ""
            if plain not in binding:
                if self._is_set(meaning):
                    yield meaning, choices
            elif (plain == kept or not kept and plain not in taken) and self._is_set(meaning):
                yield meaning, {**choices, name: plain}

    def _numbered(self, letter: str, digits: str, choices: Choices) -> Iterator[Meaning]:
        """b₁, a₂, h₁₂, e₃."""
        bare = letter.replace(HAT, "")
        if letter == bare or bare in self.problem.letters or bare + digits in self.problem.letters:
            own = self.problem.names.get(bare + digits, [])
            yield from ((self._at(m.text) if m.kind == "name" else m, choices) for m in own)
            if bare + digits in self.problem.letters:
                return
        found: list[Meaning] = []
        is_data = bare == "x" == letter and "x" in self.problem.names
        if bare in NUMBERED and not is_data and len(digits) < 3:
            for first, names in enumerate([self.problem.counted, self.problem.entries]):
                is_counted = choices.get(f"{bare}₀", first) == first and (first or "intercept" in names or digits == "0" or f"{bare}₀" in choices)
                if is_counted and 0 <= int(digits) - first < len(names):
                    found.append((self._at(names[int(digits) - first]), {**choices, f"{bare}₀": first}))
        wholes = [self._at(name) for name in PARTS.get(letter, [])] if letter in PARTS else self._of_name(letter)
        if bare in ASKS and letter not in ("s", "S", "σ") or bare == "t":
            found += [(self._asked(ask, m.text), made) for ask in ASKS[bare] for m, made in self._numbered("β", digits, choices)]
        for whole in wholes:
            plain = split(whole.text)[0]
            if plain == "∇J" and len(digits) < 3:
                found += [(self._of_gradient(m.text), made) for m, made in self._numbered("θ", digits, choices)]
            elif plain in QUANTITIES and not QUANTITIES[plain].is_number and plain != "θ":
                found.append((tree.subscript(whole, int(digits[:9])), choices))
            elif digits == "2" and plain != "θ" and plain not in self.problem.entries:
                found.append((tree.power(whole, 2), choices))
        if self.known.steps and bare in ("θ", "w", "β", "J") and len(digits) < 3:
            found.append((tree.name(f"{'J' if bare == 'J' else 'θ'}@{int(digits) + 1}"), choices))
        yield from ((meaning, made) for meaning, made in found if self._is_there(meaning))

    def _is_there(self, meaning: Formula) -> bool:
        """As `_is_set`; and if it is an entry of something, that has such an entry."""
        if meaning.kind != "subscript":
            return self._is_set(meaning)
        with suppress(*STUCK):
            return self.known.by(meaning) is not None
        return False

    def _raised(self, node: Formula, choices: Choices) -> Iterator[Meaning]:
        """eˣ; and θ⁽²⁾, or x⁽²⁾ for the second row."""
        base, exponent = node.parts
        if base == tree.name("r") and exponent.text == "2":
            yield tree.name("R²"), choices
        elif base == tree.name("e") and exponent.text != "2":
            yield from ((tree.call("exp", m), made) for m, made in self.of(exponent, choices))
        elif (number := step_number(node)) is not None:
            step = self.step if self.unset or self.step == number + 1 else number + 1
            for meaning, made in Meanings(self.page, step, self.unset).of(base, choices):
                if any("@" in name for name in meaning.names()):
                    yield meaning, made
            yield from ((tree.subscript(m, number), made) for m, made in self.of(base, choices))

    # Names that take an argument

    def _called(self, node: Formula, choices: Choices) -> Iterator[Meaning]:
        name, (first, *_) = node.text, node.parts
        if name == "log":
            for function in [choices["log"]] if "log" in choices else ["ln", "log10"]:
                for meaning, made in self.of(first, choices):
                    yield tree.call(function, meaning), {**made, "log": function}
        if name in _FUNCTIONS:
            return
        if name == "proj":
            yield from ((tree.call("projector", m), made) for m, made in self.of(first, choices))
            return
        targets = [split(m.text)[0] for m in self._of_name(name)]
        is_word = node.parts[1:] or first.kind not in ("name", "subscript", "number")
        for arguments, made in self._each(node.parts, choices, False):
            about = split(arguments[0].text)[0] if arguments[0].kind == "name" else ""
            found = []
            if about in ("θ", *self.problem.entries) and not arguments[1:]:
                found += [self._asked(ask, about) for ask in ASKS.get(name, [])]
                found += [self._of_gradient(about)] if "∇J" in targets and about != "θ" else []
            if about in ("x", "y"):
                found += [tree.name(_SPREADS[name] + about)] if name in _SPREADS else []
            if {"ŷ", "y", "raw y"} & set(targets) and not any(a.names() for a in arguments):
                found += self.predictions(arguments)
            elif "ŷ" in targets or "y" in targets and about in self.problem.features:
                found.append(self._at("ŷ"))
            step = split(arguments[0].text)[1] if about == "θ" else self.step
            found += [
                tree.name(self.known.at(target, step))
                for target in targets
                if target in ("J", "∇J", "MSE", "RSS", "covariance", "r", "range")
            ]
            yield from ((meaning, made) for meaning in found if self._is_set(meaning))
        if not is_word or not node.parts[1:]:  # as in s(1 + 2), it may be a product after all
            yield from self.of(tree.product(tree.name(name), first, gap=" "), choices)

    def predictions(self, point: list[Formula]) -> list[Formula]:
        """ŷ at a point. Where x has been coded, the point may be before that or after."""
        features, found = self.problem.features, []
        if len(point) != len(features) or not point:
            return []
        as_is = dict(zip(features, point)) | {"ones": tree.number(1)}
        coded = dict(as_is)
        for feature in features:
            route = self.problem.routed(feature)
            if route and f"raw {feature}" in route.names():
                coded[feature] = route.replaced(lambda n: as_is[feature] if n.kind == "name" else None)
        for values in [coded, as_is] if coded != as_is else [as_is]:
            row = [t.replaced(lambda n: values.get(n.text) if n.kind == "name" else None) for t in self.problem.terms]
            value = tree.total(*(tree.product(self._at(e), x) for e, x in zip(self.problem.entries, row)))
            is_logged = self.problem.routed("y")
            found += [Formula("power", (tree.name("base"), value)), value] if is_logged else [value]
        return found

    def _asked(self, ask: str, entry: str) -> Formula:
        """A standard error, a t or the like, of one entry of θ or of them all."""
        entry = split(entry)[0]
        if entry == "θ" and ask == "error²":
            return tree.name("variances")
        if ask == "error²" or (ask == "estimate / error" and entry == "slope"):
            return tree.name(f"var_{entry}" if ask == "error²" else "t_slope")
        names = {"estimate": entry, "error": "errors" if entry == "θ" else f"se_{entry}"}
        asked = parsed(ask).replaced(lambda n: tree.name(names[n.text]) if n.text in names else None)
        return self._tidied(asked)

    def _asked_of_any(self, name: str, ask: str) -> list[Formula]:
        """A t or an se that does not say of what is most likely the slope's."""
        if name in ("s", "S", "σ", "V", "var", "cov"):
            return []
        return [self._asked(ask, entry) for entry in reversed(self.problem.counted)]

    def _of_gradient(self, entry: str) -> Formula:
        place = self.problem.entries.index(split(entry)[0]) + 1 if "θ@" not in entry else 0
        return tree.subscript(self._at("∇J"), place)

    # Formulas that are a quantity of the table

    def _tidied(self, formula: Formula) -> Formula:
        formula = formula.bare()
        return self._named(formula.having(map(self._tidied, formula.parts)))

    def _paired(self, factors: list[Formula], gaps: list[str]) -> Formula:
        """A product in which XᵀX, Xᵀy and the like are each one factor."""
        for k, gap in enumerate(gaps if len(factors) > 2 else ()):
            pair = self._named(tree.product(*factors[k : k + 2], gap=gap))
            if pair.kind == "name" and pair.text in ("XtX", "Xty", "Qty"):
                return self._paired([*factors[:k], pair, *factors[k + 2 :]], gaps[:k] + gaps[k + 1 :])
        return Formula("product", tuple(factors), "".join(gaps))

    def _named(self, formula: Formula) -> Formula:
        """The quantity that a formula is a route to, if there is one; or else the formula."""
        if not formula.parts or not (names := formula.names()) or len(names) > 6:
            return formula
        if formula.kind == "call" and formula.text in ("inv", "|"):
            is_inverse, (matrix, *_) = formula.text == "inv", formula.parts
            if is_inverse or matrix.text in ("X", "XtX", "G"):
                formula = tree.power(matrix, -1) if is_inverse else tree.call("det", matrix)
        if formula.parts[0].text == "X" and "square" not in self.known.traits and "alone" not in self.known.traits:
            if key(formula) in (" det X", " X⁻¹"):  # only XᵀX can have been meant
                formula = formula.having([tree.name("XtX"), *formula.parts[1:]])
        names = formula.names()
        step = max(split(name)[1] for name in names)
        written = re.sub(r"@\d+", "", _outline(text(formula)))
        for name in ("x", "y"):
            if formula == self.problem.routed(name) and formula.kind == "call":
                return tree.name(name)
        for name, route in _routes().get(written, ()):
            with suppress(*STUCK):
                placed = self.known.placed(route.formula, step)
                if route.suits(self.known.traits_at(step)) and placed.names() == names:
                    return tree.name(self.known.at(name, step))
        return formula


def _outline(formula: str) -> str:
    """A formula, less what differs between two ways to write it."""
    formula = re.sub(r"Σ\((.*)\)$", r"Σ\1", formula.replace("y" + HAT, "ŷ").replace("y" + BAR, "ȳ"))
    return re.sub(r"[ ·×]", "", re.sub(r"^det\((\w+)\)$", r"det\1", formula))


@cache
def _routes() -> dict[str, list[tuple[str, Route]]]:
    found: dict[str, list[tuple[str, Route]]] = {}
    for quantity in QUANTITIES.values():
        for route in quantity.routes if quantity.name != "e" else ():  # ŷ − y is not open to convention
            found.setdefault(_outline(route.text), []).append((quantity.name, route))
    return found
