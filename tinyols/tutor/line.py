"""One line of a student's working, and the ways in which it can be sound."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, islice, product
from typing import NamedTuple

from ..matrix import Matrix
from ..vector import Vector
from .problem import OURS
from .stages import STUCK, Path, Value


class Reading(NamedTuple):
    """What a stage comes to, along some path and under some convention."""

    path: Path
    convention: str
    value: Value


@dataclass(frozen=True)
class Line:
    """A stage as it was written. `slack` is how far its decimals let each entry be out."""

    name: str
    value: Value
    slack: Value

    def gaps(self, target: Value) -> list[tuple[int, int]] | None:
        """The entries that are not the target's, even rounded. None if the shapes differ."""
        value, slack = self.value, self.slack
        if value is None or slack is None or target is None or value.shape != target.shape:
            return [] if value == target else None
        places = product(range(value.shape[0]), range(value.shape[1]))
        return [place for place in places if abs(value[place] - target[place]) > slack[place]]

    def readings(self, paths: Iterable[Path], conventions: Iterable[str]) -> list[Reading]:
        """The ways in which this line is sound: ours first, and exact before rounded."""
        found = [
            Reading(path, convention, value)
            for path, convention in product(paths, conventions)
            for value in (*path.outcomes(self.name, convention), *self._solutions_nearby(path))
            if self.gaps(value) == []
        ]
        ours = OURS, OURS
        return sorted(
            found, key=lambda r: ((r.path.order, r.convention) != ours, r.value != self.value)
        )

    def _solutions_nearby(self, path: Path) -> Iterator[Matrix]:
        """For θ, the solutions of XᵀXθ = Xᵀy that might round to it.

        A trough has many. If any lies within the slack, then so does one that is at the edge of
        the slack in as many entries as the trough has directions. Those are the ones to try.
        """
        if self.name != "theta" or self.value is None or self.slack is None:
            return
        with suppress(*STUCK):
            if path["XtX"] @ self.value == path["Xty"]:
                yield self.value
                return
            family = path["XtX"].all_solutions(path["Xty"].columns[0])
            yield Matrix.from_columns([family.shortest])
            D, free = Matrix.from_columns(family.directions), len(family.directions)
            away, slack = self.value.columns[0] - family.particular, self.slack.columns[0]
            edges = (
                (pinned, sides)
                for pinned in combinations(range(len(away)), free)
                for sides in product((0, -1, 1), repeat=free)
            )
            for pinned, sides in islice(edges, 2000 // len(away) ** 2):
                goal = [away[j] + side * slack[j] for j, side in zip(pinned, sides)]
                with suppress(*STUCK):
                    amounts = Matrix([D.rows[j] for j in pinned]).solve(Vector(goal))
                    yield Matrix.from_columns([family.particular + D @ amounts])
