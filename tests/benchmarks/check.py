"""The checker, in the library: python -m tests.benchmarks.check"""

from functools import partial
from statistics import median

from tests.tutor.test_working import PIECES
from tinyols import check

from .timing import seconds

DATA = "x = 1 2 3 4 5\ny = 2 4 5 4 5\n"
AMBIGUOUS = "b = 0.6\na = 2.2\nSSR = 3.6\nr = 0.775\nsx = 1.58\nMSE = 0.8\nJ = 0.24\nm = 5\n"

if __name__ == "__main__":
    times = sorted(1000 * seconds(partial(check, piece["text"])) for piece in PIECES)
    slow = sum(time > 50 for time in times)
    print(f"{len(times)} pieces: median {median(times):.1f} ms, slowest {times[-1]:.0f} ms")
    print(f"{slow} take over 50 ms")
    for name, lines in {"sound": AMBIGUOUS, "slips": AMBIGUOUS.replace("3.6", "{}")}.items():
        for copies in 1, 10, 100:
            text = DATA + "".join(lines.format(7 + k) for k in range(copies))
            print(f"{name}, {8 * copies} lines: {1000 * seconds(partial(check, text)):.0f} ms")
