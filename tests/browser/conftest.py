import pytest
from browsers import chromium_options
from hosting import Host
from playwright.sync_api import expect, sync_playwright

LOCAL = ("http://127.0.0.1", "http://localhost", "blob:", "data:", "file:")

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**chromium_options(playwright))


@pytest.fixture
def new_context(browser):
    """Makes clean profiles. The test fails if one of their pages throws or asks another origin."""
    contexts, faults = [], []

    def note(request):
        if not request.url.startswith(LOCAL):
            faults.append(f"asked for {request.url}")

    def make(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}} | options)
        context.on("request", note)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_context):
    return new_context().new_page()


@pytest.fixture
def host(small_site):
    with Host(small_site) as serving:
        yield serving
