"""tinyols matrix: one matrix problem, step by step."""

from argparse import Namespace

from ..exact import InputError, effort
from ..reading import typed
from ..reading.files import MAX_TYPED, is_typed, read_text
from ..tutor import matrices
from .json_text import as_json
from .output import Result


def _read(source: str, encoding: str | None) -> typed.Typed:
    return typed.read(source if is_typed(source) else read_text(source, encoding, 2 * MAX_TYPED))


def run(options: Namespace) -> Result:
    operation, numbers = options.operation, _read(options.source, options.encoding)
    if (operation == "product") != (options.second is not None):
        raise InputError("product takes two matrices, and every other operation takes one")
    if operation not in ("transpose", "product"):
        A = numbers.matrix
        seconds = (
            effort.to_fit(A.columns) if operation in ("qr", "pinv") else effort.to_reduce(A.rows)
        )
        options.progress("eliminating", effort.checked(seconds, "rows and columns"))
    if operation == "product":
        working = matrices.product(numbers.matrix, _read(options.second, options.encoding).matrix)
    elif numbers.bar is None:
        if operation == "solve":
            raise InputError('solve needs A | b, with a bar in each row, as in "1 2 | 5; 3 4 | 6"')
        working = getattr(matrices, operation)(numbers.matrix)
    elif operation == "rref":
        working = matrices.rref(*numbers.sides())
    elif operation == "solve":
        working = matrices.solve(*numbers.system())
    else:
        raise InputError(f"{operation} takes one matrix, without a bar")
    if options.format == "json":
        text = as_json({"result": working.result, **working.more, "steps": working.steps()})
    else:
        text = getattr(working, options.format)()
    return Result(text, refusal=working.refusal)
