import io
from urllib.parse import urlsplit

import pytest
from django.core.files.base import ContentFile
from PIL import Image as Pillow
from playwright.sync_api import expect

from articles.actions.images import add_image
from articles.actors import SYSTEM
from tests.browser.accessibility import scrolls_sideways, violations
from tests.factories import make_article
from tests.prose import DIAGRAM, EVERYTHING, FAULTY_DIAGRAM, LISTING, TABS

pytestmark = pytest.mark.usefixtures("live_server")

PHONE = {"width": 320, "height": 640}


def published(body, title="Rye"):
    return f"/en/blog/{make_article(title, body={'en': body}, live=True).slug}/"


def picture(width, height):
    Pillow.new("RGB", (width, height), "tan").save(png := io.BytesIO(), "PNG")
    return add_image(SYSTEM, ContentFile(png.getvalue(), "loaf.png"), "").url


def chosen(page):
    return page.get_by_role("tab", selected=True)


def test_an_article_with_everything_passes_axe_and_fits_a_phone(open_page):
    page = open_page(viewport=PHONE)
    formula = "+".join(["x"] * 60)
    page.goto(published(f"{EVERYTHING}\n![A loaf]({picture(1600, 400)})\n\n$${formula}$$"))
    expect(page.locator(".diagram img")).to_be_visible()
    page.get_by_text("If the dough tears").click()
    page.get_by_text("Diagram as text").click()
    assert not scrolls_sideways(page)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == [], scheme


def test_tabs_follow_the_keyboard_and_a_choice_holds_across_the_site(page):
    other = published(TABS.replace("macOS", "MacOS"), "Spelt")
    page.goto(published(f"{TABS}\n{TABS}"))
    page.get_by_role("tab", name="Linux").first.focus()
    for key, name in (("ArrowLeft", "Windows"), ("Home", "Linux"), ("ArrowRight", "macOS")):
        page.keyboard.press(key)
        expect(chosen(page)).to_have_text([name, name])
    page.keyboard.press("Tab")
    expect(page.get_by_role("tabpanel", name="macOS").first).to_be_focused()
    expect(page.get_by_role("tabpanel")).to_have_count(2)
    page.goto(other)
    expect(chosen(page)).to_have_text("MacOS")


def test_every_panel_shows_without_scripts_and_in_print_as_do_folded_callouts(open_page):
    url = published(EVERYTHING)
    bare, printed = open_page(java_script_enabled=False), open_page()
    printed.emulate_media(media="print")
    for page in (bare, printed):
        page.goto(url)
        for words in ("apt install oven", "Run the installer.", "Not yet."):
            expect(page.get_by_text(words)).to_be_visible()
        expect(page.locator(".tab-name:visible")).to_have_text(["Linux", "macOS", "Windows"])
    assert printed.get_by_text("Wait.").evaluate("words => words.checkVisibility()")
    expect(bare.get_by_text("Flour --> Dough")).to_be_visible()


def test_a_link_lands_in_a_hidden_tab_and_in_a_folded_callout(open_page):
    page = open_page(viewport=PHONE)
    url = published("[Brew](#brewing) [Rest](#resting)\n\n" + "Knead.\n\n" * 30 + EVERYTHING)
    page.goto(f"{url}#brewing")
    expect(page.get_by_role("heading", name="Brewing")).to_be_in_viewport()
    page.get_by_role("tab", name="Linux").click()
    for link, heading in (("Brew", "Brewing"), ("Rest", "Resting")):
        page.get_by_role("link", name=link, exact=True).click()
        expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()


def test_copy_takes_the_code_without_its_title(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(published(LISTING))
    page.locator(".listing").get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    code = "".join(LISTING.splitlines(keepends=True)[1:-1])
    assert page.evaluate("navigator.clipboard.readText()") == code


def test_a_diagram_follows_the_theme_and_a_faulty_one_stays_source(page):
    described = DIAGRAM.replace("  Flour", "  accDescr: How bread is made\n  Flour")
    page.goto(published(DIAGRAM + described + FAULTY_DIAGRAM))
    expect(page.get_by_alt_text("How bread is made")).to_be_visible()
    expect(page.locator("[data-fault] pre")).to_contain_text("Flour --> [")
    image = page.get_by_alt_text("Flour, Dough, Loaf")
    image.evaluate("image => image.decode()")
    light, dark = image.get_attribute("src"), page.locator("source").first.get_attribute("srcset")
    assert light != dark
    for media, shown in (("screen", dark), ("print", light)):
        page.emulate_media(media=media, color_scheme="dark")
        expect(image).to_have_js_property("currentSrc", shown)


@pytest.mark.parametrize(
    ("address", "player"),
    [
        (
            "https://www.youtube.com/watch?v=abcdefghijk&t=1m5s",
            "https://www.youtube-nocookie.com/embed/abcdefghijk?autoplay=1&start=65",
        ),
        ("https://vimeo.com/123456", "https://player.vimeo.com/video/123456?autoplay=1&dnt=1"),
    ],
)
def test_a_video_site_is_contacted_only_on_a_click(page, live_server, address, player):
    outside = []

    def stand_in(route):
        outside.append(route.request.url)
        route.fulfill(content_type="text/html", body="Playing")

    page.route(lambda url: urlsplit(url).netloc != urlsplit(live_server.url).netloc, stand_in)
    page.goto(published(address), wait_until="networkidle")
    assert outside == []
    page.get_by_role("button", name="Play the video").click()
    expect(page.frame_locator(".embed iframe").get_by_text("Playing")).to_be_visible()
    assert outside == [player]


def test_only_an_image_that_was_shrunk_zooms(page):
    wide = picture(1200, 300)
    page.goto(published(f"![Wide]({wide})\n\n![Small]({picture(300, 200)}) [![Link]({wide})](/)"))
    zooms = page.locator(".prose").get_by_role("button")
    expect(zooms).to_have_accessible_name("Enlarge the image Wide")
    zooms.dblclick()
    expect(page.get_by_role("dialog").get_by_alt_text("Wide")).to_have_js_property("width", 1200)
    page.keyboard.press("Escape")
    expect(zooms).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_script_in_a_formula_a_diagram_a_tab_name_or_a_title_never_runs(page):
    """The policy would stop it too, but its report would fail the test."""
    script = "<img src=x onerror=alert(1)><script>alert(2)</script>"
    dialogs = []
    page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
    body = (
        f"$\\text{{{script}}}$ and $\\href{{javascript:alert(3)}}{{x}}$\n\n"
        '```mermaid\n%%{init: {"securityLevel": "loose"}}%%\n'
        f'flowchart LR\n  A["{script}"] --> B\n  click B "javascript:alert(4)"\n```\n\n'
        f"```mermaid\n{script}\n```\n\n"
        f":::: tabs\n::: tab {script}\nWords\n:::\n::::\n\n"
        f'```sh title="{script}"\nls\n```\n'
    )
    page.goto(published(body))
    expect(page.locator("[data-fault]")).to_contain_text(script)
    expect(page.locator("figcaption")).to_have_text(script)
    for each in ("math >> nth=-1", "role=tab", ".diagram img"):
        page.locator(each).click()
    expect(page.locator(".prose :is(script, svg, [onerror], [href^=javascript])")).to_have_count(0)
    assert dialogs == []
    (mermaid,) = page.main_frame.child_frames
    assert mermaid.evaluate("window.origin") == "null"
