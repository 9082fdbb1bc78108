"""From a statement to what it claims: chains of formulas, with the prose around them cut away."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..exact import InputError
from ..formula import tree
from ..formula.functions import SPELLINGS
from ..formula.grammar import readings
from ..formula.spelling import BAR, HAT
from ..formula.tokens import SMALL_WORDS, Token, Vocabulary, outside_brackets, tokens, written
from ..formula.tree import Formula
from .workfile import Statement

NONE = tree.name("none")  # the value of what does not exist
LINKS = ("=", "≈", "←")
# Words that can stand before a name without changing what it means.
FILLERS = SMALL_WORDS | set(
    "the then hence thus therefore now get gives giving with where first next finally also let "
    "take find found has are was our but for from check answer since because new using use step "
    "update updated solution solving given start starting guess initial estimated when".split()
)
ASKING = ("variance", "standard error", "proj")  # as in "variance x"
_HABITS = [
    (r"(?i)[(,]? ?(?:to )?\d ?(?:s\.? ?f|d\.? ?p|sig(?:nificant|\.)? fig\w*|decimal places?)\b\.?\)?", ""),
    (r"(?i)\b(?:undefined|singular|no inverse|not invertible|does ?n.t exist|dne)\b", "none"),
    (r"(?<=[∇∂]) +|\b\d\d ?% *(?=C\.?I|[Cc]onf)", ""),
    (r"\.\.\.+|…", " … "),
    (r"(?:_|\^\(?)(?:new|old|next)\b\)?|(?<=\b[θw])(?:new|old)\b", ""),
    (r"\(*[∂d] ?[A-Zj]\w*(?:\([^()]*\))?\)? ?[/_] ?\(?[∂d] ?(\w+)\)*(?<=\w)(?:\)\))?", r"∇J_\1"),
    (r"∂/∂(\w+) ?[JL](?:\([^()]*\))?|∇_(\w+) ?[JL]", r"∇J_\1\2"),
    (r"\b(?:[hf]_[\wθ,]+|h ?θ)\(", "f("),
    (r"\b([tF])(?:★?_?\(?(?:[^\s=()]*,\d*\.\d+|0?\.\d+|α)[^\s=)]*(?:, ?[^\s=)]+)?\)?|\(\d+, ?0?\.\d+\))", r"\1★"),
    (r"(?<=proj)_?\(?(?:[Cc]ol ?\(?A\)?|C\(A\)|[WLSV]\b|[WLSV](?=[by]))\)?", "_A "),
    (r"(?i) (?:of|for) the (?:least[- ]squares |regression |fitted )?(?:line|fit|model)\b", ""),
]


class Side(NamedTuple):
    """One side of a claim, with every tree that it could mean. There is none if it is unread."""

    line: int
    text: str
    readings: list[Formula]
    problem: str = ""  # why it could not be read


class Claim(NamedTuple):
    """Sides that are said to be equal. A single side is a name that was left blank."""

    sides: list[Side]
    words: tuple[str, ...] = ()  # the prose before it, in lower case
    is_doubtful: bool = False  # whether that prose may change what the name means
    lines: tuple[int, ...] = ()  # of each cell, if this is a column of a table

    @property
    def line(self) -> int:
        return self.sides[0].line

    @property
    def name(self) -> str:
        """The first side, as a name is compared."""
        return squeezed(self.sides[0].text)

    @property
    def subject(self) -> Formula:
        return next(iter(self.sides[0].readings), NONE)

    @property
    def result(self) -> Formula:
        return next(iter(self.sides[-1].readings), NONE)


def squeezed(text: str) -> str:
    return re.sub(r"[\s_()]", "", text)


class Reader:
    """Reads the statements of one problem in turn. A word becomes a name once it is defined."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.defined: set[str] = set()

    def tokens(self, text: str) -> list[Token]:
        if re.search(r"[^\W\d_]|\.\.|…", text):
            for pattern, meaning in _HABITS:
                text = re.sub(pattern, meaning, text)
        found: list[Token] = []
        for token in tokens(text.strip().rstrip("."), self.vocabulary):
            before = found[-1].text if found else ""
            if token.kind == "word" and (token.text.rstrip(HAT + BAR) in self.defined or before == "_"):
                token = token._replace(kind="name")
            found.append(token)
        return _qualified(found)

    def claims(self, statement: Statement) -> list[Claim]:
        parts: list[tuple[int, list[Token]]] = []
        for line, text in statement.pieces:
            for k, part in enumerate(_parts(self.tokens(text))):
                if part or k or not parts:
                    parts.append((line, part))
        if not parts[1:]:
            parts = [(statement.line, part) for part in _stated(parts[0][1])]
        if parts[1:] and (labelled := _labelled(parts[0][1])):
            parts[:1] = [(statement.line, part) for part in labelled]
        chains: list[list[tuple[int, list[Token]]]] = [[]]
        for k, (line, part) in enumerate(parts):
            cut = _boundary(part) if 0 < k < len(parts) - 1 else None
            if cut is not None:
                chains[-1].append((line, part[:cut]))
                chains.append([])
            chains[-1].append((line, part[cut:]))
        return [claim for chain in chains if chain[1:] for claim in self._claim(chain)]

    def _claim(self, chain: list[tuple[int, list[Token]]]) -> Iterator[Claim]:
        (line, first), *others = chain
        prose, subject = _subject(first)
        words = tuple(token.text.lower() for token in prose if token.kind != "sign")
        is_doubtful = not subject or subject[-1].kind == "word"
        if is_doubtful:
            self.defined.update(token.text for token in subject)
            known = [t for t in prose if t.kind != "word" and _is_wordy(t)]
            side = Side(line, written(subject), [tree.name(t.text) for t in [*subject, *known][:2]])
        else:
            side = _side(line, subject)
            is_doubtful = bool(prose) and prose[-1].kind == "word" and words[-1] not in FILLERS
            is_doubtful &= _is_wordy(subject[0]) or subject[0].text in "tFrR"
        sides = [side] if subject else []
        for k, (line, part) in enumerate(others, 1):
            if re.fullmatch(r"[?_.…\s]*", written(part)):
                continue
            later = _with_remarks(line, part)
            is_words = not any(token.kind == "number" for token in part)
            if later.readings or not is_words or (k == len(others) and len(sides) < 2):
                sides.append(later)
        if sides[1:] or (subject and side.readings and not is_doubtful):
            yield Claim(sides, words, is_doubtful)

    def side(self, line: int, text: str) -> Side:
        """The heading of a column, or a cell."""
        prose, subject = _subject(self.tokens(text))
        self.defined.update(token.text for token in [*prose, *subject] if token.kind == "word")
        return _side(line, [t._replace(kind="name") if t.kind == "word" else t for t in subject])


