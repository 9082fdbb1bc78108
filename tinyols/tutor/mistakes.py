"""What to say about a wrong line: the slip, the entry, and the sum that it should have been."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from ..matrix import Matrix
from ..notation import count, equals, picked
from .problem import NUMBERS, OURS, VECTORS
from .stages import STUCK, Path, Value
from .writing import Pen

_OUR_WAY = {
    "residuals": "residuals as ŷ − y",
    "cost": "the cost as RSS / 2m",
    "r_squared": "R² uncentred",
}


def describe(value: Matrix, pen: Pen | None = None) -> str:
    """A value on one line, as it could be typed."""
    show = (pen or Pen()).number
    rows = (
        "…"
        if i is None
        else " ".join("…" if j is None else show(value[i, j]) for j in picked(value.shape[1], 8))
        for i in picked(value.shape[0], 8)
    )
    return show(value[0, 0]) if value.shape == (1, 1) else f"[{'; '.join(rows)}]"


@dataclass
class Mistake:
    """A wrong value, and what is known about how it came about."""

    name: str
    value: Value
    slack: Value
    truths: list[Path]
    slip: str | None = None
    words: str = ""
    route: tuple[Path, str] | None = None

    def explain(self, slip: str, words: str, path: Path, convention: str) -> None:
        self.slip, self.words, self.route = slip, words, (path, convention)

    def switched(self, order: str, convention: str, still_open: list[str]) -> None:
        """The value is right under a convention that an earlier line has ruled out."""
        way = "the column of ones first, and powers ascending" if order == OURS else order
        if convention not in still_open:
            way = _OUR_WAY[self.name] if convention == OURS else convention
        self.slip = "a change of convention"
        self.words = f"This would be right with {way}, but your earlier lines chose otherwise."

    def message(self, paths: list[Path], conventions: list[str]) -> str:
        """The comparison is with the student's own earlier values where those can be carried on."""
        targets = []
        for path, convention in [
            *filter(None, [self.route]),
            *product(paths + self.truths, conventions),
        ]:
            with suppress(*STUCK):
                targets.append((path, convention, path.derive(self.name, convention)))
        closest = min(targets, key=lambda target: len(self._gaps(target[2])))
        path, convention, target = targets[0] if self.route else closest
        truth = next(t for t in self.truths if t.order == path.order).derive(self.name, convention)
        sentence = self._comparison(path, convention, target)
        if target != truth and not self._any_theta(path):
            sentence = f"From your own values, {sentence}"
        elif sentence.startswith(("the ", "there ", "this ")):
            sentence = sentence.capitalize()[0] + sentence[1:]
        return f"{self.words} {sentence}".strip()

    def _any_theta(self, path: Path) -> bool:
        with suppress(*STUCK):
            return self.name == "theta" and path.value("inverse") is None
        return False

    def _gaps(self, target: Value) -> list[tuple[int, int]] | range:
        """The entries that differ; or, where the shapes do, more than any matrix could have."""
        value, slack = self.value, self.slack
        if value is None or slack is None or target is None or value.shape != target.shape:
            return range(10**6)
        places = product(range(value.shape[0]), range(value.shape[1]))
        return [place for place in places if abs(value[place] - target[place]) > slack[place]]

    def _comparison(self, path: Path, convention: str, target: Value) -> str:
        name, value = self.name, self.value
        pen = Pen(decimals=self.slack is not None and any(map(any, self.slack)))
        if target is None:
            why = "the determinant is 0" if name == "inverse" else "y does not vary"
            return f"there is no {name}, because {why}: write {name} = none."
        gaps = self._gaps(target)
        if value is None:
            return f"{name} does exist: it is {describe(target, pen)}."
        if isinstance(gaps, range):
            shapes = f"{self._shape(target)}, not {self._shape(value)}"
            return f"{name} should be {shapes}: {describe(target, pen)}."
        if self._any_theta(path):
            theta, A, b = value.columns[0], path["XtX"], path["Xty"]
            i = next(i for i, row in enumerate(A.rows) if row.dot(theta) != b[i, 0])
            got = equals(pen.products(A.rows[i], theta), pen.number(A.rows[i].dot(theta)))
            return (
                f"this θ does not solve XᵀXθ = Xᵀy: row {i + 1} gives {got}, not "
                f"{pen.number(b[i, 0])}. One of the many that do is {describe(target, pen)}."
            )
        i, j = gaps[0]
        if len(gaps) == 1 and value[i, j] == -target[i, j] and not self.slip:
            self.slip, self.words = "one entry's sign", "One sign is wrong."
        should = pen.number(target[i, j])
        with suppress(*STUCK):
            if working := path.working(name, i, j, convention, pen):
                should = equals(working.replace("≈", ""), "≈" * ("≈" in working) + should)
        where = f"the entry in row {i + 1}, column {j + 1}"
        where = (
            name
            if value.shape == (1, 1)
            else f"the entry in row {i + 1}"
            if name in VECTORS
            else where
        )
        more = f" Also check {count(len(gaps) - 1, 'other entry').replace('entrys', 'entries')}."
        return f"{where} should be {should}, not {pen.number(value[i, j])}." + more * (
            len(gaps) > 1 and not self.slip
        )

    def _shape(self, value: Matrix) -> str:
        if self.name in VECTORS + NUMBERS and value.shape[1] == 1:
            return count(value.shape[0], "number")
        return "{}×{}".format(*value.shape)
