"""A least-squares problem, solved on paper as a good student would."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .. import notation
from ..beyond import model
from ..beyond.model import Model
from ..formula import tree
from ..formula.tree import DOTS, DOTS_DOWN, Formula
from ..formula.writing import text
from ..matrix import Matrix
from ..notation import count, picked
from ..render.blocks import Block, Equation, Heading, Paragraph, Table, math
from ..render.document import Document
from ..vector import Vector
from .writing import MOST_COLUMNS, MOST_ROWS, MOST_TERMS, Pen, cells, family, mixed, term


def explain(
    x: Any, y: Iterable[Any], degree: int = 1, intercept: bool = True, **more: Any
) -> Document:
    """The worked solution for this data. It also takes `weights` and `ridge`.

    >>> "det XᵀX = 3·14 − 6·6 = 42 − 36 = 6" in explain([1, 2, 3], [2, 4, 5]).text()
    True
    """
    return Solution(model.fit(x, y, degree, intercept, shortest=True, **more)).document()


class Solution:
    """The parts of a worked solution, which the page of the lesson also uses."""

    def __init__(self, fit: Model) -> None:
        self.fit = fit
        self.pen = Pen.suiting([*fit.X.columns, fit.y], fit.digits)
        self.Xt = "Xᵀ" if fit.weights is None else "XᵀW"
        self.A = f"{self.Xt}X + λD" if fit.ridge else f"{self.Xt}X"
        self.weights = [fit.weights] if fit.weights else []

    def document(self, notes: Iterable[str] = ()) -> Document:
        title: list[Block] = [Heading("Least squares, step by step", 1), *map(Paragraph, notes)]
        return Document(title + self.sections(level=2))

    def sections(self, level: int) -> list[Block]:
        solving = "Every best θ" if self.fit.directions else "The best θ"
        parts = {
            "X and y": self.setup(),
            f"{self.Xt}X and {self.Xt}y": self.sums(),
            "The determinant": self.determinant(),
            "The inverse": self.inverse(),
            solving: self.theta(),
            "Predictions and residuals": self.predictions(),
            "The check": self.check(),
            "The cost": self.cost(),
        }
        titled = [(title, blocks) for title, blocks in parts.items() if blocks]
        return [
            block
            for number, (title, blocks) in enumerate(titled, 1)
            for block in (Heading(f"{number}. {title}", level), *blocks)
        ]

    def form(self) -> Equation:
        """The model with its θ's still unknown."""
        pieces = []
        for j in picked(len(self.fit.terms), MOST_COLUMNS):
            if j is None:
                pieces.append(DOTS)
            else:
                theta = tree.subscript(math("θ"), self.fit.first_index + j)
                pieces.append(tree.product(theta, *filter(None, [term(self.fit.terms[j])])))
        return Equation("ŷ", tree.total(*pieces))

    def setup(self) -> list[Block]:
        fit, (m, width) = self.fit, self.fit.X.shape
        words = f"X has a column for each term and a row for each observation, and m = {m:,}."
        if fit.centred:
            words += " Its column of ones carries the intercept."
        if fit.response != "y":
            words += f" y is {fit.response}."
        if m > MOST_TERMS or width > MOST_COLUMNS:
            words += " Long lists and sums are shortened with dots, but every row and term is used."
        blocks: list[Block] = [self.form(), Paragraph(words), Equation("X", self.pen.value(fit.X))]
        blocks.append(Equation("y", self.pen.value(fit.y)))
        if fit.weights:
            words = (
                "Each squared residual is multiplied by its weight. W has these on its diagonal."
            )
            blocks += [Paragraph(words), Equation("w", self.pen.value(fit.weights))]
        return blocks

    def sums(self) -> list[Block]:
        fit, pen, columns = self.fit, self.pen, self.fit.X.columns
        right = [*columns, fit.y]
        n = len(columns)

        def written(i: int, j: int) -> Formula:
            return pen.products(*self.weights, columns[i], right[j])

        blocks: list[Block] = [
            Paragraph(
                f"The best θ solves the normal equation, {self._bracketed()}θ = {self.Xt}y. Each "
                "entry below is a column of X times another column, or y, entry by entry, added up."
            )
        ]
        if n * max(len(text(written(j, j))) for j in range(n)) <= 72:
            blocks.append(Equation(f"{self.Xt}X", cells(n, n, written), pen.value(fit.XtX)))
        else:
            pairs = [(i, j) for i in range(n) for j in range(i, n)]
            for i, j in pairs[:10]:
                entry = tree.subscript(math(f"({self.Xt}X)"), 10 * (i + 1) + j + 1)
                blocks.append(Equation(entry, written(i, j), pen.number(fit.XtX[i, j])))
            rest = "The other entries go the same way, and t" if pairs[10:] else "T"
            blocks.append(Paragraph(f"{rest}he entries below the diagonal mirror those above it."))
            blocks.append(Equation(f"{self.Xt}X", pen.value(fit.XtX)))
        sums = cells(n, 1, lambda i, _: written(i, n))
        blocks.append(Equation(f"{self.Xt}y", sums, pen.value(fit.Xty)))
        if fit.ridge:
            skips = ", but not for the intercept" if fit.centred else ""
            strength = notation.stated("λ", fit.ridge)
            blocks.append(Paragraph(f"Ridge adds {strength} to each entry of the diagonal{skips}."))
            blocks.append(Equation(self.A, pen.value(fit.A)))
        return blocks

    def determinant(self) -> list[Block]:
        A, number = self.fit.A, self.pen.number
        working = []
        if A.shape == (2, 2):
            ad, bc = number(A[0, 0] * A[1, 1]), number(A[0, 1] * A[1, 0])
            working = [self.pen.crosswise(A), tree.total(ad, tree.minus(bc))]
        name = f"det {self._bracketed()}"
        blocks: list[Block] = [Equation(name, *working, number(A.determinant()))]
        if not self.fit.directions:
            how = " (It is the product of the pivots in the elimination.)" * (A.shape[0] > 2)
            return [
                *blocks,
                Paragraph(f"It is not 0, so there is an inverse, and one best θ.{how}"),
            ]
        reasons = list(notation.dependencies(self.fit.directions, self.fit.terms).values())
        m, width = self.fit.X.shape
        few = f" That had to happen, with {width} terms but {count(m, 'row')}." * (m < width)
        why = "; ".join(reasons[:MOST_TERMS]) + "; …" * (len(reasons) > MOST_TERMS)
        words = f"It is 0, because the columns depend on each other: {why}. So there is no inverse."
        return [*blocks, Paragraph(words + few)]

    def inverse(self) -> list[Block]:
        A, inverse, pen, name = self.fit.A, self.fit.inverse, self.pen, f"({self.A})⁻¹"
        if inverse is None:
            return []
        if A.shape != (2, 2):
            return self.elimination()
        words = "For a 2×2: swap the diagonal, negate the other two, and divide by the determinant."
        det = A.determinant()
        factored = tree.product(_one_over(pen.number(det)), pen.value(inverse * det))
        return [Paragraph(words), Equation(name, factored, pen.value(inverse))]

    def elimination(self) -> list[Block]:
        """Gauss-Jordan to the inverse; or where there is none, on the normal equation itself."""
        A, inverse = self.fit.A, self.fit.inverse
        beside = Matrix.identity(A.height) if inverse else Matrix.from_columns([self.fit.Xty])
        steps = self.pen.steps(A, beside)
        if inverse is None:
            words = f"We can still solve the normal equation, from [{self.A} | {self.Xt}y]."
            return [Paragraph(words), steps]
        words = f"Write I beside {self.A}, and eliminate. "
        words += "Once the left side is I, the right is the inverse."
        return [Paragraph(words), steps, Equation(f"({self.A})⁻¹", *self.pen.result(inverse))]

    def theta(self) -> list[Block]:
        fit, pen = self.fit, self.pen
        if (inverse := fit.inverse) is None:
            particular = fit.A.all_solutions(fit.Xty).particular
            return [
                *self.elimination(),
                Paragraph(
                    "A column has no pivot, so the bowl is a trough. For any t, this is best:"
                ),
                family("θ", pen.value(particular), list(map(pen.value, fit.directions))),
                Paragraph("The shortest of them is:"),
                Equation("θ", *pen.result(fit.theta)),
            ]
        working = []
        if len(fit.terms) <= 4:
            common = notation.common_denominator(inverse)
            factor = [_one_over(tree.number(common))] if 1 < common < 10**12 else []
            rows = (inverse * common if factor else inverse).rows
            sums = cells(len(rows), 1, lambda i, _: pen.products(rows[i], fit.Xty))
            working = [tree.product(*factor, sums)]
        formula = f"({self.A})⁻¹{self.Xt}y"
        best = Equation("θ*", formula, *working, *pen.result(fit.theta))
        line = mixed(fit.theta, map(term, fit.terms), pen.alike(fit.theta))
        return [best, Equation("ŷ", line)]

    def table(self, theta: Vector) -> Table:
        """Each row's prediction and residual under some θ. A guessed θ comes in decimals."""
        fit = self.fit
        features = [j for j, name in enumerate(fit.terms) if name != notation.INTERCEPT]
        features = features[:1] if fit.powers else features if len(features) <= 3 else []
        header = [term(fit.terms[j]) or DOTS for j in features] + [math("w") for _ in self.weights]
        positions = picked(len(fit.y), MOST_ROWS + 2)
        shown = [i for i in positions if i is not None]
        X, y = fit.X[shown], fit.y[shown]
        guesses = X.mix(theta)
        r = guesses - y
        pen = replace(self.pen, decimals=self.pen.decimals or theta != fit.theta)
        given = [*(X[:, j] for j in features), *(w[shown] for w in self.weights), y]
        columns = [map(self.pen.alike(column), column) for column in given]
        columns += [map(pen.alike(column), column) for column in (guesses, r, r.times(r))]
        header = [tree.label("row"), *header, *map(math, ["y", "ŷ", "r", "r²"])]
        rows = [[tree.number(i + 1), *row] for i, *row in zip(shown, *columns)]
        if None in positions:
            rows.insert(-1, [DOTS_DOWN] * len(header))
        return Table(header, rows)

    def shadow(self) -> Formula:
        """ŷ, without working out the rows that are not shown."""
        fit = self.fit
        shown = {i: fit.X[i].dot(fit.theta) for i in picked(len(fit.y), MOST_ROWS) if i is not None}
        write = self.pen.alike(shown.values())
        return cells(len(fit.y), 1, lambda i, _: write(shown[i]))

    def predictions(self) -> list[Block]:
        words = "The predictions are ŷ = Xθ*, and each residual is r = ŷ − y."
        if self.fit.directions:
            words = (
                "Every best θ gives the same ŷ = Xθ, the shadow of y. Each residual is r = ŷ − y."
            )
        return [Paragraph(words), self.table(self.fit.theta)]

    def check(self) -> list[Block]:
        fit, pen = self.fit, self.pen
        words = (
            f"At the best θ, r is at right angles to every column of X, so {self.Xt}r must be 0."
        )
        if fit.ridge:
            words = (
                f"At the best θ, the pull of the residuals balances the charge: {self.Xt}r = −λDθ."
            )
        shown = [i or 0 for i in picked(len(fit.y), MOST_TERMS)]
        shown += shown[-1:] * 2 * (len(fit.y) > MOST_TERMS)  # long enough to be shortened again

        columns, weights = fit.X[shown].columns, [w[shown] for w in self.weights]
        r = fit.X[shown].mix(fit.theta) - fit.y[shown]
        sums = cells(len(columns), 1, lambda j, _: pen.products(*weights, columns[j], r))
        total = pen.value(fit.XtX @ fit.theta - fit.Xty)
        working = [] if sums.is_rounded else [sums]
        return [Paragraph(words), Equation(f"{self.Xt}r", *working, total)]

    def cost(self) -> list[Block]:
        fit, pen = self.fit, self.pen
        rss, twice_m = fit.rss, 2 * len(fit.y)
        quotient = tree.quotient(pen.result(rss)[0], tree.number(twice_m))
        blocks: list[Block] = [
            Equation("RSS", "Σw r²" if fit.weights else "Σr²", *pen.result(rss)),
            Equation("J", "RSS / (2m)", quotient, *pen.result(rss / twice_m)),
        ]
        if fit.ridge:
            charge = fit.bowl.cost(fit.theta) * twice_m - rss
            words = notation.stated("λ·Σθ²", charge)
            blocks.append(Paragraph(f"Ridge minimises RSS plus its charge, which is {words}."))
        return blocks

    def _bracketed(self) -> str:
        return f"({self.A})" if self.fit.ridge else self.A


def _one_over(below: Formula) -> Formula:
    if below.text.isdigit():
        return tree.number(1 / below.value, f"1/{below.text}")
    return tree.quotient(tree.number(1), below)
