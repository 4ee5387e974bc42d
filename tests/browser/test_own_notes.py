"""A reader's own notes, skips, and the steps that are new to them."""

import datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from articles.actors import SYSTEM
from readpaths.actions.outline import add_step, move_step, remove_step, steps_of
from readpaths.actions.publish import publish_path
from readpaths.web import rendering
from tests.browser.accessibility import scrolls_sideways, violations
from tests.factories import fresh, make_article, make_path

BREAD = "/en/baking/bread/"
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw 1 }})"
FILL_STORAGE = """() => {
  for (let size = 1 << 23, key = 0; size >= 1; ) {
    try { localStorage.setItem(key++, "x".repeat(size)) } catch { size >>= 1 }
  }
}"""


@pytest.fixture
def bread(live_server):
    flour = make_article("Flour", body={"en": "Sift it."})
    return make_path("Bread", [[flour, "Water", "Salt"], ["Heat [high]", "Rest"]], live=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_note(page, title):
    button(page, f"My note: {title}").click()
    return page.get_by_role("textbox", name=f"My note: {title}")


def download(page, control):
    with page.expect_download() as started:
        control.click()
    return started.value.suggested_filename, started.value.path().read_text()


def my_notes(page):
    return download(page, button(page, "Download my notes"))


def add_yeast(path):
    yeast = make_article("Yeast", live=True)
    add_step(SYSTEM, path, steps_of(path)[0].stage.uuid, {"article": yeast})
    publish_path(SYSTEM, fresh(path))


def test_notes_outlast_a_reset_a_move_another_language_and_their_step(bread, page, live_server):
    page.goto(f"{BREAD}flour/")
    page.get_by_label("My note").fill("<b>Rye</b>\n\n- 500 g")
    page.get_by_role("checkbox").check()
    page.goto(BREAD)
    open_note(page, "Heat [high]").fill("230 °C")
    open_note(page, "Water").fill("Lukewarm")
    open_note(page, "Salt").fill("Never mind")
    page.get_by_role("textbox", name="My note: Salt").clear()
    button(page, "Reset").click()

    flour, water, *_, rest = steps_of(bread)
    move_step(SYSTEM, bread, flour.uuid, rest.stage.uuid, None)
    remove_step(SYSTEM, bread, water.uuid)
    publish_path(SYSTEM, fresh(bread))
    page.goto("/id/baking/bread/")
    expect(page.locator(".has-note")).to_have_count(2)
    page.locator("#step-4 .has-note").click()
    expect(page.locator("#step-4 textarea")).to_have_value("<b>Rye</b>\n\n- 500 g")

    page.goto(BREAD)
    name, text = my_notes(page)
    assert name == "bread-en-notes.md"
    assert text.startswith(f"# [Bread](<{live_server.url}{BREAD}>)\n\n## ")
    parts = [r"### [Heat \[high\]]", "230 °C", "### [Flour]", "<b>Rye</b>\n\n- 500 g"]
    parts += ["## No longer in this path", "### [Water]", "Lukewarm"]
    assert sorted(parts, key=text.index) == parts
    assert "Salt" not in text


def test_two_tabs_keep_each_others_notes_and_another_path_has_its_own(bread, page):
    make_path("Cake", [[steps_of(bread)[0].article]], live=True)
    page.goto(BREAD)
    tab = page.context.new_page()
    tab.goto(f"{BREAD}flour/")
    flour = open_note(page, "Flour")
    open_note(page, "Water").press_sequentially("Cold")
    tab.get_by_label("My note").press_sequentially("Rye")
    expect(flour).to_have_value("Rye")
    flour.fill("Rye and spelt")
    expect(tab.get_by_label("My note")).to_have_value("Rye and spelt")
    tab.goto(BREAD)
    expect(open_note(tab, "Water")).to_have_value("Cold")
    tab.goto("/en/baking/cake/")
    expect(open_note(tab, "Flour")).to_be_empty()
    expect(button(tab, "Download my notes")).to_be_hidden()


def test_a_note_that_storage_refuses_says_so_and_can_still_be_downloaded(bread, open_page):
    blocked, full = open_page(), open_page()
    blocked.add_init_script(BLOCK_STORAGE)
    for page in (blocked, full):
        page.goto(BREAD)
    full.evaluate(FILL_STORAGE)
    for page in (blocked, full):
        open_note(page, "Flour").fill("Rye")
        expect(page.get_by_role("alert")).to_contain_text("Not saved")
        assert "Rye" in my_notes(page)[1]
    with blocked.expect_event("dialog") as asked:
        blocked.close(run_before_unload=True)
    asked.value.accept()

    full.evaluate("localStorage.clear()")
    full.get_by_role("textbox", name="My note").fill("Rye flour")
    expect(full.get_by_role("alert")).to_be_empty()
    full.reload()
    expect(open_note(full, "Flour")).to_have_value("Rye flour")


def test_skipped_steps_are_passed_over_and_read_ones_stay_read(bread, page):
    panel = page.locator("path-progress")
    page.goto(BREAD)
    page.evaluate("heard = []; document.addEventListener('readpaths:progress', e => heard.push(e))")
    page.get_by_label("Read: Water").check()
    page.locator("#stage-1").get_by_role("button", name="Skip this stage").dblclick()
    expect(panel).to_contain_text("1 of 5 read · 2 skipped")
    expect(panel).to_contain_text("Continue with step 4")
    expect(page.locator("#step-1")).to_contain_text("Skipped")
    flour, water, salt, *_ = (step.article_id for step in steps_of(bread))
    assert page.evaluate("heard.map(event => event.detail)") == [
        {"mark": "read", "articles": [water]},
        {"mark": "skipped", "articles": [flour, salt]},
    ]
    page.locator("#stage-1 .stage-skip").get_by_role("button", name="Unskip").click()
    expect(panel.locator("read-count")).to_have_text("1 of 5 read")

    button(page, "Skip: Salt").press("Enter")
    expect(button(page, "Unskip: Salt")).to_be_focused()
    page.goto(f"{BREAD}water/")
    page.get_by_role("link", name="Mark as read and continue").click()
    expect(page.get_by_text("Step 4 of 5")).to_be_visible()
    button(page, "Skip: Heat [high]").click()
    page.goto(BREAD)
    button(page, "Skip: Flour").click()
    button(page, "Skip: Rest").click()
    expect(page.get_by_text("You have finished this path")).to_be_visible()
    page.get_by_label("Read: Rest").check()
    button(page, "Reset").click()
    expect(panel.locator("read-count")).to_have_text("0 of 5 read")
    button(page, "Undo reset").click()
    page.goto("/en/")
    expect(page.locator(".card read-count")).to_have_text("2 of 5 read · 3 skipped")


def test_a_progress_link_carries_skips_but_no_notes_and_unticks_nothing(bread, page, open_page):
    _, water, salt, *_ = (step.article_id for step in steps_of(bread))
    page.goto(BREAD)
    open_note(page, "Flour").fill("Rye")
    button(page, "Skip: Water").click()
    button(page, "Skip: Salt").click()
    button(page, "Use on another device").click()
    link = page.get_by_label("Link with your progress").input_value()
    assert link.endswith(f"{BREAD}#read=&skipped={water}-{salt}")
    phone = open_page()
    phone.goto(BREAD)
    phone.get_by_label("Read: Water").check()
    phone.goto(link)
    expect(phone.locator("path-progress")).to_contain_text("1 of 5 read · 1 skipped")


def test_ticks_and_links_of_the_first_release_still_work_and_nothing_is_new(bread, page):
    flour, water, salt, *_ = (step.article_id for step in steps_of(bread))
    page.goto("/en/about/")
    page.evaluate(f"localStorage.setItem('readpaths:read', '[{flour}]')")
    page.goto(f"{BREAD}#read={water}-{salt}")
    expect(page.locator("path-progress read-count")).to_have_text("3 of 5 read")
    button(page, "Skip: Rest").click()
    expect(page.get_by_text("New", exact=True)).to_have_count(0)
    assert page.evaluate("localStorage.getItem('readpaths:read')") == f"[{flour},{water},{salt}]"


def test_a_step_is_new_for_the_whole_of_the_next_visit_and_no_longer(bread, page):
    def visit(day, minute=0):
        page.clock.set_fixed_time(datetime.datetime(2030, 1, day, 9, minute))
        page.goto(BREAD)
        expect(button(page, "Skip: Flour")).to_be_visible()
        return page.locator(".step", has=page.get_by_text("New", exact=True)).locator("h4")

    expect(visit(1)).to_have_count(0)
    add_yeast(bread)
    expect(visit(2)).to_have_text(["Yeast"])
    expect(visit(2, minute=30)).to_have_text(["Yeast"])
    expect(page.locator(".stage-list li").first).to_contain_text("New")
    expect(visit(3)).to_have_count(0)


@pytest.mark.parametrize("width", [320, 1280])
def test_the_controls_move_nothing_as_they_load_and_are_accessible(bread, open_page, width):
    page = open_page(viewport={"width": width, "height": 900})
    page.goto(BREAD)
    open_note(page, "Flour").fill("Rye\n" * 9)
    button(page, "Skip: Water").click()
    add_yeast(bread)
    tops = "all => all.map(each => each.getBoundingClientRect().top + scrollY)"
    parts = page.locator("h4, footer")
    page.route("**/*.js", lambda route: route.abort())
    page.reload()
    before = parts.evaluate_all(tops)
    page.unroute("**/*.js")
    page.reload()
    expect(page.locator(".step.is-new")).to_be_visible()
    assert parts.evaluate_all(tops) == pytest.approx(before, abs=0.1)

    open_note(page, "Flour")
    assert not scrolls_sideways(page)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []


def test_markdown_downloads_under_the_paths_name_even_without_scripts(bread, open_page, client):
    page = open_page(java_script_enabled=False)
    page.goto(BREAD)
    expect(page.locator("main").get_by_role("button")).to_have_count(0)
    name, text = download(page, page.get_by_role("link", name="Markdown", exact=True))
    shown = client.get(f"{BREAD}full.md")
    assert (name, text) == ("bread-en.md", shown.text)
    assert "Content-Disposition" not in shown


def test_an_operators_copy_of_a_released_path_page_still_ticks(bread, page, settings, request):
    settings.OWN_TEMPLATES_DIR = Path(__file__).with_name("released_templates")
    rendering._environment.cache_clear()
    request.addfinalizer(rendering._environment.cache_clear)
    page.goto(BREAD)
    page.get_by_role("checkbox").first.check()
    expect(page.locator("path-progress")).to_contain_text("1 of 5 read")
    # It has no notes or Skip, so no room is kept for them.
    expect(page.locator(".step-tools")).to_have_count(0)
    tick, row = (page.locator(each).first.bounding_box() for each in (".tick", ".step-top"))
    assert tick["x"] + tick["width"] >= row["x"] + row["width"] - 1
