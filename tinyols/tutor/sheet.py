"""A sheet of exercises, as a work file to fill in or as a document to print."""

from collections.abc import Sequence

from ..beyond import model
from ..formula import tree
from ..formula.writing import text
from ..matrix import Matrix
from ..render.blocks import Block, Equation, Heading, Paragraph
from ..render.document import Document
from . import matrices
from .exercises import Exercise
from .explain import Solution
from .writing import Pen, exactly

TASKS = {
    "line": "Fit the line ŷ = θ₀ + θ₁x to these points (x, y).",
    "origin": "Fit the line ŷ = θ₁x, through the origin, to these points (x, y).",
    "parabola": "Fit the parabola ŷ = θ₀ + θ₁x + θ₂x² to these points (x, y).",
    "plane": "Fit the plane ŷ = θ₀ + θ₁x₁ + θ₂x₂ to these points (x₁, x₂, y).",
    "trough": "Fit ŷ = θ₀ + θ₁x₁ + θ₂x₂ to these points (x₁, x₂, y). Many θ are best: find one.",
    "inverse": "Find the inverse of A.",
    "determinant": "Find the determinant of A.",
}


def work_file(sheet: Sequence[Exercise], key: bool = False) -> str:
    """The problems with their stages blank. The key repeats them, filled in and worked."""
    problems = [_entries(exercise, filled=False) for exercise in sheet]
    for exercise in sheet if key else ():
        lines = Document(_solution(exercise)).text().splitlines()
        solution = "".join(f"# {line}".rstrip() + "\n" for line in lines)
        problems.append(f"{_entries(exercise, filled=True)}\n{solution}")
    advice = "# Fill in any of the blanks, as in XtX = 3 6; 6 14, and run: tinyols check FILE"
    return f"# {_title(sheet)}\n{advice}\n\n" + "\n---\n\n".join(problems)


def document(sheet: Sequence[Exercise], key: bool = False) -> Document:
    """The problems, and then the key, which in print starts a new page."""
    blocks: list[Block] = [Heading(_title(sheet), 1)]
    for exercise in sheet:
        problem = exercise.problem
        blocks += [Heading(f"Problem {exercise.number}"), Paragraph(TASKS[exercise.kind])]
        if problem.y is None:
            blocks.append(Equation("A", Pen().value(problem.X)))
        else:
            blocks.append(Paragraph(_points(exercise, ", ")))
    if key:
        blocks.append(Heading(f"Key. {_title(sheet)}", 1))
        for exercise in sheet:
            blocks += [Heading(f"Solution {exercise.number}"), *_solution(exercise)]
    return Document(blocks)


def _title(sheet: Sequence[Exercise]) -> str:
    return f"Exercises: {sheet[0].kind}, seed {sheet[0].seed}"


def _points(exercise: Exercise, between: str) -> str:
    features, y = exercise.problem.features, exercise.problem.y
    assert features and y
    return between.join(map(str, features.beside(y)))


def _typed(value: Matrix) -> str:
    """A value on one line, exactly as it could be typed."""
    rows = [list(map(exactly, row)) for row in value.tolist()]
    return text(rows[0][0] if value.shape == (1, 1) else tree.grid(rows))


def _entries(exercise: Exercise, filled: bool) -> str:
    problem = exercise.problem
    lines = [
        f"# {'Key to problem' if filled else 'Problem'} {exercise.number}. {TASKS[exercise.kind]}"
    ]
    if problem.y is None:
        lines.append(f"A = {_typed(problem.X)}")
    else:
        lines.append(f"points = {_points(exercise, ' ')}")
        lines += [f"degree = {problem.degree}"] * (problem.degree > 1)
        lines += ["intercept = no"] * (not problem.intercept)
    answer = exercise.answer if filled else {}
    lines += [f"{s} = {_typed(answer[s])}" if filled else f"{s} =" for s in exercise.stages]
    return "\n".join(lines) + "\n"


def _solution(exercise: Exercise) -> list[Block]:
    problem = exercise.problem
    if problem.y is None or problem.features is None:
        return (matrices.inverse if exercise.kind == "inverse" else matrices.det)(problem.X).blocks
    y = problem.y.columns[0]
    fit = model.fit(problem.features, y, problem.degree, problem.intercept, shortest=True)
    return Solution(fit).sections(level=3)
