"""Matrices as people type them, and tables as people save them."""

from .data import Data, read_data
from .layout import parse_table
from .typed import read_matrix

__all__ = ["Data", "parse_table", "read_data", "read_matrix"]
