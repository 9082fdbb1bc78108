"""The one reading of a whole problem that has the fewest mistakes.

Readings are carried on best first, so sound work is read only once. No more than a few ever pass
any one line, and fewer as their mistakes mount. So the time grows with the lines, and not with the
ways to take their letters.
"""

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ...reading.claims import Claim
from .claim import readings
from .letters import plain_name
from .page import Page
from .problem import Problem
from .rows import judge_rows, told
from .steps import Task

MOST_READINGS = 8


class Cost(NamedTuple):
    """The lower, the better the reading."""

    mistakes: int = 0
    unread: int = 0
    earliness: int = 0  # of the first mistake: how many tasks were left

    def plus(self, verdicts: list[str], left: int) -> "Cost":
        mistakes = verdicts.count("wrong")
        earliness = self.earliness or (left if mistakes else 0)
        return Cost(self.mistakes + mistakes, self.unread + verdicts.count("unread"), earliness)


class Branch(NamedTuple):
    """The pages that may come after a page. `least` is what the next of them must cost."""

    least: Cost
    left: int  # how many tasks come after these pages
    turn: int
    before: Cost
    judged: int  # how many findings the page before them had
    pages: Iterator[Page | None]


def best_reading(problems: list[Problem], tasks: list[Task]) -> Page:
    page = _search(problems, tasks)
    if _mistakes(page) and (reordered := _reordered(page, tasks)):
        return min(page, _search(problems, reordered), key=_mistakes)
    return page


def _search(problems: list[Problem], tasks: list[Task]) -> Page:
    piece = [task.line for task in tasks if isinstance(task.line, Claim)]
    turns, passed = count(), Counter[int]()
    # Where there is a b₀, b₁ is not the first entry.
    counting = {f"{claim.name[0]}₀": 0 for claim in piece if plain_name(claim.subject)[1:] == "0"}
    starts = (Page(problem, counting, exact=problem.numbers) for problem in problems)
    waiting = [Branch(Cost(), len(tasks), next(turns), Cost(), 0, starts)]
    while True:
        branch = heappop(waiting)
        left = branch.left
        is_crowded = passed[left] * max(1, branch.least.mistakes) >= MOST_READINGS
        if is_crowded or (page := next(branch.pages, False)) is False:
            continue
        if not isinstance(page, Page):
            heappush(waiting, branch._replace(least=branch.before.plus(["wrong"], left + 1)))
            continue
        heappush(waiting, branch)
        verdicts = [v for judged in page.judged[branch.judged :] for v in judged.verdicts]
        cost = branch.before.plus(verdicts, left + 1)
        if cost > branch.least:  # others may now be better
            heappush(waiting, Branch(cost, left, next(turns), cost, page.place, iter([page])))
        elif left:
            passed[left] += 1
            pages = _after(page, tasks[-left], piece)
            heappush(waiting, Branch(cost, left - 1, next(turns), cost, page.place, pages))
        else:
            return _finished(page)


def _after(page: Page, task: Task, piece: list[Claim]) -> Iterator[Page | None]:
    if isinstance(task.line, Claim):
        yield from readings(page, task, piece)
    else:
        yield judge_rows(page, task.line)


def _finished(page: Page) -> Page:
    if not page.operations or any(
        j.findings[0].line > page.operations[0].line for j in page.judged
    ):
        return page
    message = "I cannot check this: an operation needs the rows that it leaves, after it."
    return page.finding(told(page.operations[0].line, "unread", message))


def _reordered(page: Page, tasks: list[Task]) -> list[Task] | None:
    """The tasks, each after those that it is worked out from, if that could spare a mistake.

    A name that is written once serves the lines above it too.
    """
    places = {id(task.line): place for place, task in enumerate(tasks)}
    about = {places[id(judged.claim)]: judged for judged in page.judged if judged.claim}
    times = Counter(judged.subject for judged in about.values())
    once = {
        j.subject.text: place
        for place, j in about.items()
        if times[j.subject] == 1 and not j.subject.parts
    }
    rows = [place for place, task in enumerate(tasks) if not isinstance(task.line, Claim)]
    order: dict[int, None] = {}

    def take(place: int, above: frozenset[int]) -> None:
        names = page.known.ancestors(about[place].subject) if place in about else set()
        earlier = {once[name] for name in names if name in once}
        if any(name.startswith(("det_", "inverse_")) for name in names):
            earlier.update(rows)
        for other in sorted(earlier - above - order.keys() - {place}):
            take(other, above | {place})
        order[place] = None

    for place in range(len(tasks)):
        take(place, frozenset())
    moved = [about.get(place) for k, place in enumerate(order) if k > place]
    could_help = any(judged and "wrong" in judged.verdicts for judged in moved)
    return [tasks[place] for place in order] if could_help else None


def _mistakes(page: Page) -> int:
    return sum(judged.verdicts.count("wrong") for judged in page.judged)
