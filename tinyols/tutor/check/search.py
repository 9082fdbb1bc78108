"""The one reading of a whole problem that has the fewest mistakes.

Readings are carried on best first, so sound work is read only once. No more than a few ever pass
any one line, so the time grows with the lines, and not with the ways to take their letters.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ...reading.claims import Claim
from .claim import readings
from .letters import plain_name
from .page import Judged, Page
from .problem import Problem
from .report import Finding
from .rows import judge_rows
from .steps import Task

MOST_READINGS = 12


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
    piece = [task.line for task in tasks if isinstance(task.line, Claim)]
    turns, passed = count(), Counter[int]()
    # Where there is a b₀, b₁ is not the first entry.
    counting = {f"{claim.name[0]}₀": 0 for claim in piece if plain_name(claim.subject)[1:] == "0"}
    starts = (Page(problem, counting, exact=problem.numbers) for problem in problems)
    waiting = [Branch(Cost(), len(tasks), next(turns), Cost(), 0, starts)]
    while True:
        branch = heappop(waiting)
        left = branch.left
        if passed[left] >= MOST_READINGS or (page := next(branch.pages, False)) is False:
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
            return _with_later_lines(_finished(page))


def _after(page: Page, task: Task, piece: list[Claim]) -> Iterator[Page | None]:
    if isinstance(task.line, Claim):
        yield from readings(page, task, piece)
    else:
        yield judge_rows(page, task.line)


def _finished(page: Page) -> Page:
    if not page.operations:
        return page
    message = "I cannot check this: an operation needs the rows that it leaves, after it."
    return page.finding(Judged([Finding("op", page.operations[0].line, "unread", message, None, "op")]))


def _with_later_lines(page: Page) -> Page:
    """A name that is written once serves the lines above it too, but never in a circle."""
    times = Counter(judged.key for judged in page.judged)
    wrong = [place for place, judged in enumerate(page.judged) if judged.again][:MOST_READINGS]
    for place in wrong:
        judged = page.judged[place]

        def serves(other: int, place: int = place, page: Page = page) -> bool:
            is_once = other < place or times[page.judged[other].key] == 1 or not page.judged[other].key
            return is_once and place not in page.roots(frozenset([other]))

        facts = {name: fact for name, fact in page.facts.items() if serves(fact.place)}
        hints = {
            name: tuple(option for option in options if all(map(serves, option.sources)))
            for name, options in page.hints.items()
        }
        later = [fact.place for fact in facts.values() if fact.options]
        later += [source for options in hints.values() for o in options for source in o.sources]
        if judged.again and max(later, default=0) > place:
            anew = judged.again(facts, hints, page.judged)
            page = replace(page, judged=(*page.judged[:place], anew, *page.judged[place + 1 :]))
    return page
