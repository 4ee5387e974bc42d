from playwright.sync_api import expect

from tests.codes import code_for


def test_an_editor_turns_it_on_and_logs_in_with_a_code(admin_page):
    page = admin_page
    page.goto("/admin/")
    page.locator("summary", has_text="admin").click()
    page.get_by_role("link", name="Two-factor sign-in").click()
    expect(page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    key = page.locator("#key").inner_text()
    page.get_by_label("The code that the app shows").fill(code_for(key))
    page.keyboard.press("Enter")
    expect(page.locator("#codes li")).to_have_count(10)

    page.get_by_role("button", name="Log out").click()
    page.get_by_role("link", name="Log in again").click()
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("password")
    page.keyboard.press("Enter")
    page.get_by_label("Code").fill(code_for(key, later=30))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Dashboard")
