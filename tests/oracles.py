"""The same mathematics by other routes, on plain lists of Fractions."""

from fractions import Fraction
from itertools import combinations, permutations
from math import prod


def lists(matrix):
    return [list(row) for row in matrix]


def dot(u, v):
    return sum((a * b for a, b in zip(u, v, strict=True)), Fraction(0))


def transpose(a):
    return [list(column) for column in zip(*a)]


def product(a, b):
    return [[dot(row, column) for column in zip(*b)] for row in a]


def leibniz(a):
    """The determinant as a signed sum over all permutations."""
    return sum(
        (-1) ** sum(p > q for p, q in combinations(order, 2))
        * prod(a[i][j] for i, j in enumerate(order))
        for order in permutations(range(len(a)))
    )


def rank(a):
    """The size of the largest minor that is not 0."""
    for size in range(min(len(a), len(a[0])), 0, -1):
        for rows in combinations(a, size):
            if any(leibniz(columns) for columns in combinations(zip(*rows), size)):
                return size
    return 0


def cramer(a, b):
    columns = transpose(a)
    return [
        Fraction(leibniz([*columns[:j], b, *columns[j + 1 :]])) / leibniz(a) for j in range(len(a))
    ]


def least_squares(X, y):
    X = lists(X)
    return cramer(product(transpose(X), X), [dot(column, y) for column in zip(*X)])


def rss(X, y, theta):
    return sum((dot(row, theta) - value) ** 2 for row, value in zip(X, y))
