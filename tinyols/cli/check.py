"""tinyols check: the verdict on each line of a work file."""

from argparse import Namespace

from ..reading.files import read_text
from ..reading.workfile import MAX_BYTES
from ..tutor.check import check
from .output import Result, as_json


def run(options: Namespace) -> Result:
    report = check(read_text(options.source, options.encoding, MAX_BYTES))
    data = {"correct": report.correct, "stages": map(vars, report.stages)}
    return Result(
        as_json(data) if options.format == "json" else str(report), int(not report.correct)
    )
