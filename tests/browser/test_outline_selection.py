"""Many steps at once: by mouse, by keyboard alone and by touch."""

import pytest
from playwright.sync_api import expect

from articles.actors import SYSTEM
from readpaths.actions.outline import remove_step, steps_of
from tests.browser.accessibility import scrolls_sideways, violations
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
from tests.factories import make_article, make_path, outline


@pytest.fixture
def path(transactional_db):
    return make_path(stages=["ABCDEF", "GH"])


@pytest.fixture
def editor(admin_page, path):
    return visit(admin_page, path)


def tick(page, letter):
    return page.locator("path-outline").get_by_role("checkbox", name=letter, exact=True)


def bar(page):
    return page.get_by_role("group", name="Selected steps")


def keys(page, *presses):
    for key in presses:
        page.keyboard.press(key)


def expect_stages(page, path, *stages):
    """On the screen and in the database."""
    expect(page.locator("[data-stage]")).to_have_count(len(stages))
    expect_titles(page, *"".join(stages))
    wait_until_saved(page)
    assert ["".join(slugs).upper() for slugs in outline(path)] == list(stages)


def test_five_steps_move_in_two_clicks_and_a_drag_and_a_stage_splits_in_two(editor, path):
    tick(editor, "B").click()
    tick(editor, "F").click(modifiers=["Shift"])
    handle(row(editor, path, "d")).drag_to(row(editor, path, "h"))
    expect_stages(editor, path, "A", "GBCDEFH")

    # The second click lands on whatever was under the menu.
    press(row(editor, path, "e"), "Actions")
    editor.get_by_role("menuitem", name="Split the stage here").dblclick()
    expect_stages(editor, path, "A", "GBCD", "EFH")
    expect(stage(editor, 3).get_by_label("Stage title")).to_be_focused()
    expect(bar(editor)).to_contain_text("5 selected")
    choose(stage(editor, 1), "Merge with the next stage")
    expect_stages(editor, path, "AGBCD", "EFH")

    for stages in (("A", "GBCD", "EFH"), ("A", "GBCDEFH"), ("ABCDEF", "GH")):
        tick(editor, "A").press("Control+z")
        expect_stages(editor, path, *stages)


def test_the_keyboard_alone_selects_moves_splits_and_lists_its_keys(editor, path):
    tick(editor, "A").focus()
    keys(editor, "ArrowDown", *["Shift+ArrowDown"] * 5, "Shift+ArrowUp")
    keys(editor, "Alt+ArrowDown", "Alt+ArrowDown")
    expect_stages(editor, path, "A", "GBCDEFH")
    expect(editor.locator("[data-announcer]")).to_have_text(
        "5 steps are now in stage 2, from step 3."
    )
    keys(editor, "Escape", "s")
    expect_stages(editor, path, "A", "GBCDE", "FH")
    editor.keyboard.type("Soon?")
    expect(stage(editor, 3).get_by_label("Stage title")).to_have_value("Soon?")

    # Back past the fold button and the search box, to the menu of step E.
    keys(editor, "Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter", "End", "ArrowUp")
    expect(editor.get_by_role("menuitem", name="Split the stage here")).to_be_focused()
    assert violations(editor, within="#row-menu") == []
    keys(editor, "Escape")
    expect(row(editor, path, "e").get_by_label("Actions")).to_be_focused()
    keys(editor, "?")
    expect(editor.get_by_role("dialog", name="Keys")).to_contain_text("Select all")
    assert violations(editor) == []
    keys(editor, "Escape", "Delete")
    expect_stages(editor, path, "A", "GBCD", "FH")
    expect(tick(editor, "F")).to_be_focused()


