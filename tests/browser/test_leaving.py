import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.editing import client_as
from tests.factories import make_path


@pytest.mark.parametrize(("role", "name"), [("link", "History"), ("button", "Ready for review")])
def test_leaving_the_outline_waits_for_what_was_just_typed(transactional_db, open_page, role, name):
    page, held = open_page(client_as("Writer")), []
    page.goto(reverse("admin:path_outline", args=[make_path().pk]))
    page.route("**/text/*", lambda route: held.append(route))
    with page.expect_request("**/text/*"):
        page.locator("li [data-field]:visible").last.fill("Typed in haste")
        page.get_by_role(role, name=name).click()
    page.evaluate("0")  # Lets the handler above run.
    with page.expect_event("load"):
        held[0].continue_()
    expect(page.locator("main")).to_contain_text("haste")
