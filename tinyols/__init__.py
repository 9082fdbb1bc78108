"""Ordinary least squares in exact fractions, small enough to read.

Read the core in this order: vector.py, elimination.py, matrix.py, ols.py.
"""

from . import ols
from .exact import InputError
from .matrix import Matrix, SingularMatrixError
from .vector import Vector

__all__ = ["InputError", "Matrix", "SingularMatrixError", "Vector", "ols"]
__version__ = "0.1.0"
