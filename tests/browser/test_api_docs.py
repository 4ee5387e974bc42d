from playwright.sync_api import expect

from tests.factories import make_path
from tests.readpaths.api.drafts.clients import TokenClient


def execute(page, name):
    operation = page.locator(row := f"[id$='-{name}']")
    # Swagger UI draws only the part of a long list that is near the screen.
    scroll = "row => document.querySelector(row) || void scrollBy(0, 300)"
    page.wait_for_function(scroll, arg=row, polling=200)
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Execute").click()
    return operation.locator(".live-responses-table")


def test_the_docs_page_calls_the_api_with_and_without_a_token_and_no_other_site(page, live_server):
    make_path("Bread", live=True)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/docs/")
    expect(execute(page, "paths_list")).to_contain_text('"Bread"')

    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".auth-container input").fill(TokenClient().secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".btn-done").click()
    expect(execute(page, "drafts_paths_list")).to_contain_text('"step_count"')
    assert [url for url in requested if not url.startswith((live_server.url, "data:"))] == []
