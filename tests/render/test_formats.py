import subprocess
from pathlib import Path

import pytest

from tinyols import Matrix, Vector, ols
from tinyols.figures import plot
from tinyols.tutor.explain import explain

METHODS = "normal", "sums", "projection", "inference", "descent"
NASTY = r"a_b 100% #1 $x$ {\input} ~^ <b>&amp; *c* [d](e) `f` |g| Größe 重量 θ² " + "\x1b[31m"
DOTS = [1, 2, 3], [2, 4, 5]


@pytest.mark.slow
def test_latex_compiles(run, pdflatex):
    accents = "".join(map(chr, range(0xA1, 0x250)))
    Path("names.csv").write_text(f'"{NASTY}",{accents},y\n1,2,1\n2,4,3\n3,6,4\n', "utf-8")
    wide = "; ".join(" ".join(str((i * j) % 7 + (i == j)) for j in range(12)) for i in range(12))
    jobs = [
        ["explain", "(1,2) (2,4) (3,5)"],
        ["explain", "names.csv"],
        ["explain", "1 1e-30 1.2; 2 3 4.5; 3 1 7; 1 5 2", "--ridge", "1/2", "--weights", 1],
        ["explain", "; ".join(f"{k / 7} {k**3}" for k in range(40)), "--degree", 9],
        *(["explain", "(1,2) (2,4) (3,5) (5,1)", "--method", method] for method in METHODS),
        ["explain", "t: 0 1 2, N: 2 5 18, model: N = a e^(bt)", "--method", "inference"],
        ["explain", "n = 9, x̄ = 3, ȳ = 4, sx = 2, sy = 1.5, r = 0.7", "--method", "descent"],
        *(["exercise", "--method", m, "--key", "--seed=1", "--title", NASTY] for m in METHODS),
        *(["exercise", "--method", m, "--answers", "--seed=1", "--points=10"] for m in METHODS),
        ["matrix", "solve", "1 2 3 | 4; 2 4 6 | 8"],
        *(["matrix", operation, wide] for operation in ("inverse", "det", "pinv")),
        ["matrix", "qr", "1 2; 3 4"],
        *(
            ["exercise", "--kind", kind, "--seed", 1, "--key"]
            for kind in ("parabola", "trough", "inverse")
        ),
    ]
    for job in jobs:
        Path("job.tex").write_text(run(*job, "--format=latex").out, "utf-8")
        done = subprocess.run(
            [pdflatex, "-halt-on-error", "job.tex"], capture_output=True, input=b""
        )
        assert done.returncode == 0, done.stdout[-600:]
        assert b"Overfull" not in done.stdout or "names.csv" in job, job


def test_a_name_stays_text():
    document = explain({NASTY: [1, 2, 3], "twice": [2, 4, 6]}, [2, 4, 5])
    assert "\x1b" not in document.text() + document.markdown() + document.latex()
    assert r"\input" not in document.latex()
    markdown = pytest.importorskip("markdown_it").MarkdownIt()
    tokens = markdown.enable("table").parse(document.markdown())
    assert {child.type for token in tokens for child in token.children or ()} == {"text"}
    assert {(token.info, token.level) for token in tokens if token.type == "fence"} == {("math", 0)}


def test_jupyter_gets_mathematics_and_pictures():
    assert r"\frac{1}{2} & 3" in Matrix([["1/2", 3]])._repr_latex_()
    assert r"1 \\ 2" in Vector([1, 2])._repr_latex_()
    assert ols.fit(*DOTS)._repr_latex_() == r"$\hat{y}=\frac{2}{3} + \frac{3}{2}\cdot x$"
    assert "$$\n" in explain(*DOTS)._repr_markdown_()
    assert plot(*DOTS)._repr_svg_().startswith("<svg")


def test_latex_numbers_the_names_that_it_cannot_set():
    x = {"Общая площадь": [1, 2, 4], "Этаж_2": [3, 1, 2], "Nguyễn": [0, 0, 1]}
    written = explain(x, [2, 4, 5]).latex()
    assert written.startswith("% name1 stands for Общая площадь\n% name2 stands for Этаж\n")
    assert r"\text{name1}" in written and "Nguyen" in written and "U+" not in written
