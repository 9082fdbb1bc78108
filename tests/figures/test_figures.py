from contextlib import suppress
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tinyols import InputError
from tinyols.figures import FIGURES, plot
from tinyols.testing import matrices, vectors

DOTS = [1, 2, 3], [2, 4, 5]
DATA = {
    "lesson": DOTS,
    "years": ([2020, 2021, 2022, 2023, 2024], [3, 4, 8, 13, 21]),
    "tiny": (["1e-17", "2e-17", "3e-17", "5e-17"], ["-5e-400", "-3e-400", "-6e-400", "-4e-400"]),
    "huge": (["1e500", "2e500", "4e500"], [123456789, -987654321, 5]),
    "negative": ([-5, -3, -2, 1], [-10, 3, -4, 8]),
    "perfect": ([1700000000, 1700000001, 1700000003], [1, 4, 10]),
    "level": ([1, 2, 3], [0, 0, 0]),
    "singular": ([2, 2, 2], [1, 2, 4]),
    "crowded": ([1, 1, 1, 1.01, 1.02, 9], [2, 2, 2.01, 2, 2, 3]),
    "named": ({"<a very long & wide name> WWW 重量\x00" * 4: [1, 2, 3]}, [2, 4, 5]),
    "many": (range(3000), [k * k % 101 for k in range(3000)]),
}


def elements(figure, tag):
    return list(ElementTree.fromstring(figure.svg).iter("{http://www.w3.org/2000/svg}" + tag))


@pytest.mark.parametrize("name", DATA)
def test_labels_neither_collide_nor_leave_the_frame(browser, name):
    page = browser.new_page()
    for figure in FIGURES:
        page.set_content(plot(*DATA[name], figure).svg)
        frame, *labels = page.evaluate(
            "[document.querySelector('svg'), ...document.querySelectorAll('text')]"
            ".map(e => ({...e.getBoundingClientRect().toJSON(), text: e.textContent}))"
        )
        for label in labels:
            assert all(frame[side] <= label[side] for side in ("left", "top")), (figure, label)
            assert all(frame[side] >= label[side] for side in ("right", "bottom")), (figure, label)
        for a, b in combinations(labels, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 1, (figure, a["text"], b["text"])
    page.close()


@given(
    matrices(3, 1) | matrices(3, 2),
    vectors(3),
    st.sampled_from(list(FIGURES)),
    st.booleans(),
    st.booleans(),
)
def test_any_figure_is_sound_svg_or_is_refused(x, y, name, intercept, weighted):
    with suppress(InputError):
        figure = plot(x, y, name, intercept=intercept, weights=[1, 0, 3] if weighted else None)
        assert elements(figure, "title")[0].text and elements(figure, "desc")[0].text
        assert "nan" not in figure.svg and "inf" not in figure.svg


def test_the_squares_are_square_and_their_areas_are_the_squared_misses():
    figure = plot(*DOTS, "squares")
    sides = [(float(r.get("width")), float(r.get("height"))) for r in elements(figure, "rect")[1:]]
    first, second, _ = (float(dot.get("cy")) for dot in elements(figure, "circle"))
    unit = (first - second) / 2
    assert sides == [pytest.approx((unit * miss,) * 2, abs=0.2) for miss in (1, 0.5, 1)]
    assert [t.text for t in elements(figure, "text") if t.get("class")] == ["1", "0.25", "1"]


def test_the_projection_is_true_to_scale_or_says_that_it_is_not():
    assert "8.2 times too long" in plot(*DOTS, "projection").svg
    # y = (3, 4) over the column (1, 0): the shadow is 3 long, and the residual 4.
    figure = plot([1, 0], [3, 4], "projection", intercept=False)
    tips = [
        tuple(map(float, p.get("points").split()[0].split(",")))
        for p in elements(figure, "polygon")
    ]
    (origin,) = [(float(c.get("cx")), float(c.get("cy"))) for c in elements(figure, "circle")]
    foot, y = tips[0], tips[-1]
    assert y[0] == foot[0] and "too long" not in figure.svg
    assert dist(y, foot) / 0.82 / (dist(origin, foot) / 0.97) == pytest.approx(4 / 3, rel=0.01)


@pytest.mark.parametrize(
    ("figure", "options", "why"),
    [
        ("bowl", {"degree": 4}, "two terms, not 5"),
        ("projection", {"degree": 2}, "more than three dimensions"),
        ("right-angle", {"ridge": 1}, "ridge"),
        ("pie", {}, "The figures are: scatter"),
    ],
)
def test_a_figure_that_does_not_suit_is_refused(figure, options, why):
    with pytest.raises(InputError, match=why):
        plot(*DOTS, figure, **options)


def test_many_rows_make_a_small_file():
    svg = plot(*DATA["many"]).svg
    assert len(svg) < 100_000 and "of the 3,000 rows are drawn" in svg
