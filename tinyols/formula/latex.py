"""A formula as LaTeX."""

from .. import notation
from .spelling import BAR, HAT
from .tree import Formula
from .writing import MARKS, Style


class Latex(Style):
    stacks = True

    def number(self, text: str) -> str:
        return notation.number_latex(text)

    def name(self, text: str) -> str:
        for accent, command in {HAT: "hat", BAR: "bar"}.items():
            if text.endswith(accent):
                return f"\\{command}{{{self.name(text[:-1])}}}"
        if text[-1] in MARKS:
            return f"{self.name(text[:-1])}^{{{MARKS[text[-1]]}}}"
        is_word = len(text) > 1 and text.isascii()
        return f"\\mathrm{{{text}}}" if is_word else notation.symbols_latex(text)

    def label(self, text: str) -> str:
        return notation.words_latex(text)

    def sign(self, text: str) -> str:
        return r"\," if text == " " else notation.symbols_latex(text.strip())

    def apart(self) -> str:
        return r"\qquad "

    def fenced(self, left: str, inside: str, right: str) -> str:
        left, right = map(notation.symbols_latex, (left, right))
        is_tall = r"\frac" in inside or r"\begin" in inside
        return f"\\left{left}{inside}\\right{right}" if is_tall else left + inside + right

    def fraction(self, above: str, below: str) -> str:
        return f"\\frac{{{above}}}{{{below}}}"

    def root(self, inside: Formula) -> str:
        return f"\\sqrt{{{self.write(inside.bare())}}}"

    def above(self, base: str, exponent: Formula) -> str:
        return _scripted(base, "^", self.write(exponent))

    def transposed(self, base: str) -> str:
        return _scripted(base, "^", r"\mathsf{T}")

    def below(self, base: str, digits: str) -> str:
        return _scripted(
            base, "_", self.name(digits) if digits[2:] and digits.isalpha() else digits
        )

    def grid(self, cells: list[list[str]], bar: int | None) -> str:
        return notation.grid_latex(cells, bar)


def _scripted(base: str, sign: str, script: str) -> str:
    """TeX allows one script of each kind, so a base that may end in one is put in braces."""
    is_taken = sign in base and not base.endswith(")")
    return (f"{{{base}}}" if is_taken else base.rstrip()) + f"{sign}{{{script}}}"


latex = Latex().write
