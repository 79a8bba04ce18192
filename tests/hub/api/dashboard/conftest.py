import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(needs):
    needs(path := shutil.which("chromium") or shutil.which("google-chrome"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """Fails for a script error, a breach of the content policy, or a request to anywhere else."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        yield page
    assert faults == []


@pytest.fixture
def visit(page, hub):
    def visit(path, on=hub):
        if not page.url.startswith(on.url):
            page.goto(on.client.login_link())
            expect(page.get_by_role("heading", name="Team")).to_be_visible()
        page.goto(f"{on.url}/#/{path}")
        return page.locator("main")

    return visit


@pytest.fixture
def undo(page):
    def undo():
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#toast")).to_have_text("Undone.")

    return undo
