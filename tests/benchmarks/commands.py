"""Whole processes against their peers: python -m tests.benchmarks.commands

It needs Rscript and GNU time. A ratio is the peer's time over ours.
"""

import compileall
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TINYOLS = [sys.executable, "-m", "tinyols"]
DOTS = "(1,2) (2,4) (3,5)"
STATSMODELS = """
import sys, pandas, statsmodels.api as sm
data = pandas.read_csv(sys.argv[1])
print(sm.OLS(data.pop("y"), sm.add_constant(data)).fit().summary())
"""
R = "summary(lm(y ~ ., read.csv(commandArgs(TRUE)[1])))"


def measure(command, rounds=5):
    """The best time in seconds, and the peak memory in MB."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    return min(times), int(done.stderr.split()[-1]) / 1024


def write_table(path, rows):
    with open(path, "w") as file:
        print("a,b,c,d,e,y", file=file)
        for _ in range(rows):
            x = [random.uniform(-100, 100) for _ in range(5)]
            print(",".join(f"{v:.3f}" for v in [*x, sum(x) + random.gauss(0, 20)]), file=file)


def small_jobs(folder):
    (folder / "work.txt").write_text(f"points = {DOTS}\nXtX = 3 6; 6 14\ndet = 6\ntheta = 0.67 1.5")
    write_table(table := str(folder / "table.csv"), 25)
    r, _ = measure(["Rscript", "-e", R, table], 15)
    print(f"R on 25 rows: {r:.3f} s")
    for job in [
        ["fit", table],
        ["matrix", "inverse", "3 6; 6 14"],
        ["explain", DOTS],
        ["explain", DOTS, "--method", "sums"],
        ["explain", DOTS, "--format", "html"],
        ["plot", DOTS, "--figure", "trough", "-o", "-"],
        ["check", str(folder / "work.txt")],
        ["exercise", "--seed", "1"],
        ["exercise", "--count", "100", "--key", "--seed", "1"],
        ["exercise", "--count", "100", "--key", "--seed", "1", "--kind", "parabola"],
    ]:
        ours, _ = measure(TINYOLS + job, 15)
        print(f"{' '.join(job):70}{ours:.3f} s  {r / ours:.1f}×")


def tables(folder):
    for rows in [100_000, 1_000_000]:
        write_table(path := str(folder / "table.csv"), rows)
        rounds = 5 if rows < 10**6 else 2
        ours, memory = measure([*TINYOLS, "fit", path], rounds)
        print(f"{rows:,} rows: {ours:.3f} s, {memory:.0f} MB")
        peers = {"statsmodels": [sys.executable, "-c", STATSMODELS], "R": ["Rscript", "-e", R]}
        for name, command in peers.items():
            theirs, memory = measure([*command, path], rounds)
            print(f"    {name}: {theirs:.3f} s, {memory:.0f} MB, {theirs / ours:.1f}×")


if __name__ == "__main__":
    random.seed("tinyols")
    compileall.compile_dir("tinyols", quiet=1)  # as an installed package is
    with tempfile.TemporaryDirectory() as name:
        small_jobs(Path(name))
        tables(Path(name))