def _is_wordy(token: Token) -> bool:
    return token.kind != "number" and len(token.text) > 3 and token.text[1:4].islower()


def _qualified(some: list[Token]) -> list[Token]:
    """`t for the slope` is t_slope, and `sum of xy` is sum xy."""
    found: list[Token] = []
    at = 0
    while at < len(some):
        after = at + 1 + (written(some[at + 1 : at + 2]) == "the")
        is_link = some[at].text in ("of", "for") and found and after < len(some)
        if is_link and found[-1].kind == "function" and some[after].kind in ("name", "function"):
            found += [Token("sign", "_"), some[after]._replace(gap="")]
            at = after + 1
        else:
            found.append(some[at])
            at += 1
    return found


def _parts(some: list[Token]) -> list[list[Token]]:
    """What stands between the signs of equality."""
    cuts = [i for i in outside_brackets(some) if some[i].text in LINKS]
    return [some[i + 1 : j] for i, j in zip([-1, *cuts], [*cuts, len(some)])]


def _stated(some: list[Token]) -> list[list[Token]]:
    """The two sides of a claim that has no =, as in `x: 1 2 3` or `the slope is 0.6`."""
    start = next((i for i, token in enumerate(some) if token.kind == "number" and (token.gap or i and some[i - 1].kind == "sign" and some[i - 1].text != "_")), 0)
    while start and some[start - 1].text in ("-", "(", "[", "√"):
        start -= 1
    name, value = [token for token in some[:start] if token.text != "|"], some[start:]
    is_linked = bool(name) and name[-1].text in (":", "is", "are")
    name = name[: len(name) - is_linked]
    if any(token.text == "|" for token in some[:start]):  # a table that lies on its side
        value = [Token("sign", ",") if token.text == "|" else token for token in value]
    is_list = all(token.kind in ("number", "sign") for token in value)
    numbers = sum(token.kind == "number" for token in value)
    is_named = bool(name) and (name[-1].kind != "word" and any(t.kind in ("name", "function") for t in name))
    if is_list and sum(token.text == "(" for token in value) > 1 and not is_named:
        return [[Token("name", "points")], value]
    is_linked |= is_list and is_named and not name[1:] and len(name[0].text) > 2
    if (is_list and numbers > 2 and name and (is_linked or len(name) <= 5)) or (is_linked and is_named):
        return [name, value]
    return []


