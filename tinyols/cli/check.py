"""tinyols check: the verdict on each line of a work file."""

from argparse import Namespace

from ..reading.files import read_text
from ..reading.workfile import MAX_BYTES
from ..tutor.check import check
from .output import Result, as_json

KEYS = "name", "line", "verdict", "message", "slip"


def run(options: Namespace) -> Result:
    report = check(read_text(options.source, options.encoding, MAX_BYTES), options.hint)
    status = 1 if not report.correct else 2 if report.lines("unread") else 0
    if options.format == "text":
        return Result(str(report), status)
    stages = [{key: getattr(stage, key) for key in KEYS} for stage in report.stages]
    data = {"correct": report.correct, "complete": report.complete, "stages": stages}
    return Result(as_json(data), status)
