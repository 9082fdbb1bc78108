"""The page, in a real browser."""

import re
from fractions import Fraction

import pytest

from tinyols import ols
from tinyols.tutor.lesson import lesson

DOTS = [1, 2, 3], [2, 4, 5]


@pytest.fixture
def visit(browser, tmp_path):
    trouble, pages = [], []

    def visit(x, y, view=None, **options):
        path = tmp_path / "lesson.html"
        path.write_text(lesson(x, y, **options), "utf-8")
        assert path.stat().st_size < 300_000
        pages.append(page := browser.new_page(**view or {}))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda r: r.url == path.as_uri() or trouble.append(r.url))
        page.goto(path.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert trouble == []


def numbers(page, selector):
    text = page.inner_text(selector).replace("−", "-")
    return [Fraction(number) for number in re.findall(r"[=≈] ([-+\de./]+)", text)]


def geometry(page):
    return [
        page.locator(f".play .{name}").first.bounding_box()
        for name in ("line", "stick", "square", "here")
    ]


@pytest.mark.parametrize(
    ("x", "y", "intercept"),
    [
        (*DOTS, True),
        (*DOTS, False),
        ([2020, 2021, 2022, 2024], [3, 4, 8, 21], True),
        (["1e-17", "2e-17", "4e-17"], [5, 3, 6], True),
        ([[4, 0], [0, 2], [1, 1]], [2, 0, 11], False),
    ],
)
def test_the_knobs_change_the_cost_and_the_button_reaches_the_best(visit, x, y, intercept):
    page, fit = visit(x, y, intercept=intercept), ols.fit(x, y, intercept=intercept)
    costs = set()
    for knob in page.locator(".knob").all():
        for key in ("ArrowRight", "PageDown", "End"):
            knob.press(key)
            (cost,) = numbers(page, ".cost")
            assert cost == pytest.approx(ols.cost(fit.X, fit.y, numbers(page, ".theta")), rel=1e-6)
            costs.add(cost)
    assert len(costs) == 3 * len(fit.theta)
    page.get_by_role("button", name="Go to θ*").press("Enter")
    for selector, right in {".theta": list(fit.theta), ".cost": [fit.cost]}.items():
        is_rounded = "≈" in page.locator(selector).inner_text()
        assert numbers(page, selector) == (pytest.approx(right, rel=1e-6) if is_rounded else right)


def test_the_pictures_move_with_the_knobs(visit):
    page = visit(*DOTS)
    before = geometry(page)
    page.locator(".knob").nth(0).fill("0")
    page.locator(".knob").nth(1).fill("2")
    assert all(old != new for old, new in zip(before, geometry(page)))
    # ŷ = 2x goes through the first two dots, and misses the third by 1.
    sides = [float(square.get_attribute("width")) for square in page.locator(".play .square").all()]
    dots = [float(dot.get_attribute("cy")) for dot in page.locator(".play circle").all()]
    assert sides == pytest.approx([0, 0, dots[1] - dots[2]], abs=0.2)


def test_the_cost_is_level_along_a_troughs_floor(visit):
    page, seen = visit([2, 2, 2], [1, 2, 4]), set()
    for place in ("-1", "0.3", "1"):
        page.locator(".floor").fill(place)
        theta = numbers(page, ".theta")
        assert numbers(page, ".cost") == [Fraction(7, 9)]
        assert theta[0] + 2 * theta[1] == pytest.approx(7 / 3)
        seen.add(theta[1])
    assert len(seen) == 3


def test_the_stepper_ends_at_the_inverse_and_goes_back(visit):
    page = visit(*DOTS)

    def cells(selector):
        return page.locator(f".steps li:visible {selector}").all_text_contents()

    for _ in range(6):
        page.locator(".stepper button").last.press("Enter")
    assert cells("mtd") == ["1", "0", "73", "−1", "0", "1", "−1", "12"]  # 7/3 and 1/2 are stacked
    assert cells(".marked mtd") == cells("mtd")[:4]
    for _ in range(4):
        page.keyboard.press("ArrowLeft")
    assert cells("mtd") == ["3", "6", "1", "0", "6", "14", "0", "1"]


def test_without_a_script_and_in_print_the_lesson_is_whole(visit):
    printed = visit(*DOTS)
    printed.emulate_media(media="print")
    for page in (printed, visit(*DOTS, view={"java_script_enabled": False})):
        assert page.locator("section:has(svg):has(math)").count() == 8
        assert page.locator(".steps li:visible").count() == 5
        assert page.locator("button:visible, input:visible").count() == 0


@pytest.mark.parametrize(
    ("x", "y", "options"),
    [
        ({"</script><b>": [1, 2, 3]}, [2, 4, 5], {"response": "<b>&\x1b"}),
        (range(6), [1, 0, 2, 5, 3, 9], {"degree": 3}),
        (range(20000), [k * k % 97 for k in range(20000)], {}),
        (*DOTS, {"weights": [1, 2, 3], "ridge": 1}),
        (["1e400", "2e400", "4e400"], [1, 2, 3], {}),
        ([1], [1], {}),
    ],
)
def test_any_page_fits_a_phone_and_keeps_names_as_text(visit, x, y, options):
    view = {"viewport": {"width": 340, "height": 700}, "color_scheme": "dark"}
    page = visit(x, y, view, **options)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert (page.locator("b").count(), page.locator("script").count()) == (0, 1)
    assert page.locator("section").count() == 8
