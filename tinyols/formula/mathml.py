"""A formula as MathML."""

from collections.abc import Sequence
from html import escape

from ..notation import printable
from .tree import Formula
from .writing import MARKS, Style


class MathML(Style):
    stacks = True

    def __init__(self, marked: Sequence[int] = ()) -> None:
        self.marked = marked  # the rows of a grid that stand out

    def number(self, text: str) -> str:
        if text.startswith("-"):
            return self.sign("-") + self.number(text[1:])
        if "/" in text:
            return self.fraction(*map(self.number, text.split("/")))
        digits, _, exponent = text.partition("e")
        if not exponent:
            return f"<mn>{digits}</mn>"
        return f"<mn>{digits}</mn><mo>×</mo>" + _over(
            "msup", "<mn>10</mn>", self.number(exponent.lstrip("+"))
        )

    def name(self, text: str) -> str:
        if text[-1] in MARKS:
            return _over("msup", self.name(text[:-1]), self.label(MARKS[text[-1]]))
        return f'<mi mathvariant="normal">{escape(super().name(text))}</mi>'

    def label(self, text: str) -> str:
        return f"<mtext>{escape(printable(text))}</mtext>"

    def sign(self, text: str) -> str:
        quiet = {"": "", " ": '<mspace width="0.2em"></mspace>', "-": "<mtext>−</mtext>"}
        return quiet.get(text, f'<mo form="infix">{text.strip()}</mo>')

    def apart(self) -> str:
        return '<mspace width="2em"></mspace>'

    def fenced(self, left: str, inside: str, right: str) -> str:
        return f"<mtext>{left}</mtext>{inside}<mtext>{right}</mtext>"

    def fraction(self, above: str, below: str) -> str:
        return _over("mfrac", above, below)

    def root(self, inside: Formula) -> str:
        return f"<msqrt>{self.write(inside.bare())}</msqrt>"

    def above(self, base: str, exponent: Formula) -> str:
        return _over("msup", base, self.write(exponent))

    def transposed(self, base: str) -> str:
        return _over("msup", base, "<mtext>T</mtext>")

    def below(self, base: str, digits: str) -> str:
        return _over("msub", base, f"<mn>{escape(digits)}</mn>")

    def grid(self, cells: list[list[str]], bar: int | None) -> str:
        """The style sheet draws the brackets, which few fonts could stretch."""
        rows = []
        for i, row in enumerate(cells):
            opened = ['<mtd class="bar">' if j == bar else "<mtd>" for j in range(len(row))]
            inside = "".join(f"{tag}{cell}</mtd>" for tag, cell in zip(opened, row))
            rows.append(
                ('<mtr class="marked">' if i in self.marked else "<mtr>") + inside + "</mtr>"
            )
        return f'<mrow class="matrix"><mtable>{"".join(rows)}</mtable></mrow>'


def _over(tag: str, first: str, second: str) -> str:
    return f"<{tag}><mrow>{first}</mrow><mrow>{second}</mrow></{tag}>"


mathml = MathML().write
