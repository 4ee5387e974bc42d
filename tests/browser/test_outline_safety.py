"""On the outline nothing typed is lost, and nothing unseen is changed."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from articles.actors import SYSTEM
from readpaths.actions.outline import add_step, remove_step, update_step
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
from tests.factories import fresh, make_article, make_path, outline


@pytest.fixture
def path(transactional_db):
    return make_path(stages=[["Flour", "Water", "Salt"], ["Oven"]], live=True)


@pytest.fixture
def editor(admin_page, path):
    return visit(admin_page, path)


def annotate(item, text):
    item.get_by_label("Why this step").fill(text)
    item.page.keyboard.press("Enter")


def notice(page):
    return page.locator("[data-notice]")


def test_a_removed_note_is_in_history_and_undo_outlasts_a_reload(editor, path):
    water = row(editor, path, "water")
    annotate(water, "Warm, not hot")
    wait_until_saved(editor)
    choose(water, "Remove step")
    wait_until_saved(editor)

    editor.goto(reverse("admin:path_history", args=[path.pk]))
    removal = editor.locator(".changes li", has_text="Removed “Water”")
    expect(removal.locator("del")).to_have_text(["Warm, not hot", "Mengapa water"])

    visit(editor, path).get_by_role("link", name="Bahasa Indonesia").first.click()
    press(editor, "Undo")
    expect(water.get_by_label("Why this step")).to_have_value("Mengapa water")
    assert step(path, "water").texts("note")["en"] == "Warm, not hot"
    press(editor, "Undo")
    wait_until_saved(editor)
    assert step(path, "water").texts("note") == {"en": "Why water", "id": "Mengapa water"}


def test_a_note_edited_offline_comes_back_with_its_step(editor, path):
    water = row(editor, path, "water")
    editor.context.set_offline(True)
    annotate(water, "Warm, not hot")
    choose(water, "Remove step")
    press(editor, "Undo")
    expect(editor.locator("[data-save-state]")).to_have_text("Not saved")
    editor.context.set_offline(False)
    expect(water.get_by_label("Why this step")).to_have_value("Warm, not hot")
    assert step(path, "water").texts("note")["en"] == "Warm, not hot"


def test_a_step_that_a_colleague_has_just_annotated_is_removed_only_when_asked_again(editor, path):
    water = row(editor, path, "water")
    update_step(SYSTEM, path, step(path, "water").uuid, {"note": {"id": "Air hangat"}})
    # One's own save in between does not count as having seen theirs.
    editor.context.set_offline(True)
    annotate(water, "Mine")
    choose(water, "Remove step")
    editor.context.set_offline(False)
    expect(notice(editor)).to_contain_text("Bahasa Indonesia: “Air hangat”")
    expect_titles(editor, "Flour", "Water", "Salt", "Oven")

    choose(water, "Remove step")
    wait_until_saved(editor)
    assert outline(path) == [["flour", "salt"], ["oven"]]


def test_a_stage_does_not_take_an_unseen_step_with_it(editor, path):
    add_step(SYSTEM, path, step(path, "oven").stage.uuid, {"article": make_article("Steam")})
    choose(stage(editor, 2), "Remove stage")
    press(editor.get_by_role("dialog"), "Remove stage")
    expect(notice(editor)).to_contain_text("so it was kept")
    expect_titles(editor, "Flour", "Water", "Salt", "Oven", "Steam")


def test_who_annotated_a_step_is_told_of_its_removal(editor, path):
    annotate(row(editor, path, "water"), "Warm, not hot")
    wait_until_saved(editor)
    remove_step(SYSTEM, path, step(path, "water").uuid)
    editor.evaluate("dispatchEvent(new Event('focus'))")
    expect(notice(editor).locator("textarea")).to_have_value("Warm, not hot")


def test_a_title_is_not_saved_on_the_article_that_took_the_place_of_its_own(editor, path):
    editor.get_by_role("link", name="Bahasa Indonesia").first.click()
    title, milk = row(editor, path, "water").get_by_label("Article title"), make_article("Milk")
    expect(title).to_have_attribute("lang", "id")
    update_step(SYSTEM, path, step(path, "water").uuid, {"article": milk})
    title.fill("Air")
    editor.keyboard.press("Enter")
    expect(notice(editor).locator("textarea")).to_have_value("Air")
    expect(title).to_have_attribute("placeholder", "Milk")
    wait_until_saved(editor)
    assert fresh(milk).texts("title") == {"en": "Milk"}


def test_a_colleagues_replacement_is_not_replaced_unseen(editor, path):
    choose(row(editor, path, "water"), "Replace article…")
    update_step(SYSTEM, path, step(path, "water").uuid, {"article": make_article("Milk")})
    editor.keyboard.type("Oven\n")
    expect(notice(editor)).to_contain_text("yours was not saved")
    expect_titles(editor, "Flour", "Milk", "Salt", "Oven")


def test_the_picker_offers_a_new_article_beside_those_that_match(editor, path):
    stage(editor, 2).get_by_role("combobox").fill("Wat")
    expect(editor.get_by_role("option").first).to_contain_text("Water")
    editor.get_by_role("option", name="New article “Wat”").click()
    expect_titles(editor, "Flour", "Water", "Salt", "Oven", "Wat")


@pytest.mark.parametrize("language", ["en", "id"])
def test_the_outline_fits_the_narrowest_phone(open_page, admin_client, path, language):
    size = {"width": 320, "height": 640}
    page = open_page(admin_client, viewport=size, has_touch=True, is_mobile=True, locale=language)
    assert visit(page, path).evaluate("document.documentElement.scrollWidth") == 320


def test_who_annotates_a_step_is_told_that_its_article_was_replaced(editor, path):
    water = row(editor, path, "water")
    update_step(SYSTEM, path, step(path, "water").uuid, {"article": make_article("Milk")})
    annotate(water, "Warm, not hot")
    expect(notice(editor)).to_contain_text("removed or replaced")
    expect_titles(editor, "Flour", "Milk", "Salt", "Oven")
