import re

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from articles.actors import SYSTEM
from readpaths.actions.order import move_guide
from readpaths.actions.outline import move_step, remove_step
from readpaths.models import Guide
from tests.browser.outlines import (
    choose,
    drag_by_finger,
    expect_titles,
    handle,
    press,
    row,
    stage,
    step,
    visit,
    wait_until_saved,
)
from tests.factories import fresh, make_article, make_guide, make_path, outline


@pytest.fixture
def path(transactional_db):
    return make_path(stages=[["Flour"], ["Water", "Salt"], ["Oven"], []], live=True)


@pytest.fixture
def editor(admin_page, path):
    return visit(admin_page, path)


def notes_read(reader, language, word):
    reader.goto(f"/{language}/baking/bread/")
    return re.findall(rf"{word} (flour|water|salt|oven)", reader.locator("main").inner_text())


def test_readers_see_a_dragged_step_only_after_publish_and_in_both_languages(editor, page, path):
    handle(row(editor, path, "water")).drag_to(stage(editor, 3).locator("footer"))
    wait_until_saved(editor)
    assert outline(path) == [["flour"], ["salt"], ["oven", "water"], []]
    expect(editor.locator("[data-status]")).to_have_text("Live, with 1 unpublished change")
    assert notes_read(page, "en", "Why") == ["flour", "water", "salt", "oven"]

    press(editor, "Publish")
    press(editor, "Publish now")
    expect(editor.locator("[data-status]")).to_have_text("Live")
    assert notes_read(page, "en", "Why") == ["flour", "salt", "oven", "water"]
    assert notes_read(page, "id", "Mengapa") == ["flour", "salt", "oven", "water"]


def test_steps_and_stages_are_dragged_onto_rows_and_into_empty_stages(editor, path):
    handle(row(editor, path, "water")).drag_to(row(editor, path, "salt"))
    handle(row(editor, path, "flour")).drag_to(stage(editor, 4))
    handle(stage(editor, 3)).drag_to(stage(editor, 1))
    wait_until_saved(editor)
    assert outline(path) == [["oven"], [], ["salt", "water"], ["flour"]]
    expect(editor.locator("[data-total]")).to_have_text(["1 step", "0 steps", "2 steps", "1 step"])
    expect(row(editor, path, "flour").locator("[data-number]")).to_have_text("04")


def test_a_step_is_dragged_to_a_stage_that_was_out_of_sight(admin_page):
    path = make_path(stages=[["Flour"], [make_article("Water")] * 25, ["Salt"]])
    page = visit(admin_page, path)
    handle(row(page, path, "flour")).drag_to(row(page, path, "salt"))
    wait_until_saved(page)
    assert outline(path)[2] == ["flour", "salt"]


def test_a_finger_drags_a_step_on_a_phone(open_page, admin_client, path):
    phone = open_page(admin_client, has_touch=True, viewport={"width": 375, "height": 900})
    visit(phone, path)
    # How far down the rows start depends on the machine's fonts.
    row(phone, path, "flour").evaluate("row => row.scrollIntoView({block: 'center'})")
    drag_by_finger(*(handle(row(phone, path, slug)) for slug in ("water", "flour")))
    expect_titles(phone, "Water", "Flour", "Salt", "Oven")
    wait_until_saved(phone)
    assert outline(path) == [["water", "flour"], ["salt"], ["oven"], []]
    assert phone.evaluate("document.documentElement.scrollWidth") == 375


def test_the_keyboard_moves_a_step_across_stages_and_keeps_the_focus(editor, path):
    down = row(editor, path, "salt").get_by_label("Move down")
    down.focus()
    for _ in range(4):
        editor.keyboard.press("Enter")
    wait_until_saved(editor)
    assert outline(path) == [["flour"], ["water"], ["oven"], ["salt"]]
    expect(down).to_be_focused()
    expect(down).to_be_disabled()
    expect(editor.locator("[data-announcer]")).to_have_text("“Salt” is now step 4, in stage 4.")


def test_move_to_offers_every_stage_and_position(editor, path):
    choose(row(editor, path, "oven"), "Move to…")
    dialog = editor.get_by_role("dialog")
    dialog.get_by_label("Stage").select_option(label="Stage 2 · Part 2")
    dialog.get_by_label("Position").select_option(label="After 02 · Water")
    press(dialog, "Move")
    expect_titles(editor, "Flour", "Water", "Oven", "Salt")
    wait_until_saved(editor)
    assert outline(path) == [["flour"], ["water", "oven", "salt"], [], []]
    expect(row(editor, path, "oven").get_by_label("Actions")).to_be_focused()


