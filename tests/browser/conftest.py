import pytest
from playwright.sync_api import expect, sync_playwright

from tests import needs

# The first draws no window around a page, and so opens one with a quarter of the work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Only a failing test waits this long, and a busy machine needs much of it.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    executable = needs.program(*BROWSERS)
    with sync_playwright() as playwright:
        # No name resolves, so a test that follows an outside link cannot reach it.
        rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=executable, args=[rules])


@pytest.fixture
def open_page(browser, live_server, settings):
    """Opens a page in a browser profile of its own. Script errors and CSP reports fail the test."""
    settings.BASE_URL = live_server.url
    contexts, problems = [], []

    def note_policy_violation(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_page(client=None, **options):
        """`client` is a Django test client whose login the page takes over."""
        options.setdefault("viewport", {"width": 1280, "height": 1000})
        context = browser.new_context(base_url=live_server.url, **options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        for name, cookie in client.cookies.items() if client else ():
            context.add_cookies([{"name": name, "value": cookie.value, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", note_policy_violation)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(open_page):
    """A reader's page."""
    return open_page()


@pytest.fixture
def admin_page(open_page, admin_client):
    """A superuser's page."""
    return open_page(admin_client)
