"""Work files: `name = value` lines that hold a problem and a student's working."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

from ..exact import InputError
from ..notation import quoted
from . import typed

VERSION = 1
MAX_BYTES, MAX_ENTRIES = 2_000_000, 300

# Each name, and what else books call it, as `_simplified` leaves that.
NAMES = {
    "points": "data dots",
    "degree": "",
    "intercept": "",
    "version": "format",
    "X": "a designmatrix",
    "y": "b",
    "Xt": "at xtranspose transpose",
    "XtX": "ata gram",
    "Xty": "atb",
    "det": "determinant deta detxtx detata |a| |xtx| |ata|",
    "inverse": "inv a-1 xtx-1 ata-1 ainv xtxinv atainv inva invxtx invata xtxinverse",
    "theta": "θ θhat thetahat thetastar β βhat beta betahat xhat coefficients",
    "fitted": "yhat bhat predictions predicted xθ xtheta xβ xbeta axhat",
    "residuals": "residual r e errors",
    "rss": "sse ssr",
    "cost": "j jθ jtheta mse",
    "r_squared": "r2",
    "rows": "",
    "op": "",
}
_MEANINGS = {
    spelling: name
    for name, others in NAMES.items()
    for spelling in [name.lower().replace("_", ""), *others.split()]
}
_ARITHMETIC = re.compile(r"[\d)] ?[*·×^] ?[-−(\d]|[\d)] ?[-−+] [(\d]|\d[-−+]\d")
_UNDEFINED = re.compile(
    r"(?i)none|undefined|singular|no inverse|not invertible|does ?n.t exist|dne"
)


@dataclass(frozen=True)
class Entry:
    """One `name = value`, which starts on `line`."""

    name: str
    line: int
    text: str

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Puts this line's number in front of any error."""
        try:
            yield
        except InputError as error:
            raise InputError(f"line {self.line}, {self.name}: {error}") from None

    def value(self) -> typed.Typed | None:
        """The numbers after the last = or ≈; None where they say that there is no such thing."""
        last = re.split("[=≈]", self.text)[-1].strip()
        if _UNDEFINED.fullmatch(last.rstrip(".")):
            return None
        with self.blamed():
            if _ARITHMETIC.search(last) and not re.search(r"[][{\\;]|\* ?\(", last):
                raise InputError(f"{quoted(last)} is a sum: end the line with = and its result")
            return typed.parse(last)


def read_work(text: str) -> list[list[Entry]]:
    r"""The filled-in entries of each problem in a work file. A line of --- starts a new problem.

    >>> read_work("X^T X = 3 6  # so far\n  6 14\ntheta =")
    [[Entry(name='XtX', line=1, text='3 6\n6 14')]]
    """
    problems: list[list[tuple[str, int, list[str]]]] = [[]]
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        line, entries = line.partition("#")[0].strip(), problems[-1]
        if re.fullmatch("---+", line):
            problems.append([])
        elif not line or line.startswith("```"):
            continue
        elif (match := re.match(r"([^=≈]*+)[=≈](.*)", line)) and _is_name(match[1]):
            entries.append((match[1].strip(), number, [match[2].strip()]))
            if len(entries) > MAX_ENTRIES:
                raise InputError(
                    f"line {number}: past the limit of {MAX_ENTRIES} entries in a problem"
                )
        elif entries and not (line[0].isalpha() and _is_name(line) and not _UNDEFINED.match(line)):
            entries[-1][2].append(line)
        else:
            raise InputError(f"line {number}: expected name = value, but found {quoted(line)}")
    return [filled for entries in problems if (filled := _named(entries))]


def _is_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and not re.match(
        r"[-−\d[]|\\(begin|end)|.*array|Matrix\(", text
    )


def _named(entries: list[tuple[str, int, list[str]]]) -> list[Entry]:
    written = {name for name, _, _ in entries}
    found = []
    for name, line, lines in entries:
        meaning = _MEANINGS.get(_simplified(name))
        if name == "x" and written & {"A", "X"}:  # the unknown of Ax = b
            meaning = "theta"
        elif name == "x" and "points" not in written:  # the x of each dot, beside their y
            meaning = "x"
        if meaning is None:
            close = get_close_matches(_simplified(name[:40]), _MEANINGS, n=1, cutoff=0.5)
            hint = f"Did you mean {_MEANINGS[close[0]]}?" if close else f"Use: {', '.join(NAMES)}"
            raise InputError(f"line {line}: {quoted(name)} is not a name that I know. {hint}")
        text = "\n".join(lines).strip()
        if meaning == "version" and text != str(VERSION):
            raise InputError(f"line {line}: this tinyols reads work files of version {VERSION}")
        if text.strip("?_.… ") and meaning != "version":
            found.append(Entry(meaning, line, text))
    return found


def _simplified(name: str) -> str:
    """X^T X, XᵀX, X'X and X.T @ X all come to xtx."""
    name = unicodedata.normalize("NFKD", name).lower().replace("\u0302", "hat").replace("−", "-")
    name = re.sub(r"\\hat\{?\\?(\w+)", r"\1hat", name)
    return re.sub(r"[\s^{}\\_*@·.()$]", "", re.sub(r"['’′⊤]|\\top", "t", name))
