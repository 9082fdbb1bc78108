"""After a second, one line on a terminal's standard error that says what is going on."""

import sys
import time

from ..exact.effort import spoken


class Progress:
    def __init__(self) -> None:
        self.doing = "working"
        self.is_shown = bool(sys.stderr) and sys.stderr.isatty()

    def __call__(self, doing: str, seconds: float = 0) -> None:
        """What is being done now, and how long that should take."""
        self.doing = f"{doing}, which should take {spoken(seconds)}" if seconds > 2 else doing

    def __enter__(self) -> "Progress":
        if self.is_shown:
            import threading  # which a command that nobody watches can spare

            self.finished = threading.Event()
            self.ticker = threading.Thread(target=self._tick, daemon=True)
            self.ticker.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_shown:
            self.finished.set()
            self.ticker.join()

    def _tick(self) -> None:
        start, line = time.monotonic(), ""
        while not self.finished.wait(0.2 if line else 1):
            line = f"tinyols: {self.doing} ({time.monotonic() - start:.0f} s)".ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
