import re
import threading

from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.languages import status
from articles.languages.paragraphs import paragraphs_of
from readpaths.actions.glossary import edit_glossary
from readpaths.actions.outline import steps_of, update_step
from readpaths.actions.translate import Translation, translate
from readpaths.jobs import machine_drafts
from tests.browser.accessibility import violations
from tests.factories import fresh, make_article, make_category, make_path, make_translator


def saved(page):
    expect(page.locator("[data-save-state]")).to_have_attribute("data-save-state", "saved")


def draft_by_machine(page):
    page.get_by_role("button", name="Draft by machine").click()
    page.get_by_role("button", name="Draft", exact=True).click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    machine_drafts.draft_next("worker", threading.Event())
    expect(page.get_by_role("dialog")).to_be_hidden()


def accept_all(page):
    page.keyboard.press("Control+Shift+Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("[data-left]")).to_have_text("0")


def test_a_translator_works_through_what_is_left_by_keyboard(admin_page):
    page, path = admin_page, make_path(stages=[["Flour"]], intro={"en": "One.\n\nTwo."})
    step = steps_of(path).get()
    update_step(SYSTEM, path, step.uuid, {"note": {"en": "Why good flour"}})
    page.goto(reverse("admin:path_outline", args=[path.pk]))
    expect(page.locator("[data-step] [data-marks] > *")).to_have_text(["ID outdated", "ID missing"])
    page.get_by_role("tab", name="Status").click()
    page.locator("[data-languages] a").click()
    page.wait_for_url("**/translate/**")
    expect(page.locator("[data-left]")).to_have_text("4")

    for text in ("Roti", "Satu.\n\nDua.", "Tepung"):
        page.keyboard.press("Control+Enter")
        page.keyboard.type(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator("[data-left]")).to_have_text("1")
    expect(page.locator(".entry:visible")).to_have_count(4)
    expect(page.locator(".words ins")).to_contain_text("good")
    assert fresh(path).texts("intro")["id"] == "Satu.\n\nDua."
    assert fresh(step.article).texts("title")["id"] == "Tepung"

    # Typing and taking it back confirms nothing.
    page.keyboard.type("x")
    expect(page.locator("[data-left]")).to_have_text("0")
    page.keyboard.press("Backspace")
    expect(page.locator("[data-left]")).to_have_text("1")
    page.get_by_role("button", name="Still right").click()
    expect(page.get_by_text("Nothing is left")).to_be_visible()
    page.reload()
    expect(page.locator(".entry:visible")).to_have_count(0)


def test_what_others_change_meanwhile_is_shown_and_not_overwritten(admin_page):
    page, path = admin_page, make_path(stages=[])
    page.goto(reverse("admin:path_translate", args=[path.pk]))
    update(SYSTEM, path, {"title": {"en": "Rye bread", "id": "Roti hitam"}})
    page.get_by_label("Title", exact=True).fill("Roti")
    page.get_by_role("button", name="Keep mine").click()
    expect(page.locator("[data-source]")).to_have_text("Rye bread")
    page.keyboard.type(" tawar")
    saved(page)
    expect(page.locator("[data-badge]")).to_have_text("Outdated")
    assert fresh(path).texts("title")["id"] == "Roti tawar"


def test_copying_the_source_saves_it_with_its_markdown_and_line_breaks(admin_page):
    intro = "One & <two>.\n\n- *Three*"
    page, path = admin_page, make_path(stages=[], intro={"en": intro})
    page.goto(reverse("admin:path_translate", args=[path.pk]))
    entry = page.locator(".entry", has=page.get_by_label("Intro", exact=True))
    entry.get_by_role("button", name="Copy the source").click()
    expect(entry).to_have_attribute("data-state", "current")
    assert fresh(path).texts("intro")["id"] == intro


def test_text_without_a_draft_is_kept_in_the_browser_until_it_is_saved(admin_page):
    page, category = admin_page, make_category({"id": "Tradisi"})
    page.goto(reverse("admin:site_translate") + "?language=en")
    page.on("dialog", lambda dialog: dialog.accept())
    name = page.get_by_label("Name", exact=True)
    name.press_sequentially("Tradi")
    name.blur()
    page.reload()
    expect(name).to_have_value("Tradi")
    expect(page.locator("[data-save-state]")).to_have_text("Not saved yet")
    assert fresh(category).texts("name") == {"id": "Tradisi"}
    page.get_by_role("button", name="Save", exact=True).dblclick()
    saved(page)
    assert fresh(category).texts("name") == {"en": "Tradi", "id": "Tradisi"}

    # What a colleague saves while the text lies in the browser is not overwritten unasked.
    name.fill("Tradition")
    update(SYSTEM, category, {"name": {"en": "Custom"}})
    page.reload()
    name.press("Enter")
    page.get_by_role("button", name="Keep mine").click()
    saved(page)
    assert fresh(category).texts("name") == {"en": "Tradition", "id": "Tradisi"}
    assert page.evaluate("localStorage.length") == 0


def test_a_path_and_a_long_article_are_drafted_checked_and_kept_up_to_date(open_page, translator):
    paragraphs = [f"Knead loaf {n} until it is *smooth*." for n in range(200)]
    body = "\n\n".join([*paragraphs[:2], "```sh\nbake --hot\n```", *paragraphs[2:]])
    article = make_article("Kneading", body={"en": body})
    stages = [[f"Lesson {stage}.{n}" for n in range(5)] for stage in range(6)]
    path, client = make_path(stages=[[article], *stages]), Client()
    client.force_login(make_translator("id"))
    page = open_page(client)
    left = page.locator("[data-left]")

    page.goto(reverse("admin:path_translate", args=[path.pk]))
    draft_by_machine(page)
    expect(page.get_by_label("Step 1 · Article title")).to_have_value("KNEADING")
    expect(page.locator('.entry[data-state="missing"]')).to_have_count(0)
    accept_all(page)

    page.get_by_role("link", name="Whole article").first.click()
    expect(left).to_have_text("200")
    # The count is in the HTML, and so is there before the script that hears the keys.
    page.wait_for_load_state()
    page.keyboard.press("Control+Enter")
    page.keyboard.press("Control+Enter")
    expect(left).to_have_text("199")
    page.keyboard.press("Control+a")
    page.keyboard.type("Uleni roti.")
    expect(left).to_have_text("198")
    # The rows further down are the same again, and would only cost time.
    assert violations(page, within={"exclude": [".entry:nth-of-type(n+8)"]}) == []
    accept_all(page)
    expected = body.upper().replace("SH\nBAKE --HOT", "sh\nbake --hot")
    expected = expected.replace(paragraphs[1].upper(), "Uleni roti.")
    assert fresh(article).texts("body")["id"] == expected

    update(SYSTEM, article, {"body": {"en": body.replace("loaf 77 ", "bun 77 ")}})
    page.reload()
    expect(left).to_have_text("1")
    outdated = page.locator('.entry[data-state="outdated"]')
    expect(outdated.locator("ins")).to_have_text("bun")
    translator.received.clear()
    outdated.get_by_role("textbox").focus()
    page.get_by_role("button", name="Ask the machine").click()
    page.get_by_role("button", name="Use this").click()
    expect(page.locator('.entry[data-state="machine"] textarea')).to_have_value(
        re.compile("BUN 77")
    )
    assert ["bun 77" in text for text in translator.received] == [True]


def test_paragraphs_outlast_a_colleagues_edits_and_a_dropped_connection(admin_page):
    page = admin_page
    body = "Mix the flour and the water.\n\nLet it rest.\n\n> [!TIP]\n>\n> Bake it.\n\n## Serving"
    make_article("Other", body={"en": "Let it rest.", "id": "Diamkan."})
    article = make_article({"en": "Dough", "id": "Adonan"}, body={"en": body})
    edit_glossary(SYSTEM, "id", {"flour": "tepung"})
    page.goto(reverse("admin:article_translate", args=[article.pk]))
    first, second, third = (page.get_by_label(f"Paragraph {n}") for n in (1, 2, 4))

    page.get_by_label("Paragraph 5").press_sequentially("Saji")
    saved(page)
    first.focus()
    expect(page.locator(".terms")).to_contain_text("flour = tepung")
    update(SYSTEM, article, {"body": {"en": body.replace("water", "milk")}})
    first.fill("Campur")
    expect(page.locator(".words ins")).to_contain_text("milk")
    page.keyboard.type(" tepung.")
    page.get_by_role("button", name="Still right").dblclick()
    saved(page)

    page.context.set_offline(True)
    second.focus()
    page.get_by_role("button", name="Use this").click()
    third.fill("Panggang.")
    expect(page.get_by_text("could not be saved. They are still here")).to_be_visible()
    key = paragraphs_of(article := fresh(article), status.units(article, ["id"])[-1])[3].key
    translate(SYSTEM, article, "id", [Translation("", "body", "Bakar.", paragraph=key)])
    page.context.set_offline(False)
    expect(page.locator(".conflict blockquote")).to_have_text("> Bakar.")
    page.get_by_role("button", name="Keep mine").click()
    saved(page)
    expect(page.locator("[data-left]")).to_have_text("0")
    # The marks that were added to it are not taken for a colleague's edit.
    third.fill("Panggang roti.")
    saved(page)
    stored = fresh(article).texts("body")["id"]
    assert stored == "Campur tepung.\n\nDiamkan.\n\n> [!TIP]\n>\n> Panggang roti.\n\n## Saji"

    update(SYSTEM, article, {"body": {"en": body.replace("Let it rest.\n\n", "")}})
    second.fill("Biarkan.")
    expect(page.get_by_label("The text you typed")).to_have_value("Biarkan.")
    expect(page.locator(".paragraph")).to_have_count(4)


def test_a_proposal_reaches_readers_only_when_it_is_accepted(admin_page):
    page, category = admin_page, make_category("Basics")
    translate(SYSTEM, category, "id", [Translation("", "name", "Dasar", machine=True)])
    page.goto(reverse("admin:site_translate"))
    entry = page.locator(".entry", has=page.get_by_text("Basics"))
    entry.get_by_role("textbox").fill("Das")
    entry.get_by_role("button", name="Cancel").click()
    saved(page)
    expect(entry.get_by_role("textbox")).to_have_value("Dasar")
    assert fresh(category).texts("name") == {"en": "Basics"}
    page.keyboard.press("Control+Enter")
    expect(entry).to_have_attribute("data-state", "current")
    assert fresh(category).texts("name") == {"en": "Basics", "id": "Dasar"}


def test_a_body_follows_its_sources_new_order_and_code_with_one_press(admin_page):
    body = {"en": "Mix.\n\n    old\n\nRest.\n\nBake.", "id": "Aduk.\n\n    old\n\nDiam.\n\nBakar."}
    page, article = admin_page, make_article({"en": "Dough", "id": "Adonan"}, body=body)
    update(SYSTEM, article, {"body": {"en": "Bake.\n\nMix.\n\n    new"}})
    page.goto(reverse("admin:article_translate", args=[article.pk]) + "?left=1")
    expect(page.locator("[data-left]")).to_have_text("1")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("button", name="Update the translation")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing is left to translate here")).to_be_visible()
    assert fresh(article).texts("body")["id"] == "Bakar.\n\nAduk.\n\n    new"