def test_a_finger_selects_drags_and_splits(open_page, admin_client, path):
    size = {"width": 375, "height": 1100}
    phone = visit(open_page(admin_client, has_touch=True, is_mobile=True, viewport=size), path)

    def tap(slug, entry):
        row(phone, path, slug).get_by_label("Actions").tap()
        phone.get_by_role("menuitem", name=entry).tap()

    phone.get_by_role("button", name="Titles").tap()
    tick(phone, "B").tap()
    tap("f", "Select up to here")
    assert violations(phone) == []
    assert not scrolls_sideways(phone)
    stage(phone, 2).evaluate("stage => stage.scrollIntoView({block: 'center'})")
    drag_by_finger(handle(row(phone, path, "f")), handle(row(phone, path, "h")))
    expect_stages(phone, path, "A", "GBCDEFH")
    tap("c", "Split the stage here")
    expect_stages(phone, path, "A", "GB", "CDEFH")


def test_the_bar_marks_gathers_copies_and_removes(editor, path):
    other = make_path("Cake", ["X", "Y"])
    for slug in "bdg":
        row(editor, path, slug).click(modifiers=["Control"])
    press(bar(editor), "Optional")
    expect(editor.locator(".badge", has_text="Optional")).to_have_count(3)
    # One's own change of a step does not count as someone else's.
    press(bar(editor), "Remove")
    expect_stages(editor, path, "ACEF", "H")
    press(editor, "Undo")
    expect(editor.locator(".badge", has_text="Optional")).to_have_count(3)
    assert [each.article.slug for each in steps_of(path).filter(optional=True)] == list("bdg")

    tick(editor, "E").click()
    tick(editor, "F").click()
    press(bar(editor), "New stage from these")
    expect_stages(editor, path, "ABCD", "EF", "GH")

    choose(stage(editor, 2), "Select its steps")
    for button, left in (("Copy", "EF"), ("Move", "")):
        press(bar(editor), "To another path…")
        dialog = editor.get_by_role("dialog")
        dialog.get_by_label("Search paths").fill("cak")
        dialog.get_by_label("Stage").select_option(label="Part 1")
        press(dialog, button)
        expect(editor.locator("[data-notice]")).to_contain_text(f"{button[:3]}")
        expect_stages(editor, path, "ABCD", left, "GH")
    assert outline(other) == [list("xefef"), ["y"]]
    expect(bar(editor)).to_be_hidden()
    press(editor, "Undo")
    expect_stages(editor, path, "ABCD", "EF", "GH")
    expect(editor.locator("[data-notice]")).to_be_hidden()


def test_a_selection_with_a_step_that_someone_removed_moves_only_when_asked_again(editor, path):
    choose(stage(editor, 2), "Select its steps")
    remove_step(SYSTEM, path, step(path, "g").uuid)
    press(bar(editor), "Move up")
    expect(editor.locator("[data-notice]")).to_be_visible()
    expect_stages(editor, path, "ABCDEF", "H")
    expect(bar(editor)).to_contain_text("1 selected")
    press(bar(editor), "Move up")
    expect_stages(editor, path, "ABCDEFH", "")


def test_titles_show_eighteen_steps_and_are_remembered_with_the_folds(open_page, admin_client):
    article = make_article("A title that is long enough to want a second line, " * 3)
    path = make_path(stages=[[article] * count for count in (6, 7, 5, 1)])
    page = visit(open_page(admin_client, viewport={"width": 1440, "height": 900}), path)
    steps = page.locator("[data-step]")
    press(page, "Titles")
    page.reload()
    expect(steps.nth(17)).to_be_in_viewport(ratio=1)

    steps.first.get_by_role("checkbox").press("Control+a")
    press(page, "Stage 1")
    expect(bar(page)).to_contain_text("13 selected")
    assert violations(page) == []
    page.reload()
    expect(steps.first).to_be_hidden()
    page.goto(f"{page.url}#step-{steps_of(path).first().uuid}")
    expect(steps.first).to_be_visible()
    choose(stage(page, 1), "Add steps…")
    expect(stage(page, 1).get_by_role("combobox")).to_be_focused()
