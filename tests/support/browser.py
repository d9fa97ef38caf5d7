"""Chromium, driven by Playwright, and the accessibility check."""

import os
import shutil
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"width": 360, "height": 740}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def launch(playwright):
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        missing("Chromium is not installed")
    return playwright.chromium.launch(executable_path=program, args=_QUIET)


def accessibility_faults(page):
    """What axe-core finds against its usual rules, which include WCAG 2 AA."""
    if not AXE.exists():
        missing("axe-core is not installed; run npm install")
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    return [(fault["id"], [node["target"] for node in fault["nodes"]]) for fault in found]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
