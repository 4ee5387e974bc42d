import gzip

import pytest
from playwright.sync_api import expect

from articles.actors import SYSTEM
from readpaths.actions.outline import move_step, steps_of, update_step
from readpaths.actions.publish import publish_path
from tests.browser.accessibility import scrolls_sideways, violations
from tests.factories import fresh, make_article, make_author, make_path

BREAD = "/en/baking/bread/"
BODY = "## One\n\n## Two\n\n### Three\n\n## Four\n\n```sh\nknead\n```"


@pytest.fixture
def bread(live_server):
    flour = make_article("Flour", body={"en": BODY})
    stages = [[flour, "Water"], ["Salt", flour, "Heat"]]
    return make_path("Bread", stages, author=make_author(), live=True)


def test_a_reader_finishes_a_path_that_is_reordered_halfway(bread, page):
    page.goto(BREAD)
    page.get_by_role("link", name="Start reading").click()
    page.get_by_role("link", name="Mark as read and continue").click()
    expect(page.get_by_text("Step 2 of 5")).to_be_visible()
    page.get_by_role("link", name="Mark as read and continue").click()
    expect(page.get_by_text("Step 3 of 5")).to_be_visible()

    first, *_, last = steps_of(bread)
    move_step(SYSTEM, bread, last.uuid, first.stage.uuid, 0)
    publish_path(SYSTEM, fresh(bread))
    page.goto(BREAD)
    expect(page.locator("path-progress")).to_contain_text("3 of 5 read")
    page.get_by_role("link", name="Continue with step 1").click()
    page.get_by_role("checkbox").check()
    page.go_back()
    page.get_by_role("link", name="Continue with step 4").click()
    page.get_by_role("link", name="Mark as read and continue").click()
    expect(page.get_by_text("Step 5 of 5")).to_be_visible()
    page.get_by_role("link", name="Mark as read and finish").click()
    expect(page.get_by_text("You have finished this path")).to_be_visible()
    page.goto("/en/")
    expect(page.get_by_text("5 of 5 read")).to_be_visible()


def test_a_reader_finishes_without_the_optional_steps_unless_all_are(live_server, page):
    flour, rye, water, spelt = (
        make_article(title, minutes=10) for title in ("Flour", "Rye", "Water", "Spelt")
    )
    path = make_path("Bread", [[flour, rye, water], [spelt]])

    def publish_as_optional(*articles):
        for step in steps_of(path).filter(article__in=articles):
            update_step(SYSTEM, path, step.uuid, {"optional": True})
        publish_path(SYSTEM, fresh(path))

    publish_as_optional(rye, spelt)
    panel = page.locator("path-progress")
    page.goto(f"{BREAD}#read={flour.pk}")
    expect(panel).to_contain_text("1 of 2 read")
    expect(panel).to_contain_text("10 min left")
    assert violations(page) == []
    page.get_by_role("link", name="Continue with step 3").click()
    expect(page.locator("time-left")).to_have_text("10 min left")
    page.get_by_role("checkbox").check()
    expect(page.locator(".outline-head")).to_contain_text("2 of 2 read")
    page.goto("/en/")
    expect(page.locator(".card progress")).to_have_js_property("value", 1)
    page.goto(BREAD)
    page.get_by_label("Read: Spelt").check()
    expect(panel).to_contain_text("2 of 2 read")
    expect(page.get_by_text("You have finished this path")).to_be_visible()
    page.get_by_role("button", name="Use on another device").click()
    link = page.get_by_label("Link with your progress").input_value()
    assert link.endswith(f"#read={flour.pk}-{water.pk}-{spelt.pk}")

    publish_as_optional(flour, water)
    page.reload()
    expect(panel).to_contain_text("3 of 4 read")
    expect(page.get_by_role("link", name="Continue with step 2")).to_be_visible()


