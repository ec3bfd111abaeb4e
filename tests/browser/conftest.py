"""A real browser that can reach nothing but loopback. With LOOPFINDER_NEEDS_BROWSER set, a missing one is a failure."""

import os
import shutil
from importlib.util import find_spec

import pytest

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not (program and find_spec("playwright")) and not os.environ.get("LOOPFINDER_NEEDS_BROWSER"):
        pytest.skip("it needs Chromium and playwright")
    from playwright.sync_api import sync_playwright

    assert program
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def page(browser):
    """It is as narrow as a phone, and must meet no error in a script and break no content policy."""
    context = browser.new_context(
        viewport={"width": 360, "height": 740}, permissions=["clipboard-read", "clipboard-write"]
    )
    page, errors = context.new_page(), []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    yield page
    context.close()
    assert not errors
