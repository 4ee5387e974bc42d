from playwright.sync_api import expect

from articles.actors import SYSTEM
from readpaths.actions.redirects import add_redirect, change_redirect
from tests.editing import client_as
from tests.factories import make_article


def test_an_editor_adds_imports_finds_and_removes_redirects(open_page):
    make_article("Rye", body={"en": "Text"}, live=True)
    page = open_page(client_as("Editor"))
    page.goto("/admin/redirects/")
    page.get_by_role("link", name="Add a redirect").click()
    page.get_by_label("Old address").fill("/2024/rye/")
    expect(page.get_by_label("New address")).to_be_hidden()
    page.get_by_label("Article", exact=True).select_option(label="Rye")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_role("row", name="/2024/rye/")).to_contain_text("/en/blog/rye/")

    page.get_by_role("main").get_by_role("link", name="Import").click()
    listed = {"name": "_redirects", "mimeType": "text/plain", "buffer": b"/a /en/\n/b /b\n"}
    page.get_by_label("Or choose a file").set_input_files(listed)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Line 2: That would make a loop")).to_be_visible()

    page.goto("/admin/redirects/?q=rye")
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Removed the redirect from /2024/rye/ to Rye.")).to_be_visible()
    page.goto("/a")
    expect(page).to_have_url("/en/")


def test_a_colleagues_change_is_shown_before_it_is_replaced(admin_page):
    redirect = add_redirect(SYSTEM, "/a/", "/en/")
    admin_page.goto(f"/admin/redirects/{redirect.pk}/")
    change_redirect(SYSTEM, redirect, "/a/", "/id/")
    admin_page.get_by_label("New address").fill("/en/about/")
    admin_page.get_by_role("button", name="Save").click()
    expect(admin_page.get_by_role("alert")).to_contain_text("made /a/ lead to /id/")
    admin_page.get_by_role("button", name="Save").click()
    expect(admin_page.get_by_role("row", name="/a/")).to_contain_text("/en/about/")