def _labelled(first: list[Token]) -> list[list[Token]]:
    """A name and a colon before a chain of numbers is its first side: `slope: 6/10 = 0.6`."""
    colon = max((i for i in outside_brackets(first) if first[i].text == ":"), default=0)
    is_numbers = not any(token.kind in ("name", "word") for token in first[colon:])
    is_named = colon and first[colon - 1].kind in ("name", "function") and first[colon + 1 :]
    return [first[:colon], first[colon + 1 :]] if is_numbers and is_named else []


def _boundary(part: list[Token]) -> int | None:
    """Where one claim ends and the next begins, in what stands between two signs of equality."""
    outside = list(outside_brackets(part))
    if not any(token.kind != "word" for token in part[:1]) and part and part[0].text != "none":
        has_break = any(part[i].text in (",", ";", "⇒") for i in outside)
        if not has_break:
            return None
    for i in reversed(outside):
        token = part[i]
        is_break = token.text in (",", ";", ".", ":", "⇒", "→", "∴") or token.kind == "word"
        if is_break and i + 1 < len(part) and i and (token.kind != "word" or token.text.lower() in FILLERS):
            rest = part[i + 1 :]
            if any(t.kind in ("name", "function", "word") for t in rest):
                return i
    for i in reversed(outside):  # as in  a = 2   b = 3
        is_after_number = i and (part[i - 1].kind in ("number", "word") or part[i - 1].text in ")]")
        is_name = part[i].kind in ("name", "function", "word") and not any(t.text in "+-*/" for t in part[i:])
        if is_after_number and is_name and len(part[i].gap) > 1:
            return i
    return None


def _subject(some: list[Token]) -> tuple[list[Token], list[Token]]:
    """The prose before the first side, and that side. A side that is only a word is a new name."""
    outside = list(outside_brackets(some))
    if some and some[-1].text == ")" and (start := outside[-2]) and some[start].gap:
        inside, before = some[start + 1 : -1], some[:start]
        if before[-1].kind == "word" or _is_wordy(before[-1]):
            is_name = len(inside) <= 2 and inside[0].text[0] in "xyXYbRrSMθβ"
            return (before, inside) if is_name else _subject(before)  # hours (x), or price (£)
        if any(token.kind == "word" for token in inside) or written(inside) in ("s", "m", "N", "°C"):
            return _subject(before)
    cut = 0
    for i in outside:
        token, is_last = some[i], i + 1 == len(some)
        is_label = not is_last and _labels(token, some[i + 1])
        if token.text in (",", ";", ".", ":", "⇒", "→", "∴") or is_label or token.kind == "word":
            cut = i if is_last and token.kind == "word" else i + 1
    return some[:cut], some[cut:]


def _labels(token: Token, after: Token) -> bool:
    """Whether a name only introduces the next, as in `slope b`, or is an English word: `a slope`."""
    if not after.gap or after.kind not in ("name", "function"):
        return False
    is_article = token.text in ("a", "I") and _is_wordy(after)
    return is_article or (_is_wordy(token) and token.text not in SPELLINGS and token.text not in ASKING)


def _side(line: int, some: list[Token]) -> Side:
    try:
        return Side(line, written(some), readings(some))
    except InputError as error:
        return Side(line, written(some), [], str(error))


def _with_remarks(line: int, some: list[Token]) -> Side:
    """A later side, less any unit or remark after it."""
    end = len(some)
    outside = list(outside_brackets(some))
    for i, close in zip(outside, [*outside[1:], len(some)]):
        has_words = any(token.kind == "word" or token.text in LINKS for token in some[i:close])
        is_aside = has_words and (some[i].kind == "word" or some[i].gap)
        if i and (is_aside or some[i].text in ("<", ">", "≠", "⇒", "→", "…", "°", "£", "€", ":")):
            end = i
            break
    kept = some[:end]
    while kept and (kept[-1].text in (",", ".", ";", "\n") or (end < len(some) and kept[-1].text in "-(")):
        kept = kept[:-1]
    kept = [token for token in kept if token.text not in ("£", "€")]
    side = _side(line, kept)
    # A unit can look like a name, as in 2.4 m/s, and the number of an equation like a factor.
    last = max((i for i, token in enumerate(kept) if token.gap and i in outside), default=0)
    tail = written(kept[last:])
    is_unit = last and not re.search(r"\d", tail) and (kept[last].kind != "sign" or tail[0] == "(")
    if last and (is_unit or re.fullmatch(r"[(\[]\d[)\]]", tail)) and kept[last - 1].text not in "+-*/·×":
        with suppress(InputError):
            shorter = readings(kept[:last])
            both = side.readings + shorter if is_unit else shorter + side.readings
            return side._replace(readings=both)
    return side
