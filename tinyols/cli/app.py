"""tinyols app: the page on which working is checked as it is typed."""

import re
from argparse import Namespace

from ..exact import InputError
from ..reading.files import read_text
from ..reading.workfile import MAX_WORKING
from ..tutor.app import page
from .output import Result, is_same_file


def run(options: Namespace) -> Result:
    source = options.source
    if source and is_same_file(source, options.output):
        raise InputError("-o names the work file itself, which would be lost: choose another name")
    work = read_text(source, options.encoding, MAX_WORKING) if source else ""
    return Result(page(re.sub(r"\r\n?", "\n", work), options.pyodide))
