"""The labels of features, and matching new values to them by name."""

import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from ..notation import quoted
from . import InputError
from .containers import has_index, listed

Labels = tuple[Hashable, ...]  # None stands for a column that has no label


def loosely(name: str) -> str:
    """A name without its letter case, its spare spaces, and any # in front."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split()).lstrip("# ") or name


def name_meant(typed: str, known: Sequence[str]) -> str | None:
    """The name itself; or the only one that is loosely the same."""
    if typed in known:
        return typed
    similar = [name for name in known if loosely(name) == loosely(typed)]
    return similar[0] if len(similar) == 1 else None


def names(labels: Labels) -> list[str]:
    """What each feature is called: its label, or else x, or x1, x2 and so on."""
    usual = ["x"] if len(labels) == 1 else [f"x{j + 1}" for j in range(len(labels))]
    return [label if isinstance(label, str) else name for label, name in zip(labels, usual)]


def labelled_values(point: Any) -> dict[Hashable, Any] | None:
    """The values of a dict, a pandas Series or a named tuple, by label. None for a plain list."""
    if hasattr(point, "_asdict"):
        point = point._asdict()
    if isinstance(point, Mapping):
        return dict(point)
    if not has_index(point):
        return None
    index = point.index
    if not index.is_unique:
        raise InputError(f"the label {quoted(str(index[index.duplicated()][0]))} is given twice")
    return dict(zip(index, listed(point)))


def in_order(point: Any, wanted: Labels) -> Sequence[Any]:
    """The values of one point, in the order of the features."""
    values = labelled_values(point)
    if values is None or not are_names(tuple(values), wanted):
        return listed(point) if values is None else list(values.values())
    labels, numbers = tuple(values), list(values.values())
    found = places(labels, wanted)
    if spare := [label for j, label in enumerate(labels) if j not in found]:
        raise InputError(f"{quoted(str(spare[0]))} is not a feature. {_listing(wanted)}")
    return [numbers[j] for j in found]


def are_names(labels: Labels, wanted: Labels) -> bool:
    """Whether labels say anything. pandas numbers what has no label 0, 1, 2."""
    numbered = labels == tuple(range(len(labels))) and set(labels) != set(wanted)
    return not numbered and any(label is not None for label in labels)


def places(labels: Labels, wanted: Labels) -> list[int]:
    """Where each feature stands among these labels."""
    found = []
    for label, name in zip(wanted, names(wanted)):
        key = label if label in labels and label is not None else name
        if labels.count(key) > 1 or (label is not None and wanted.count(label) > 1):
            raise InputError(f"two columns are called {quoted(str(key))}, so give no labels")
        if key not in labels:
            given = ", ".join(quoted(str(label)) for label in labels[:12])
            missing = quoted(name if label is None else str(label))
            raise InputError(f"there is no {missing} among {given}. {_listing(wanted)}")
        found.append(labels.index(key))
    return found


def _listing(wanted: Labels) -> str:
    shown = [name if label is None else str(label) for label, name in zip(wanted, names(wanted))]
    return f"The features are {', '.join(map(quoted, shown))}"
