from playwright.sync_api import expect

from tests.browser.outlines import visit
from tests.editing import admin_url, client_of
from tests.factories import make_member, make_path


def test_a_colleague_shows_without_moving_the_page_and_goes_on_leaving(admin_page, open_page):
    path, line = make_path(), admin_page.locator("also-here")
    admin_page.clock.install()
    admin_page.set_viewport_size({"width": 360, "height": 700})
    place = visit(admin_page, path).locator(".tab-bar").bounding_box()
    name = "<b>Ana</b> of the very long name that no phone has room for"
    other = open_page(client_of(make_member("Writer", first_name=name)))

    def comes_to_say(text):
        for _beat in range(100):
            admin_page.clock.fast_forward(10_000)
            admin_page.wait_for_timeout(100)
            if line.text_content() == text:
                break
        expect(line).to_have_text(text)

    other.goto(admin_url(path))
    comes_to_say(f"Also here: {name}")
    assert admin_page.locator(".tab-bar").bounding_box() == place
    other.goto("/admin/")
    comes_to_say("")
