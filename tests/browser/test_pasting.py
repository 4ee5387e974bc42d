import pytest
from playwright.sync_api import expect

from tests.editing import admin_url
from tests.factories import make_article

pytestmark = pytest.mark.django_db(transaction=True)

COPY = """([html, plain]) => navigator.clipboard.write([new ClipboardItem({
  "text/html": new Blob([html], { type: "text/html" }),
  "text/plain": new Blob([plain], { type: "text/plain" }),
})])"""


@pytest.fixture
def body(open_page, admin_client):
    page = open_page(admin_client, permissions=["clipboard-read", "clipboard-write"])
    page.goto(admin_url(make_article(body={"en": "Rye"})))
    return page.get_by_label("Body (English)")


def paste(body, before, html, plain):
    body.fill(before)
    body.evaluate(f"(_, copied) => ({COPY})(copied)", [html, plain])
    body.press("Control+v")


def test_rich_text_becomes_markdown_and_undo_gives_the_plain_text(body):
    paste(body, "Rye is ", "<b>very</b> sour ", "very sour ")
    expect(body).to_have_value("Rye is **very** sour ")
    paste(body, "Rye", "<h2>Crumb</h2><ul><li>Dense</li></ul>", "Crumb\r\nDense")
    expect(body).to_have_value("Rye\n\n## Crumb\n\n- Dense\n\n")
    body.press("Control+z")
    expect(body).to_have_value("RyeCrumb\nDense")


def test_the_plain_text_stays_without_a_connection(body):
    body.page.route("**/pasted/", lambda route: route.abort())
    with body.page.expect_event("requestfailed"):
        paste(body, "", "<b>Rye</b>", "Rye")
    expect(body).to_have_value("Rye")
