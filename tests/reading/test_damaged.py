"""Damaged text is refused with our own error, or else read as far as it is sound."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tinyols import InputError
from tinyols.reading import read_matrix
from tinyols.tutor.check import check

SIGNS = [*"0129.,;|/-+ \t\n\r\"'#[](){}e=", "1 2", "3,4", "1e999", "−", "²", "٣", "\0", "NA"]


def junk(*pieces):
    return st.lists(st.sampled_from([*SIGNS, *pieces]) | st.text(max_size=2), max_size=30).map(
        "".join
    )


def damaged(random, separator, *pieces):
    """Four rows of two numbers, and their lines, of which the third has a key struck by mistake."""
    rows = [(random.randint(-99, 99), random.randint(-99, 99)) for _ in range(4)]
    lines = [f"{x}{separator}{y}" for x, y in rows]
    at, stray = random.randint(0, len(lines[2])), random.choice(["", *SIGNS, *pieces])
    lines[2] = lines[2][:at] + stray + lines[2][at + random.randint(0, 1) :]
    return rows, lines


def test_a_damaged_matrix_is_refused_or_keeps_its_other_rows():
    random, were_read = Random("matrix"), 0
    for _ in range(480):
        shape, between, separator = random.choice(
            [("{}", "\n", " "), ("[{}]", "; ", " "), ("[[{}]]", "], [", ", ")]
            + [(r"\begin{{bmatrix}}{}\end{{bmatrix}}", r" \\ ", " & ")]
        )
        rows, lines = damaged(random, separator, r"\frac", "&", "*", "^T", "1/(")
        with suppress(InputError):
            got = [tuple(row) for row in read_matrix(shape.format(between.join(lines))).rows]
            assert [*got[:2], got[-1]] == [*rows[:2], rows[-1]], lines
            were_read += 1
    assert were_read > 120


def test_a_damaged_table_is_refused_or_keeps_its_other_rows(read):
    random, were_read = Random("table"), 0
    for _ in range(480):
        separator = random.choice(",;\t ")
        rows, lines = damaged(random, separator, "Total", "sep=")
        with suppress(InputError):
            data = read("\n".join([f"x{separator}y", *lines]))
            got = list(zip(data.x["x"], data.y))
            assert [*got[:2], got[-1]] == [*rows[:2], rows[-1]], lines
            were_read += 1
    assert were_read > 120


NAMES = "X y Xt XtX Xty det inverse theta fitted r rss J R2 rows op degree".split()
VALUES = [
    "1",
    "0",
    "none",
    "1 2",
    "1 2; 2 4",
    "0.5 1 2",
    "1 0 | 1; 0 1 | 2",
    "1 | 1",
    "R1/2",
    "R2-R1",
]
STARTS = ["", "points = (1,2) (2,4) (3,5)", "points = (1,1) (1,1)", "A = 1 2; 2 4", "X = 0\ny = 0"]


@settings(max_examples=8 * settings.default.max_examples)
@given(
    st.sampled_from(STARTS),
    st.lists(
        st.tuples(st.sampled_from(NAMES), st.sampled_from(VALUES * 9) | junk("R1", "<-")),
        max_size=5,
    ),
)
def test_any_text_is_a_work_file_or_our_own_error(start, lines):
    with suppress(InputError):
        report = check("\n".join([start, *(f"{name} = {value}" for name, value in lines)]))
        assert str(report).endswith("No mistakes.") == (report.correct and report.complete)
