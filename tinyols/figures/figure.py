"""Panels with their titles and notes: as one SVG file, or as part of a page."""

from dataclasses import dataclass

from ..render.html import text as escaped
from .canvas import GREY, MARGIN, PAPER, TITLE, Canvas, typeset
from .lettering import clipped, wrapped

FONT = 'stroke-linejoin="round" font-family="Helvetica, Arial, sans-serif"'


@dataclass(frozen=True, repr=False)
class Figure:
    """Panels side by side. It shows as a picture in Jupyter."""

    panels: list[Canvas]

    @property
    def svg(self) -> str:
        groups: list[str] = []
        left = height = 0.0
        for panel in self.panels:
            room = panel.width - 2 * MARGIN
            lines = [line for note in panel.notes for line in wrapped(note, 13, room)]
            words = Canvas("", "", panel.width, panel.height)
            words.text((panel.width / 2, 23), clipped(panel.title, 16, room), size=16)
            for i, line in enumerate(lines):
                words.text((panel.width / 2, panel.height + 10 + 18 * i), line, GREY, 13)
            groups += [
                f'<g transform="translate({left:g})">',
                *panel.elements,
                *words.elements,
                "</g>",
            ]
            left, height = left + panel.width, max(height, panel.height + 18 * len(lines) + 10)
        shrink = min(1, 840 / left)  # so that two panels fit a notebook's column
        description = " ".join(f"{p.description} {' '.join(p.notes)}" for p in self.panels)
        return "\n".join(
            [
                '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
                f'width="{left * shrink:.0f}" height="{height * shrink:.0f}" '
                f'viewBox="0 0 {left:g} {height:g}" {FONT}>',
                f"<title>{escaped('; '.join(panel.title for panel in self.panels))}</title>",
                f"<desc>{escaped(description)}</desc>",
                f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',  # for dark pages
                *groups,
                "</svg>\n",
            ]
        )

    def _repr_svg_(self) -> str:
        return self.svg


def side_by_side(panels: list[Canvas]) -> str:
    """As HTML, in which titles and notes are text, and panels stack on a narrow screen."""
    return f'<div class="panels">{"".join(map(_panel, panels))}</div>'


def _panel(panel: Canvas) -> str:
    box = f"0 {TITLE} {panel.width:g} {panel.height - TITLE:g}"
    notes = f"<p>{typeset(' '.join(panel.notes))}</p>" if panel.notes else ""
    return (
        f'<figure style="--width: {panel.width:g}px">'
        f"<figcaption>{typeset(panel.title)}</figcaption>"
        f'<div class="scroll"><svg role="img" aria-label="{escaped(panel.description)}" '
        f'viewBox="{box}" {FONT}>{"".join(panel.elements)}</svg></div>{notes}</figure>'
    )
