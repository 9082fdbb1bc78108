"""The form of a model: the names of its terms, and the new points that it can take."""

from collections.abc import Iterable, Mapping, Sized
from fractions import Fraction
from typing import Any, NamedTuple

from .. import notation
from ..notation import INTERCEPT, count
from . import InputError
from .containers import is_list, labelled_columns
from .entries import Entries
from .features import Features, unpacked
from .labels import Labels, are_names, in_order, names, places


class Form(NamedTuple):
    """How X is made from x."""

    labels: Labels
    degree: int
    intercept: bool  # whether a column of ones is added

    @property
    def terms(self) -> tuple[str, ...]:
        """The name of each column of X."""
        terms = names(self.labels)
        terms += [terms[0] + notation.raised(power) for power in range(2, self.degree + 1)]
        return (INTERCEPT, *terms) if self.intercept else tuple(terms)

    def point(self, point: Any) -> Features:
        """One new point as features. Its labels, if it has any, are matched by name."""
        if not isinstance(point, Mapping) and labelled_columns(point) is not None:
            features = self.points(point)
            if (rows := len(features.columns[0])) != 1:
                raise InputError(f"predict takes one point, not {rows:,}: see predictions")
            return features
        values = Entries(in_order(point if is_list(point) else [point], self.labels))
        self._check_width(len(values))
        return Features(self.labels, [values[j : j + 1] for j in range(len(values))])

    def points(self, x: Any) -> Features:
        """Many new points as features. A table may have other columns too."""
        if isinstance(x, Features):
            return x
        labels, columns = unpacked(x)
        is_one_column = labelled_columns(x) is None and len(labels) == 1
        if not (is_one_column and self.labels == (None,)) and are_names(labels, self.labels):
            columns = [columns[j] for j in places(labels, self.labels)]
        self._check_width(len(columns))
        return Features.of(dict(enumerate(columns)))

    def _check_width(self, given: int) -> None:
        if given != len(self.labels):
            needed = count(len(self.labels), "number")
            raise InputError(f"a prediction needs {needed}, one for each feature, not {given}")

    def no_single_best(self, directions: Iterable[Iterable[Fraction]], y: Sized) -> str:
        """Why XᵀX has no inverse, and what to do about it."""
        reasons = notation.dependencies(directions, self.terms)
        why, remedy = "; ".join(reasons.values()), "Drop " + " and ".join(reasons)
        if len(y) < len(self.terms):
            why = f"there are {len(self.terms)} terms but {count(len(y), 'row')}"
            remedy = "Add rows, drop terms"
        return (
            f"XᵀX has no inverse, so no single θ is best: {why}.\n{remedy}, or take the shortest "
            "solution (`tinyols.fit(x, y, shortest=True)`), or use ridge "
            "(`tinyols.fit(x, y, ridge=1)`)."
        )
