import importlib.util
import io
import json
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tinyols.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("TINYOLS_EXAMPLES", "60")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def needs(thing, reason):
    """Something from outside. Users may lack it, but CI may not."""
    if not thing:
        (pytest.fail if os.environ.get("TINYOLS_NO_SKIPS") else pytest.skip)(reason)
    return thing


@pytest.fixture(scope="session")
def reference():
    folder = os.environ.get("TINYOLS_REFERENCE_DATA")
    return Path(needs(folder, "TINYOLS_REFERENCE_DATA does not name the reference data"))


@pytest.fixture(scope="session")
def pyodide():
    folder = os.environ.get("TINYOLS_PYODIDE")
    return Path(needs(folder, "TINYOLS_PYODIDE does not name the folder of npm's pyodide"))


@pytest.fixture(scope="session")
def pdflatex():
    return needs(shutil.which("pdflatex"), "pdflatex is not installed")


@pytest.fixture(scope="session")
def playwright():
    needs(importlib.util.find_spec("playwright"), "playwright is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    path = needs(shutil.which("chromium"), "chromium is not installed")
    return playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def firefox(playwright):
    path = needs(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox is not installed")
    return playwright.firefox.launch(channel="moz-firefox", executable_path=path)


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs tinyols in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, json=lambda: json.loads(out))

    return run
