from playwright.sync_api import expect

from tests.factories import make_path
from tests.readpaths.api.drafts.clients import TokenClient


def test_the_docs_page_calls_the_api_with_and_without_a_token_and_no_other_site(page, live_server):
    make_path("Bread", live=True)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/docs/")
    operation = page.locator("#operations-paths-paths_list")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"Bread"')

    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".auth-container input").fill(TokenClient().secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".btn-done").click()
    operation = page.locator(drafts := "[id$='-drafts_paths_list']")
    # Swagger UI draws only the part of a long list that is near the screen.
    scroll = "row => document.querySelector(row) || void scrollBy(0, 300)"
    page.wait_for_function(scroll, arg=drafts, polling=200)
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"step_count"')
    assert [url for url in requested if not url.startswith((live_server.url, "data:"))] == []
