import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from articles.actions.images import add_image
from articles.actors import SYSTEM
from articles.models import Image
from tests.editing import admin_url
from tests.factories import make_article
from tests.pictures import PDF, SCRIPTED, WEBM, named, svg

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def media(settings, tmp_path, monkeypatch):
    # Django's test server would serve the folder itself, without the site's view.
    monkeypatch.setattr("django.test.testcases._MediaFilesHandler._should_handle", lambda *_: False)
    settings.MEDIA_ROOT = tmp_path / "media"
    return settings.MEDIA_ROOT


def test_an_svg_is_shown_and_either_of_its_two_guards_keeps_it_from_running(
    page, browser, live_server, media, tmp_path
):
    def runs(url):
        with browser.new_page() as tab:
            tab.goto(url)
            tab.locator("rect").click()
            return tab.title() == "ran"

    image = add_image(SYSTEM, named("flow.svg", svg(SCRIPTED)))
    make_article(body={"en": f"![Flow]({image.url})"}, live=True)
    page.goto("/en/blog/flour/")
    expect(page.get_by_alt_text("Flow")).to_have_js_property("naturalWidth", 200)

    # A static host sends no policy.
    call_command("build_static", tmp_path / "site")
    assert not runs((tmp_path / "site" / image.url[1:]).as_uri())
    (unfiltered := media / image.picture.name).write_bytes(svg(SCRIPTED))
    assert runs(unfiltered.as_uri())
    assert not runs(live_server.url + image.url)


def test_a_video_plays_and_seeks_in_a_page_and_by_its_address(admin_page):
    video = add_image(SYSTEM, named("clip.webm", WEBM))
    for url in (f"/admin/files/{video.pk}/", video.url):
        admin_page.goto(url)
        player = admin_page.locator("video")
        expect(player).to_have_js_property("videoWidth", 64)
        assert player.evaluate("video => video.seekable.end(0)") == 3


def test_a_pdf_is_uploaded_downloaded_and_deleted_with_a_double_click(admin_page, media):
    page = admin_page
    page.goto(admin_url(make_article(body={"en": "Words."})))
    page.locator("[data-command=image]:visible").last.click()
    file = {"name": "slides.pdf", "mimeType": "application/pdf", "buffer": PDF}
    page.get_by_label("Upload a file").set_input_files(file)
    page.get_by_label("Link text").fill("The slides")
    page.get_by_role("dialog").get_by_role("button", name="Insert").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert Image.objects.get().alt == "The slides"

    spare = add_image(SYSTEM, named("notes.pdf", PDF + b"\n"))
    page = page.context.new_page()
    page.goto("/admin/files/")
    page.get_by_role("link", name="notes.pdf").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=spare.url).click()
    assert download.value.suggested_filename == "notes.pdf"
    page.get_by_role("button", name="Delete").dblclick()
    expect(page.get_by_text("“notes.pdf” was deleted.")).to_be_visible()
    assert [file.read_bytes() for file in media.iterdir()] == [PDF]
