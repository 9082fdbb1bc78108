"""What goes between square brackets, read as NumPy reads it."""

from operator import index
from typing import Any

from .containers import is_list, listed

Pick = int | slice | list[int]


def picks(where: Any, shape: tuple[int, ...]) -> list[Pick]:
    """For each axis: one position, a slice, or a list of positions.

    >>> picks((..., [True, False, True]), (2, 3))
    [slice(None, None, None), [0, 2]]
    """
    parts = list(where) if isinstance(where, tuple) else [where]
    gap = next((i for i, part in enumerate(parts) if part is ...), len(parts))
    del parts[gap : gap + 1]
    if any(part is None for part in parts):
        raise TypeError("None adds no axis here: for a column, use Matrix.from_columns([v])")
    if len(parts) > len(shape):
        raise IndexError(f"too many indices: {len(parts)}, where there can be {len(shape)}")
    parts[gap:gap] = [slice(None)] * (len(shape) - len(parts))
    return [_pick(part, length) for part, length in zip(parts, shape)]


def _pick(part: Any, length: int) -> Pick:
    if isinstance(part, slice):
        return part
    if not is_list(part):
        return _position(part, length)
    items = listed(part)
    if not items or not all(map(_is_truth, items)):
        return [_position(item, length) for item in items]
    if len(items) != length:
        raise IndexError(f"the mask has {len(items)} entries, for a length of {length}")
    return [i for i, wanted in enumerate(items) if wanted]


def _position(part: Any, length: int) -> int:
    if _is_truth(part) or is_list(part) or not hasattr(part, "__index__"):
        raise TypeError("an index is a whole number, a slice, or a flat list of positions or bools")
    if not -length <= index(part) < length:
        raise IndexError(f"index {part} is out of range for a length of {length}")
    return index(part)


def _is_truth(part: Any) -> bool:
    return isinstance(part, bool) or (getattr(part, "dtype", None) == "bool" and not is_list(part))