def test_ticks_reach_other_tabs_and_devices_even_with_broken_storage(bread, page, open_page):
    page.goto(BREAD)
    page.evaluate("localStorage.setItem('readpaths:read', '{')")
    tab = page.context.new_page()
    tab.goto(BREAD)
    tab.get_by_label("Read: Water").check()
    page.get_by_role("button", name="Reset").click()
    expect(tab.get_by_label("Read: Water")).not_to_be_checked()
    page.get_by_role("button", name="Undo reset").click()
    page.get_by_role("button", name="Use on another device").click()

    phone = open_page()
    phone.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1 }})")
    phone.goto(BREAD)
    phone.get_by_label("Read: Salt").check()
    phone.goto(page.get_by_label("Link with your progress").input_value())
    expect(phone.locator("path-progress")).to_contain_text("2 of 5 read")


def test_every_kind_of_page_is_accessible_and_fits_a_narrow_phone(bread, open_page):
    page = open_page(viewport={"width": 320, "height": 640})
    page.goto(BREAD)
    page.get_by_label("Read: Water").check()
    places = ["", "baking/", "baking/bread/", "baking/bread/flour/", "baking/bread/water/"]
    places += ["blog/", "blog/water/", "about/", "about/the-editors/", "search/?q=flour", "gone/"]
    for place in places:
        page.goto(f"/en/{place}")
        assert not scrolls_sideways(page), place
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert violations(page) == [], (place, scheme)


def test_a_path_of_24_steps_is_light_and_loads_nothing_from_elsewhere(live_server, page):
    make_path("Bread", [[f"Loaf {number}" for number in range(24)]], live=True)
    responses, requests = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("response", lambda response: responses.append(response))
    page.goto(BREAD, wait_until="networkidle")
    assert all(url.startswith(live_server.url) for url in requests)
    assert sum(len(gzip.compress(response.body())) for response in responses) <= 40_000


def test_without_scripts_the_controls_are_absent_and_the_steps_still_lead_on(bread, open_page):
    page = open_page(java_script_enabled=False)
    page.goto(BREAD)
    expect(page.get_by_role("checkbox")).to_have_count(0)
    assert page.locator("path-progress").bounding_box() is None
    page.get_by_role("link", name="Flour").first.click()
    expect(page.get_by_role("link", name="Next step")).to_contain_text(["Water", "Heat"])


def test_a_code_block_is_copied(bread, open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/en/blog/flour/")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "knead\n"


def test_changing_language_keeps_the_place_of_a_repeated_article(bread, page):
    page.goto(f"{BREAD}salt/")
    page.get_by_role("link", name="Next step").click()
    page.get_by_role("link", name="One", exact=True).click()
    page.get_by_role("link", name="Bahasa Indonesia").click()
    expect(page.locator(".eyebrow [data-place]:visible")).to_contain_text("4 dari 5")
    page.get_by_role("link", name="English").click()
    expect(page.get_by_text("Step 4 of 5")).to_be_visible()


def test_a_phone_shows_that_progress_arrived_and_that_the_path_is_finished(live_server, open_page):
    articles = [make_article(f"Loaf {number}") for number in range(8)]
    make_path("Bread", [articles], intro={"en": "Knead it well.\n\n" * 20}, live=True)
    phone = open_page(viewport={"width": 390, "height": 700})
    phone.goto(f"{BREAD}#read=" + "-".join(str(article.pk) for article in articles[:-1]))
    phone.wait_for_load_state("networkidle")
    received = phone.locator("path-progress [role=status]")
    expect(received).not_to_be_empty()
    expect(received).to_be_in_viewport(ratio=1)

    finished = phone.get_by_text("You have finished this path")
    phone.get_by_role("link", name="Continue with step 8").click()
    phone.get_by_role("link", name="Mark as read and finish").click()
    expect(finished).to_be_in_viewport(ratio=1)
    phone.get_by_label("Read: Loaf 7").uncheck()
    expect(phone.locator("path-progress")).not_to_be_in_viewport()
    phone.get_by_label("Read: Loaf 7").check()
    expect(finished).to_be_in_viewport(ratio=1)
