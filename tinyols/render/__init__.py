"""One document model (blocks.py), written out as text, Markdown, LaTeX or HTML."""
