import pytest
from playwright.sync_api import expect

from articles.actors import SYSTEM, Actor
from readpaths.actions.outline import remove_step, update_step
from tests.browser.outlines import (
    choose,
    expect_titles,
    press,
    row,
    stage,
    step,
    visit,
    wait_until_saved,
)
from tests.factories import make_path, make_user

PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.focus();
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


@pytest.fixture
def path(transactional_db):
    return make_path(stages=[["Flour"], ["Water", "Salt"]], live=True)


@pytest.fixture
def editor(admin_page, path):
    return visit(admin_page, path)


def test_links_and_new_titles_become_steps(editor, website):
    rye = website.page("/rye", "<title>&lt;b&gt;Rye</title>")
    box = stage(editor, 2).get_by_role("combobox")
    box.evaluate(PASTE, f"Read {rye},\nthen {website.page('/gone', status=404)}.")
    expect(editor.get_by_text("error 404")).to_be_visible()
    editor.keyboard.type("Oats")
    box.evaluate(PASTE, rye)
    expect(editor.get_by_text("Repeats step 4")).to_be_visible()
    box.fill("Spelt")
    editor.get_by_role("option", name="New article “Spelt”").click()
    expect_titles(editor, "Flour", "Water", "Salt", "<b>Rye", "Oats", "<b>Rye", "Spelt")
    expect(editor.get_by_text("Placeholder", exact=True)).to_be_visible()
    editor.get_by_role("tab", name="Changes (").click()
    expect(editor.get_by_role("tabpanel")).to_contain_text("Spelt")


def test_undo_takes_back_text_moves_and_removals(editor, path):
    before = path.snapshot()
    row(editor, path, "salt").get_by_label("Why this step").fill("For taste")
    press(row(editor, path, "salt"), "Move up")
    choose(stage(editor, 2), "Remove stage")
    press(editor.get_by_role("dialog"), "Remove stage")
    expect_titles(editor, "Flour")
    editor.keyboard.press("Control+z")
    expect_titles(editor, "Flour", "Salt", "Water")
    press(editor, "Undo")
    press(editor, "Undo")
    expect(editor.locator("[data-status]")).to_have_text("Live")
    expect_titles(editor, "Flour", "Water", "Salt")
    assert path.snapshot() == before


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "Mine"), ("Use theirs", "<i>Hers")])
def test_a_conflict_shows_both_texts_to_choose_from(editor, path, choice, kept):
    sari = Actor(make_user("change_path", username="sari"))
    update_step(sari, path, step(path, "salt").uuid, {"note": {"en": "<i>Hers"}})
    note = row(editor, path, "salt").get_by_label("Why this step")
    note.fill("Mine")
    expect(editor.locator(".conflict")).to_contain_text("sari")
    expect(editor.locator(".conflict")).to_contain_text("<i>Hers")
    press(editor, choice)
    wait_until_saved(editor)
    expect(note).to_have_value(kept)
    assert step(path, "salt").texts("note")["en"] == kept


def test_returning_to_the_tab_catches_up_and_the_path_can_be_duplicated(editor, path):
    remove_step(SYSTEM, path, step(path, "water").uuid)
    editor.evaluate("dispatchEvent(new Event('focus'))")
    expect_titles(editor, "Flour", "Salt")
    expect(editor.locator("[data-status]")).to_have_text("Live, with 1 unpublished change")
    editor.get_by_role("tab", name="Status").click()
    press(editor, "Duplicate this path")
    expect(editor.get_by_role("heading", level=1)).to_have_text("Bread (copy)")
    expect_titles(editor, "Flour", "Salt")


def test_what_was_typed_and_pasted_while_logged_out_is_saved_after_logging_in(
    editor, path, website
):
    # The cookie goes, not its session: a late answer for a dead session would clear it once more.
    cookies = editor.context.cookies()
    editor.context.clear_cookies(name="sessionid")
    row(editor, path, "salt").get_by_label("Why this step").fill("Still here")
    rye = website.page("/rye", "<title>Rye</title>")
    stage(editor, 1).get_by_role("combobox").evaluate(PASTE, rye)
    expect(editor.get_by_role("link", name="Log in in a new tab")).to_be_visible()
    expect(editor.get_by_text("Fetching titles")).to_be_hidden()
    editor.context.add_cookies(cookies)
    press(editor, "Try again")
    expect_titles(editor, "Flour", "Rye", "Water", "Salt")
    assert step(path, "salt").texts("note")["en"] == "Still here"


@pytest.mark.parametrize("event", ["online", "focus", "click"])
def test_a_reason_to_try_again_counts_even_while_a_doomed_save_is_under_way(editor, path, event):
    held = []
    editor.route("**/text/**", lambda route: route.continue_() if held else held.append(route))
    with editor.expect_request("**/text/**"):
        row(editor, path, "salt").get_by_label("Why this step").fill("Still here")
    while not held:
        editor.wait_for_timeout(50)
    # It bubbles to the window, where the other two are heard.
    editor.locator("[data-retry]").dispatch_event(event)
    held[0].abort()
    wait_until_saved(editor)
    assert step(path, "salt").texts("note")["en"] == "Still here"


def test_a_save_or_a_move_keeps_the_translation_marks_of_other_rows(editor, path):
    flour, salt = (row(editor, path, slug).locator("[data-marks]") for slug in ("flour", "salt"))
    for slug, marks in (("flour", flour), ("salt", salt)):
        row(editor, path, slug).get_by_label("Why this step").fill("Rewritten")
        expect(marks).to_contain_text("ID outdated")
    press(row(editor, path, "water"), "Move down")
    row(editor, path, "salt").get_by_label("Why this step").fill("Why salt")
    expect(salt).not_to_contain_text("ID outdated")
    expect(flour).to_contain_text("ID outdated")
