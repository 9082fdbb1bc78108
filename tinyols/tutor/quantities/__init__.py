"""The table of quantities: a file for each method, which reads as that method's formula sheet.

table.py says how to read an entry, and known.py works the entries out for a problem.
"""

from . import descent, inference, normal, projection, sums
from .table import CONVENTIONS, QUANTITIES

__all__ = ["CONVENTIONS", "QUANTITIES", "descent", "inference", "normal", "projection", "sums"]
