"""Where did my own work go wrong?

A line of working claims that formulas are equal. If that holds of the true values, the line is
right. If it holds of the student's own earlier values, it follows. If a known slip gives their
value, that slip is named. Otherwise it is just wrong.

    data.py, model.py, problem.py, steps.py   what the problem is
    meanings.py, letters.py                   what the names in a claim could mean
    page.py, following.py                     what the student has written, and what follows
    chain.py, unknowns.py, rows.py            whether a claim, an equation or a row step holds
    slips.py, messages.py, report.py          what to say about it
    claim.py, search.py                       the reading of the whole with the fewest mistakes
"""

from ...exact import InputError
from ...reading.claims import Claim, Reader
from ...reading.columns import table_claims
from ...reading.operations import Operation, State, reduction
from ...reading.workfile import Statement, Table, read_work
from .letters import VOCABULARY
from .problem import problems
from .report import Finding, Report
from .search import best_reading

__all__ = ["Finding", "Report", "check"]


def check(text: str, hint: bool = False) -> Report:
    r"""The verdict on each line of a work file. With `hint`, no right value is given away.

    >>> report = check("points = (1,2) (2,4) (3,5) \n det = 78")
    >>> report.correct, report.stages[0].slip
    (False, 'ad + bc')
    """
    findings: list[Finding] = []
    given: list[int] = []
    for statements in read_work(text):
        page = best_reading(*problems(_claims(statements)))
        findings += [finding for judged in page.judged for finding in judged.findings]
        given += page.given_lines
    if given and not findings:
        raise InputError(
            f"line {given[0]}: there is no problem to check against. Start with the data, as in "
            "points = (1,2) (2,4) (3,5), or with X = and y =, or with n and the sums"
        )
    if not findings:
        raise InputError("there is nothing to check yet: write a line of working, such as slope = 1.5")
    return Report.of(findings, given, hint)


def _claims(statements: list[Statement | Table]) -> list[Claim | Operation | State]:
    reader = Reader(VOCABULARY)
    found: list[Claim | Operation | State] = []
    for statement in statements:
        if isinstance(statement, Table):
            found += table_claims(statement, reader)
        else:
            found += reduction(statement) or reader.claims(statement)
    return found
