import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import scrolls_sideways
from tests.own_apps import SHOP, add_app


@pytest.mark.prepared
def test_a_plain_model_admin_works_in_our_frame(browser, installation):
    add_app(installation, SHOP)
    with installation.serve() as server, browser.new_context(base_url=server.url) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.goto("/admin/")
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill(re.search(r"Password: (.+)", server.log.read_text())[1])
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Courses").click()
        page.get_by_role("link", name="Add course").click()
        page.wait_for_load_state()

        page.get_by_label("Title").press_sequentially("Rye bread")
        expect(page.get_by_label("Slug")).to_have_value("rye-bread")
        page.get_by_label("Password").fill("sesame")
        page.locator("#id_opens").fill("2030-01-02")
        with page.expect_popup() as opened:
            page.locator("#add_id_main_tag").click()
        opened.value.wait_for_load_state()
        opened.value.locator("#id_name").fill("Yeast")
        opened.value.get_by_role("button", name="Save").click()
        expect(page.locator("#id_main_tag")).to_have_value("1")
        expect(page.locator("#add_id_article")).to_be_hidden()
        page.get_by_text("Add another Seat").click()
        page.locator("#id_seat_set-1-has_paid").check()
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("alert")).to_contain_text("Nothing was saved")
        page.wait_for_load_state()
        page.locator("#id_seat_set-1-name").fill("Front row")
        file = {"name": "recipe.txt", "mimeType": "text/plain", "buffer": b"Rye"}
        page.locator("#id_handout_set-0-file").set_input_files(file)
        page.get_by_role("button", name="Save").dblclick()

        expect(page.get_by_role("status").first).to_contain_text("was added")
        page.locator("#id_form-0-price").fill("12")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("status").first).to_contain_text("1 course was changed")
        page.get_by_role("link", name="Rye bread").click()
        expect(page.get_by_label("Price")).to_have_value("12.00")
        expect(page.locator("#id_seat_set-0-name")).to_have_value("Front row")
        assert context.request.get("/media/recipe.txt").body() == b"Rye"
        page.set_viewport_size({"width": 390, "height": 800})
        assert not scrolls_sideways(page)
        page.get_by_role("link", name="Delete…").click()
        expect(page.get_by_text("Seat: ")).to_be_visible()
        page.get_by_role("button", name="Delete").click()
        expect(page.get_by_text("Nothing here yet.")).to_be_visible()
        assert problems == []
