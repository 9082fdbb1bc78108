"""The picture of X, θ and Xθ side by side."""

from ..beyond.model import Model
from ..notation import INTERCEPT, combination, picked
from ..vector import ones
from .canvas import BLUE, GOLD, GREY, INK, WIDTH, YELLOW, Canvas
from .lettering import clipped, short, text_width

ROW, GAP, TOP = 32, 46, 100


def stack(fit: Model) -> Canvas:
    rows, shown = picked(len(fit.y), 7), picked(len(fit.terms), 4)
    columns, symbols = fit.X.columns, fit.symbols

    def prediction(i: int) -> str:
        first = range(min(len(columns), 3))
        terms = [combination([columns[j][i]], [symbols[j]], short) for j in first]
        if len(columns) > 3:
            terms[-1] = "…"
        return " + ".join(terms).replace("+ -", "− ")

    X = [
        ["⋮" if i is None else "…" if j is None else short(columns[j][i]) for i in rows]
        for j in shown
    ]
    theta = [["⋮" if j is None else symbols[j] for j in shown]]
    product = [["⋮" if i is None else prediction(i) for i in rows]]
    grids = {"X": X, "θ": theta, "Xθ": product}
    widths = {
        name: [max(50.0, *(text_width(cell, 17) + 18 for cell in column)) for column in grid]
        for name, grid in grids.items()
    }
    for k, j in enumerate(shown):  # room for the column's name, within reason
        name = "" if j is None or fit.terms[j] == INTERCEPT else fit.terms[j]
        widths["X"][k] = max(widths["X"][k], min(120, text_width(name, 13) + 5))
    total = sum(map(sum, widths.values())) + 2 * GAP
    tallest = max(len(rows), len(shown)) * ROW
    description = "The matrix X times the column θ gives the column of predictions, Xθ."
    canvas = Canvas(
        "All the predictions at once",
        description,
        max(WIDTH, round(total) + 50),
        TOP + tallest + 40,
    )

    left, middle = (canvas.width - total) / 2, TOP + tallest / 2
    for (name, grid), sign in zip(grids.items(), ["×", "=", ""]):
        right, half = left + sum(widths[name]), len(grid[0]) * ROW / 2
        canvas.text(((left + right) / 2, 62), name, INK, 20, font_weight="bold")
        x = left
        for j, column, width in zip(shown, grid, widths[name]):
            colour = BLUE if name == "X" else INK
            if name == "X" and j is not None:
                heading = fit.terms[j]
                if heading == INTERCEPT or columns[j] == ones(len(fit.y)):
                    canvas.add(
                        "rect",
                        x=x + 8,
                        y=middle - half + 2,
                        width=width - 16,
                        height=2 * half - 4,
                        rx=6,
                        fill=YELLOW,
                        fill_opacity=0.3,
                    )
                    colour, heading = GOLD, "ones"
                canvas.text(
                    (x + width / 2, middle + half + 16), clipped(heading, 13, width - 4), colour, 13
                )
            for k, cell in enumerate(column):
                canvas.text((x + width / 2, middle - half + (k + 0.5) * ROW), cell, colour, 17)
            x += width
        for edge, inwards in ((left, 7), (right, -7)):
            top, bottom = middle - half - 2, middle + half + 2
            canvas.line(
                [(edge + inwards, top), (edge, top), (edge, bottom), (edge + inwards, bottom)],
                INK,
                1.6,
            )
        if sign:
            canvas.text((right + GAP / 2, middle), sign, GREY, 20)
        left = right + GAP
    canvas.notes.append("Each row of X, times θ, is the prediction for one dot.")
    canvas.notes += ["The column of ones carries the intercept."] * fit.centred
    return canvas