def test_an_empty_path_is_built_and_published_into_a_new_guide(admin_page):
    path = make_path(stages=[], guide=None)
    make_article("Rye <b>flour</b>", minutes=7)
    page = visit(admin_page, path)
    expect(page.get_by_text("This path has no stages yet")).to_be_visible()
    press(page, "Add stage")
    expect(page.get_by_label("Stage title")).to_be_focused()
    page.keyboard.type("Basics")
    page.locator("article-picker").get_by_role("combobox").fill("rye")
    page.keyboard.press("Enter")
    expect(page.locator("[data-total]")).to_have_text("1 step · 7 min")
    page.get_by_label("Why this step").fill("Start here")
    press(page, "Publish")
    press(page, "Publish now")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("needs a guide")
    page.get_by_label("Title of the new guide").fill("Grains")
    press(page, "Publish now")
    expect(page.locator("[data-status]")).to_have_text("Live")
    [live] = fresh(path).live.revision.content["stages"]
    assert live["text"] == {"title": {"en": "Basics"}}
    assert live["steps"][0]["text"] == {"note": {"en": "Start here"}}


def test_removing_asks_first_only_for_a_stage_with_steps(editor, path):
    choose(stage(editor, 4), "Remove stage")
    choose(row(editor, path, "flour"), "Remove step")
    choose(stage(editor, 3), "Remove stage")
    press(editor.get_by_role("dialog"), "Cancel")
    choose(stage(editor, 2), "Remove stage")
    press(editor.get_by_role("dialog"), "Remove stage")
    expect_titles(editor, "Oven")
    wait_until_saved(editor)
    assert outline(path) == [[], ["oven"]]


def test_switching_language_saves_first_and_then_edits_that_language(editor, path):
    row(editor, path, "salt").get_by_label("Why this step").fill("For taste")
    editor.locator(".language-switch").get_by_role("link", name="Bahasa Indonesia").click()
    editor.wait_for_url("**/?language=id")
    row(editor, path, "salt").get_by_label("Why this step").fill("Untuk rasa")
    wait_until_saved(editor)
    assert step(path, "salt").texts("note") == {"en": "For taste", "id": "Untuk rasa"}


def test_failed_saves_are_kept_guarded_and_retried_in_order(editor, path):
    editor.route("**/steps/**", lambda route: route.abort())
    row(editor, path, "salt").get_by_label("Why this step").fill("Typed offline")
    press(row(editor, path, "salt"), "Move up")
    press(row(editor, path, "salt"), "Move up")
    expect(editor.get_by_text("still here: keep this page open")).to_be_visible()
    with editor.expect_event("dialog") as warning:
        editor.close(run_before_unload=True)
    warning.value.dismiss()
    editor.unroute("**/steps/**")
    press(editor, "Try again")
    wait_until_saved(editor)
    assert outline(path) == [["flour", "salt"], ["water"], ["oven"], []]
    assert step(path, "salt").texts("note")["en"] == "Typed offline"


def test_an_expired_login_is_named_and_stops_a_publish(editor, path):
    Session.objects.all().delete()
    row(editor, path, "salt").get_by_label("Why this step").fill("Still here")
    expect(editor.get_by_role("link", name="Log in in a new tab")).to_be_visible()
    press(editor, "Publish")
    expect(editor.get_by_role("dialog")).to_contain_text("not saved")


def test_refused_text_stays_with_its_reason_until_escape(editor, path):
    title = row(editor, path, "salt").get_by_label("Article title")
    title.fill("x" * 501)
    expect(title).to_have_accessible_description(re.compile("at most 500 characters"))
    expect(title).to_have_value("x" * 501)
    title.press("Escape")
    expect(title).to_have_value("Salt")
    wait_until_saved(editor)


def test_text_for_a_step_that_someone_removed_is_handed_back(editor, path):
    note = row(editor, path, "salt").get_by_label("Why this step")
    remove_step(SYSTEM, path, step(path, "salt").uuid)
    note.fill("Too late")
    expect(editor.get_by_label("The text you typed")).to_have_value("Too late")
    expect_titles(editor, "Flour", "Water", "Oven")


def test_the_screen_catches_up_with_others_without_disturbing_typing(editor, path):
    move_step(SYSTEM, path, step(path, "oven").uuid, path.stages.first().uuid, 0)
    note = row(editor, path, "salt").get_by_label("Why this step")
    note.fill("For ")
    expect_titles(editor, "Oven", "Flour", "Water", "Salt")
    editor.keyboard.type("taste")
    wait_until_saved(editor)
    assert step(path, "salt").texts("note")["en"] == "For taste"


def test_guides_are_reordered_and_catch_up_with_others(admin_page):
    *_, last = (make_guide(title) for title in "ABCD")
    admin_page.goto(reverse("admin:guide_order"))
    rows = admin_page.locator("[data-item]")
    move_guide(SYSTEM, last, 0)
    handle(rows.first).drag_to(rows.nth(1))
    expect_titles(admin_page, "D", "B", "A", "C")
    assert [guide.slug for guide in Guide.objects.all()] == ["d", "b", "a", "c"]


def test_the_details_tab_unpublishes_but_not_over_an_unsaved_form(admin_page, path):
    admin_page.goto(reverse("admin:readpaths_path_change", args=[path.pk]))
    press(admin_page, "Publish")
    press(admin_page.get_by_role("dialog"), "Unpublish")
    expect(admin_page.locator(".page-heading [data-status]")).to_have_text("Draft")
    admin_page.wait_for_load_state()
    admin_page.locator("[name=slug]").fill("no good")
    press(admin_page, "Publish")
    expect(admin_page.get_by_role("dialog")).to_contain_text("not saved")
