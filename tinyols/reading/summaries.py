"""Rows that sum a table up, and so are not data. Both the label and the numbers must say so."""

import re
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from itertools import accumulate
from math import isclose, isfinite

from ..exact import InputError
from ..notation import quoted
from .cells import Column
from .layout import Table
from .numbers import marks_of, plain

_TOTAL = r"(?:sub-?|zwischen)?(?:totals?|totale|totaal|totaux|summe)|gesamt\w*|итого|合计|合計|总计"
_MEAN = (
    r"sums?|means?|averages?|avg|median|overall|all|Σ|mittelwert|durchschnitt|moyenne|media|somme"
)
SUMMARY = re.compile(rf"(?i).*\b(?:{_TOTAL})\b.*|\W*(?:(?:grand|class|column) )?(?:{_MEAN})\W*")
MAY_BE_SUMMARY = re.compile(rf"(?i).*\b(?:{_TOTAL}|{_MEAN})\b.*")
# These can be names too, so they count only below a summary.
STATISTIC = re.compile(
    r"(?i)\W*(?:s\.?[de]m?|st\w*\.? ?(?:dev|err)\w*|std|var\w*|min\w*|max\w*|range|count|n|mode)\W*"
)


def summary_rows(table: Table) -> tuple[dict[int, str], list[int]]:
    """Why each such row is dropped; and the rows that only have such a label, and are kept."""
    labels = _labels(table)
    ending = _ending(table, labels)
    times = Counter(labels.values())
    found = _confirmed(table, labels, ending)
    # A label that is mostly not confirmed is a category, whose numbers may agree by chance.
    agreeing = Counter(labels[row] for row, agrees in found.items() if agrees)
    if any(2 * count <= times[label] for label, count in agreeing.items()):
        likely = {
            row: label
            for row, label in labels.items()
            if 2 * agreeing[label] > times[label]
            or (row >= ending and not label)
            or times[label] == 1
        }
        found = _confirmed(table, likely, ending)

    last = next((row for row in found if row >= ending), len(table.lines))
    reasons = dict.fromkeys(found, "it sums up the rows above it")
    for row in range(ending, len(table.lines)):
        if row > last or _is_note(table, row):
            reasons.setdefault(row, "it is a summary or a note, below the data")
    kept = [row for row, label in labels.items() if row not in reasons and SUMMARY.fullmatch(label)]
    for row in sorted(kept):
        if (row == 0 or row >= ending) and times[labels[row]] == 1:
            raise InputError(
                f"line {table.lines[row]} is labelled {quoted(labels[row])}, but its numbers are "
                "not the sums or the means of the rows above it. Say which lines are the data "
                "with `lines=`"
            )
    return reasons, sorted(kept)


def _confirmed(table: Table, labels: dict[int, str], ending: int) -> dict[int, bool]:
    """The rows that are summaries; and whether by their own numbers, or by going with another.

    Means often match by chance, so all must. Beside sums there may be a rate, which is neither.
    """
    columns = [_Sums(column) for column in table.columns if column.is_numeric] if labels else []
    found: dict[int, bool] = {}
    seen, latest = set[str](), -1
    for row, label in sorted(labels.items()):
        kinds = [sums.kind(row, latest + 1) for sums in columns if sums.has(row)]
        are_sums = label and 2 * kinds.count("sum") > len(kinds)
        agrees = bool(are_sums) or (all(kinds) and len(kinds) >= (1 if label else 2))
        agrees &= row > 1 or bool(label)  # a row may simply repeat the first
        if agrees or latest >= ending or (label and label in seen):
            found[row], latest = agrees, row
            seen.add(label)
            for sums in columns:
                sums.leave_out(row)
    return found


def _labels(table: Table) -> dict[int, str]:
    """The rows with a summary word in them, or with a blank where the others have a label."""
    labels = {}
    for column in [column for column in table.columns if not column.is_numeric][:1]:
        blanks = column.rows_with(column.others & {""})
        labels = dict.fromkeys(blanks, "") if 2 * len(blanks) <= len(column.cells) else {}
    if "" in table.columns[0].others:  # the labels may be numbers, as years are
        labels |= dict.fromkeys(table.columns[0].rows_with({""})[-1:], "")
    for column in table.columns:
        rows = column.rows_with(set(filter(MAY_BE_SUMMARY.fullmatch, column.words)))
        labels |= {row: column.cells[row] for row in rows}
    return labels


def _ending(table: Table, labels: dict[int, str]) -> int:
    """Where the last rows start that could all be summaries or notes."""
    row = len(table.lines) - 1
    while row > 0 and (
        row in labels
        or _is_note(table, row)
        or any(STATISTIC.fullmatch(column.cells[row]) for column in table.columns[:2])
    ):
        row -= 1
    return row + 1


def _is_note(table: Table, row: int) -> bool:
    first, *others = table.columns
    return first.cells[row] in first.words and not any(column.cells[row] for column in others)


class _Sums:
    """The running sums of a column, in floats: they only have to match to the digits shown."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self.counts = [0, *accumulate(cell not in column.others for cell in column.cells)]
        self.texts = [plain(column, mark) for mark in marks_of(column) or "."]
        self.totals = [[0.0, *accumulate(map(_float, texts))] for texts in self.texts]
        self.left_out, self.left_out_totals = 0, [0.0] * len(self.texts)

    def has(self, row: int) -> bool:
        return self.counts[row + 1] > self.counts[row]

    def leave_out(self, row: int) -> None:
        self.left_out += self.has(row)
        for way, texts in enumerate(self.texts):
            self.left_out_totals[way] += _float(texts[row])

    def kind(self, row: int, start: int) -> str:
        """Whether a cell is the "sum" or "mean" of the data above, or of those from `start`."""
        for texts, totals, spare in zip(self.texts, self.totals, self.left_out_totals):
            whole = totals[row] - spare, self.counts[row] - self.left_out
            latest = totals[row] - totals[start], self.counts[row] - self.counts[start]
            value, margin = _float(texts[row]), _margin(texts[row])
            for total, size in (whole, latest):
                if size and isclose(value, total, abs_tol=margin):
                    return "sum"
                if size and isclose(value, total / size, abs_tol=margin):
                    return "mean"
        return ""


def _float(text: str) -> float:
    with suppress(ValueError):
        return value if isfinite(value := float(text)) else 0.0
    return 0.0


def _margin(text: str) -> float:
    """Half of the last digit that a number shows, and a little for the floats."""
    with suppress(ArithmeticError, ValueError):
        return 0.5001 * 10.0 ** int(Decimal(text).as_tuple().exponent)
    return 0.0
