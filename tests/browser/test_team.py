from django.contrib.auth.models import Group
from playwright.sync_api import expect

from readpaths.models import Site
from tests.browser.test_outline import press
from tests.editing import admin_url, client_as, client_of
from tests.factories import fresh, make_article, make_member
from tests.pictures import upload


def test_a_writer_sees_who_sent_a_draft_back(open_page):
    url, writer = admin_url(make_article()), open_page(client_as("Writer"))
    editor = open_page(client_of(make_member("Editor", username="night-shift")))
    writer.goto(url)
    press(writer, "Ready for review")
    expect(writer.locator(".in-review")).to_be_visible()
    editor.goto(url)
    press(editor, "Not ready yet")
    expect(editor.get_by_text("Writers see that on their dashboards.")).to_be_visible()
    writer.goto("/admin/")
    writer.locator("#sent-back").get_by_role("link", name="Flour").click()
    expect(writer.locator(".in-review")).to_have_text("Not ready yet · Sent back by night-shift")


def test_the_last_administrator_is_told_why_they_cannot_leave(open_page):
    administrator = make_member("Administrator")
    page = open_page(client_of(administrator))
    page.goto(admin_url(administrator))
    page.get_by_label("Active").uncheck()
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("nobody who can manage users")
    assert fresh(administrator).is_active
    page.goto(admin_url(Group, "changelist"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Roles")


def test_the_chosen_logo_is_saved_once_another_field_is_corrected(admin_page):
    page, file = admin_page, {"name": "logo.png", "mimeType": "image/png"}
    page.goto(admin_url(Site, "changelist"))
    page.get_by_label("Logo", exact=True).set_input_files(file | {"buffer": upload().read()})
    page.get_by_label("Days between reviews").fill("0")
    press(page, "Save")
    expect(page.get_by_role("img", name="logo.png")).to_be_visible()
    page.get_by_label("Days between reviews").fill("90")
    press(page, "Save")
    expect(page.get_by_text("Saved “Readpaths”.")).to_be_visible()
    assert Site.load().logo.name == "logo.png"
