"""One matrix problem, worked step by step: a transpose, a product, an inverse and so on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

from ..beyond.pseudoinverse import factors, from_factors
from ..beyond.qr import qr as gram_schmidt
from ..elimination import Elimination, Scale, Swap
from ..formula import tree
from ..formula.functions import as_matrix
from ..formula.tree import Formula
from ..formula.writing import text
from ..matrix import Matrix, SingularMatrixError, Solutions
from ..notation import count, is_by_hand, rounded
from ..render.blocks import Block, Equation, Paragraph, math
from ..render.document import Document
from ..vector import Vector
from .eliminations import operation, replay, shows_steps
from .eliminations import steps as shown
from .writing import Pen, cells, exactly, family, mixed

PEN = Pen(most_stepped=10)


@dataclass(frozen=True, repr=False)
class Working(Document):
    """A worked problem. `result` is None where the mathematics says no, and `refusal` says why."""

    result: Any
    steps: Callable[[], list[dict[str, Any]]] = list  # as data, made only if it is wanted
    refusal: str = ""
    more: dict[str, Any] = field(default_factory=dict)


def transpose(A: Matrix) -> Working:
    """Aᵀ."""
    words = "The first row of A becomes the first column of Aᵀ, the second the second, and so on."
    return Working([Paragraph(words), Equation("A", PEN.value(A)), *_answer("Aᵀ", A.T)], A.T)


def product(A: Matrix, B: Matrix) -> Working:
    """AB, with the sum for each entry."""
    result = A @ B
    sums = cells(*result.shape, lambda i, j: PEN.products(A.rows[i], B.columns[j]))
    words = "The entry in row i and column j is row i of A, dotted with column j of B."
    return Working([Paragraph(words), Equation("AB", sums), *_answer("AB", result)], result)


def inverse(A: Matrix) -> Working:
    """A⁻¹, by Gauss-Jordan on [A | I]."""
    size = A.square_size("an inverse")
    identity = Matrix.identity(size)
    work = A.eliminate(identity)
    blocks: list[Block] = [
        Paragraph("Write I beside A. The row operations that turn A into I turn I into A⁻¹."),
        shown(PEN, A, identity, work),
    ]
    steps = partial(_steps, A, identity, work)
    if len(work.pivot_columns) < size:
        refusal = f"A has no inverse: its rank is {len(work.pivot_columns)}, not {size}"
        blocks.append(Paragraph(f"A row of zeros has appeared left of the bar. {refusal}."))
        return Working(blocks, None, steps, refusal)
    result = Matrix([row[size:] for row in work.rows])
    return Working([*blocks, *_answer("A⁻¹", result)], result, steps)


def det(A: Matrix) -> Working:
    """det A, from the steps that make A triangular."""
    size = A.square_size("a determinant")
    work = Elimination(A.rows, size).down()
    result = A.determinant()
    blocks: list[Block] = [
        Paragraph(
            "Clear everything below the diagonal. Subtracting one row from another keeps the "
            "determinant, a swap changes its sign, and each pivot that we divide out is a factor."
        ),
        shown(PEN, A, None, work),
    ]
    if result == 0:
        blocks += [Paragraph("A column has no pivot."), Equation("det A", "0")]
    else:
        amounts = [
            s.pivot if isinstance(s, Scale) else Fraction(-1)
            for s in work.steps
            if isinstance(s, Scale | Swap)
        ]
        multiplied = (
            [tree.product(*map(exactly, amounts))] if amounts[1:] and shows_steps(PEN, A) else []
        )
        decimal = [] if is_by_hand(result) else [tree.number(result, rounded(result))]
        blocks.append(Equation("det A", *multiplied, exactly(result), *decimal))
    return Working(blocks, result, partial(_steps, A, None, work))


def rref(A: Matrix, beside: Matrix | None = None) -> Working:
    """The reduced row echelon form of A, or of [A | beside]."""
    both = A if beside is None else Matrix.from_columns(A.columns + beside.columns)
    work = both.eliminate()
    result, rank = Matrix(work.rows), len(work.pivot_columns)
    blocks: list[Block] = [
        Paragraph("Make each pivot 1, clear below it, and then clear above it."),
        shown(PEN, A, beside, work),
        Paragraph(f"This is the reduced row echelon form. It has {count(rank, 'pivot')}."),
        *_in_decimals("rref(A)", result),
        Equation(_whole(result, None if beside is None else A.width)),
    ]
    return Working(blocks, result, partial(_steps, A, beside, work), more={"rank": rank})


def solve(A: Matrix, b: Iterable[Any]) -> Working:
    """Every solution of Ax = b: one, many or none."""
    beside = Matrix.from_columns([Vector(b)])
    work = A.eliminate(beside)
    blocks: list[Block] = [
        Paragraph("Write b beside A, and eliminate."),
        shown(PEN, A, beside, work),
    ]
    steps = partial(_steps, A, beside, work)
    try:
        found = Solutions.of(work)
    except SingularMatrixError as error:
        why = "A row says that 0 equals a number that is not 0, so there is no solution."
        blocks.append(Paragraph(f"{why} To get as close as possible, use least squares: fit."))
        return Working(blocks, None, steps, str(error), {"solutions": "none"})
    if found.directions:
        free = count(len(found.directions), "free variable")
        blocks.append(Paragraph(f"There are infinitely many solutions, with {free}. For any t:"))
    else:
        blocks.append(Paragraph("Every column has a pivot, so there is exactly one solution."))
    answer = family("x", _whole(found.particular), list(map(_whole, found.directions)))
    more = {"solutions": "many" if found.directions else "one", "directions": found.directions}
    if not found.directions:
        blocks += _in_decimals("x", found.particular)
    return Working([*blocks, answer], found.particular, steps, more=more)


def qr(A: Matrix) -> Working:
    """A = QR, by Gram-Schmidt."""
    Q, R = gram_schmidt(A)
    blocks: list[Block] = [
        Paragraph(
            "From each column a of A, take away its shadow on each earlier q, which is "
            "(a·q / q·q) times q. The q's are not scaled to length 1, so all stays exact."
        )
    ]
    steps = []
    for j, q in enumerate(Q.columns, 1):
        names = [math(f"a{j}"), *(math(f"q{k}") for k in range(1, j))]
        amounts = [Fraction(1), *(-R[k, j - 1] for k in range(j - 1))]
        recipe = mixed(amounts, names, Pen(exact_length=60).number)
        steps.append({"operation": f"{text(math(f'q{j}'))} ← {text(recipe)}"})
        if shows_steps(PEN, A):
            blocks.append(Equation(f"q{j}", recipe, *PEN.result(q)))
    if not all(map(any, Q.columns)):
        blocks.append(Paragraph("A q of zeros belongs to a column that is a mix of earlier ones."))
    blocks += [*_answer("Q", Q), *_answer("R", R)]
    return Working(blocks, {"Q": Q, "R": R}, steps.copy)


def pinv(A: Matrix) -> Working:
    """A⁺, from A = CF."""
    work, result = A.eliminate(), A.T
    blocks: list[Block] = [Paragraph("A is all zeros, and so is its pseudoinverse.")]
    if parts := factors(A, work):
        result = from_factors(*parts)
        blocks = [
            Paragraph("Eliminate, to find the pivot columns."),
            shown(PEN, A, None, work),
            Paragraph("C holds those columns of A, and F the rows that are not zero, so A = CF."),
            Equation("C", PEN.value(parts[0])),
            Equation("F", PEN.value(parts[1])),
        ]
    formula = ["Fᵀ(FFᵀ)⁻¹(CᵀC)⁻¹Cᵀ"] if parts else []
    return Working(
        [*blocks, *_answer("A⁺", result, *formula)], result, partial(_steps, A, None, work)
    )


def _answer(name: str, value: Matrix | Vector, *formula: str) -> list[Block]:
    """A result with every digit. If its fractions are awkward, their decimals come first."""
    return [*_in_decimals(name, value), Equation(name, *formula, _whole(value))]


def _in_decimals(name: str, value: Matrix | Vector) -> list[Block]:
    decimals = PEN.value(value)
    is_awkward = any("." in node.text for node in decimals.nodes())
    return [Equation(name, decimals)] if is_awkward else []


def _whole(value: Matrix | Vector, bar: int | None = None) -> Formula:
    """A result: every entry, with every digit."""
    return tree.grid([list(map(exactly, row)) for row in as_matrix(value).tolist()], bar)


def _steps(A: Matrix, beside: Matrix | None, work: Elimination) -> list[dict[str, Any]]:
    """Each step as data. A hand-sized one also has the matrix that it leaves."""
    steps: list[dict[str, Any]] = [
        {"operation": text(operation(Pen(exact_length=10**6), s))} for s in work.steps
    ]
    if shows_steps(PEN, A, beside):
        for step, rows in zip(steps, replay(A, beside, work)[1:]):
            step["matrix"] = rows
    return steps
