"""Matrices as people type them, tables as people save them, and working as students write it.

A table goes through rows.py, header.py, layout.py, summaries.py, choice.py and numbers.py, which
data.py calls in turn. They load on first use, as the other two jobs do not need them.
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
