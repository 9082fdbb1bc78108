"""Matrices as people type them, tables as people save them, and working as students write it.

typed.py and point.py read what is typed, data.py reads DATA with the help of tables/, and work/
reads working. `read_data` loads on first use, as the other two jobs do not need it.
"""

from typing import TYPE_CHECKING, Any

from .typed import read_matrix

if TYPE_CHECKING:
    from .data import Data, read_data

__all__ = ["Data", "read_data", "read_matrix"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import data

    return getattr(data, name)
