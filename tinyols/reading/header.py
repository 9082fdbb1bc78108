"""The top of a saved table: how wide it is, where its titles end, and which row is its header."""

import re
from collections import Counter
from collections.abc import Callable

from .column import is_number, is_word, mostly_numbers
from .rows import Row, trimmed


def usual_width(rows: list[Row]) -> int:
    """How many cells the rows of data have."""
    everything = [cells for _, cells in rows]
    with_numbers = [cells for cells in everything if any(map(is_number, cells))]
    only_numbers = [cells for cells in with_numbers if not any(map(is_word, cells))]
    # Rows of bare numbers at the end are data for certain, however long the preface above them.
    at_end = len(only_numbers) > 2 and with_numbers[-len(only_numbers) :] == only_numbers
    votes = Counter(map(len, only_numbers if at_end else with_numbers or everything))
    all_votes = Counter(map(len, everything))
    return max(votes, key=lambda width: (votes[width], all_votes[width]))


def find_header(
    rows: list[Row], width: int, spaced: bool, header: bool | None, prose: Callable[[int], bool]
) -> tuple[int, int]:
    """Which of these rows is the header (-1 for none), and which is the first row of data.

    `prose` says whether a line of the file is punctuated as a sentence, unlike the data.
    """
    full = [cells for _, cells in rows if len(cells) == width and any(map(is_number, cells))]
    numeric = [j for j, column in enumerate(zip(*full)) if mostly_numbers(column)]
    filled = max((len(trimmed(cells)) for cells in full), default=width)

    def fits(cells: list[str]) -> bool:
        return len(cells) >= filled and len(trimmed(cells)) <= width

    def under_numbers(cells: list[str]) -> list[str]:
        padded = [""] * (filled - len(cells)) + cells  # R leaves out the first name
        return [padded[j] for j in numeric]

    def is_data(cells: list[str]) -> bool:
        if fits(cells):
            found = under_numbers(cells)
            return any(map(is_number, found)) or not any(map(is_word, found))
        return 2 * sum(map(is_number, cells)) >= sum(map(bool, cells))

    def is_names(cells: list[str]) -> bool:
        if spaced and not filled - 1 <= len(unlabelled(cells)) <= width:
            return False
        return len(cells) > 1 and not is_data(cells)

    table = [cells for _, cells in rows]
    complete = (fits(cells) and all(map(is_number, under_numbers(cells))) for cells in table)
    first = next((i for i, is_complete in enumerate(complete) if is_complete), len(table))
    if not numeric:
        return (-1, 0) if header is False else (0, 1)
    above = [i for i in range(first) if is_names(table[i])]
    # Titles come first. From the first row that could be data, every row must be.
    could_be = (is_data(cells) or (fits(cells) and all(cells)) for cells in table)
    start = next((i for i, possible in enumerate(could_be) if possible), 0)
    if header is False or not above:
        named = _numbers_as_names(table[start:], numeric) if header is None else header
        return (start, start + 1) if named else (-1, start)

    units = [i for i in above[1:] if all(re.fullmatch(r"|[(\[].*[)\]]", cell) for cell in table[i])]
    above = [i for i in above if i not in units]

    def merit(i: int) -> tuple[int, ...]:
        # A title has fewer cells than a header, or stands apart. Between equals the first wins,
        # so that words in the first row of data are refused, and not taken for the header.
        joined = i + 1 < len(rows) and rows[i + 1][0] == rows[i][0] + 1 and not prose(rows[i][0])
        cells = unlabelled(table[i])
        suits = len(cells) >= filled - 1 and len(trimmed(cells)) <= width
        if spaced:  # here any title of the right number of words would look like a header
            return i == 0 or not is_data(table[i - 1]) or not fits(table[i - 1]), i
        return suits, sum(map(bool, under_numbers(cells))), fits(cells), joined, -i

    best = max(above, key=merit)
    return best, best + 1 + (best + 1 in units)


def unlabelled(cells: list[str]) -> list[str]:
    """A header without a label in front of it, as in "Data:  y  x"."""
    return cells[1:] if len(cells) > 2 and cells[0].lower() in ("data:", "columns:") else cells


def _numbers_as_names(table: list[list[str]], numeric: list[int]) -> bool:
    """Whether the first row is a header of years, or the 0, 1, 2 that pandas writes."""
    top, *rest = [[cells[j] for j in numeric if j < len(cells)] for cells in table]
    below = [cell for cells in rest for cell in cells]
    counting = [str(j) for j in range(len(top))]
    if len(top) > 2 and top == counting:
        return bool(below) and all("." in cell for cell in below)
    if len(top) > 2 and top == ["", *counting[:-1]]:
        return True
    top = list(filter(None, top))
    year = re.compile(r"(19|20)\d\d").fullmatch
    rising = len(top) > 1 and all(map(year, top)) and top == sorted(set(top))
    return rising and bool(below) and not any(re.match(r"[12]\d\d\d(?!\d)", cell) for cell in below)
