"""`python -m tinyols` is the same as `tinyols`."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
