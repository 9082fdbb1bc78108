"""Timing that the benchmarks share."""

import timeit
from statistics import geometric_mean


def seconds(work):
    """The best time for one call, from three rounds of about 20 ms or one call each."""
    once = timeit.timeit(work, number=1)
    if once > 2:
        return once
    calls = max(1, int(0.02 / once))
    return min(timeit.repeat(work, number=calls, repeat=3)) / calls


def summary(name, ratios):
    mean = geometric_mean(ratios)
    print(f"{name}: geometric mean {mean:.2f}×, from {min(ratios):.2f}× to {max(ratios):.2f}×")
