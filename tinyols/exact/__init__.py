"""What the core needs that is not mathematics.

values.py, decimals.py   a number, or a list of them, as exact numbers
containers.py            what is in a list, an array or a frame
entries.py, grid.py      the bases of Vector and Matrix, with array.py and indexing.py
features.py, labels.py   x and y, and the names of x's columns
form.py, fitted.py       a fit's terms and new points, and how it shows itself
"""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause."""
