"""One document model, written out as text, Markdown, LaTeX or HTML."""

from .blocks import Block, Equation, Grid, Heading, Paragraph, Steps, Table
from .document import Document

__all__ = ["Block", "Document", "Equation", "Grid", "Heading", "Paragraph", "Steps", "Table"]
