from playwright.sync_api import expect

from tests.factories import make_path


def test_the_docs_page_calls_the_api_and_no_other_site(page, live_server):
    make_path("Bread", live=True)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/docs/")
    operation = page.locator("#operations-paths-paths_list")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"Bread"')
    assert [url for url in requested if not url.startswith((live_server.url, "data:"))] == []
