import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.editing import admin_url
from tests.factories import make_article
from tests.pictures import PDF, WEBM
from tests.prose import DIAGRAM, FAULTY_DIAGRAM, TABS

pytestmark = pytest.mark.django_db(transaction=True)


def editor(page, text="Rye"):
    page.goto(admin_url(make_article(body={"en": text})))
    return page.get_by_label("Body (English)")


def test_all_that_the_toolbar_inserts_shows_in_the_preview_as_readers_get_it(admin_page):
    body, preview = editor(admin_page), admin_page.get_by_role("region", name="Live preview")
    for name, result in {
        "Callout": ".callout-note",
        "Warning": ".callout-warning",
        "Folded callout": "details.callout",
        "Tabs": "[role=tablist]",
        "Code with a title": ".listing mark",
        "Formula": ".math math",
        "Diagram": ".diagram img",
        "Task list": ".task input",
        "Definition": "dd",
        "YouTube or Vimeo": ".embed button",
    }.items():
        body.fill("Rye" if name == "Task list" else "")
        admin_page.get_by_role("button", name="More to insert").click()
        admin_page.get_by_role("button", name=name, exact=True).click()
        expect(body).to_be_focused()
        expect(preview.locator(result)).to_be_visible()


def test_a_video_is_inserted_as_a_player_and_a_pdf_as_a_link(admin_page):
    editor(admin_page)
    for name, content, result in (("clip.webm", WEBM, "video"), ("notes.pdf", PDF, "a")):
        admin_page.get_by_role("button", name="More to insert").click()
        admin_page.get_by_role("button", name="Video or PDF").click()
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        admin_page.get_by_label("Upload a file").set_input_files(file)
        admin_page.get_by_role("dialog").get_by_role("button", name="Insert").click()
        expect(admin_page.locator(f"[data-preview] {result}")).to_be_visible()


def test_the_list_works_by_keyboard_and_wraps_the_selection(admin_page):
    body = editor(admin_page, "Hot\nlid")
    body.select_text()
    admin_page.get_by_role("button", name="More to insert").press("Enter")
    assert violations(admin_page) == []
    for key in ("ArrowDown", "Enter"):
        admin_page.keyboard.press(key)
    expect(body).to_have_value("> [!WARNING]\n> Hot\n> lid\n\n")
    body.press("Control+z")
    expect(body).to_have_value("Hot\nlid")


def test_the_preview_keeps_its_tab_and_its_open_callout_while_the_writer_types(admin_page):
    body = editor(admin_page, text := f"{TABS}\n> [!TIP]- Later\n> Wait")
    preview = admin_page.get_by_role("region", name="Live preview")
    preview.get_by_role("tab", name="Windows").click()
    preview.get_by_text("Later").click()
    body.fill(f"{text} an hour")
    expect(preview.get_by_text("Wait an hour")).to_be_visible()
    expect(preview.get_by_text("Not yet.")).to_be_visible()


def test_the_dialog_warns_of_a_faulty_formula_and_of_the_diagram_that_mermaid_refuses(admin_page):
    body, dialog = editor(admin_page, f"$x$\n\n{DIAGRAM}"), admin_page.get_by_role("dialog")
    publish = admin_page.get_by_role("button", name="Publish", exact=True).first
    publish.click()
    expect(dialog).to_be_visible()
    expect(dialog.get_by_text("Worth a look")).to_be_hidden()
    admin_page.keyboard.press("Escape")
    body.fill(f"$\\nonsense$\n\n{DIAGRAM}{FAULTY_DIAGRAM}")
    publish.click()
    quoted = dialog.locator(".concerns bdi:visible")
    expect(quoted).to_have_text(["\\nonsense", "flowchart LR Flour --> ["])
