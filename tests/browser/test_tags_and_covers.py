import pytest
from playwright.sync_api import expect

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.models import Image, Tag
from tests.browser.accessibility import violations
from tests.editing import admin_url
from tests.factories import fresh, make_article, make_path, make_tag
from tests.pictures import upload

pytestmark = pytest.mark.django_db(transaction=True)


def saving(page):
    return page.expect_response(lambda response: "autosave" in (response.request.post_data or ""))


def test_only_whole_names_become_tags(admin_page):
    make_tag("GPU")
    article = make_article(tags=["<b>Rye"])
    admin_page.goto(admin_url(article))
    entry, chips = admin_page.get_by_label("Tags", exact=True), admin_page.locator("name-chips bdi")
    with saving(admin_page):
        entry.press_sequentially("gpu,sched")
    expect(admin_page.get_by_text("Draft saved")).to_be_visible()
    assert sorted(map(str, Tag.objects.all())) == ["<b>Rye", "GPU"]
    with saving(admin_page):
        entry.press_sequentially("uling\n")
    with saving(admin_page):
        admin_page.get_by_role("button", name="Remove <b>Rye").click()
    expect(chips).to_have_text(["GPU", "scheduling"])
    assert [*map(str, fresh(article).listed("tags"))] == ["GPU", "scheduling"]
    assert violations(admin_page) == []

    update(SYSTEM, article, {"tags": ["Theirs"]})
    admin_page.evaluate("dispatchEvent(new Event('focus'))")
    expect(chips).to_have_text(["Theirs"])


def test_a_cover_is_uploaded_in_the_image_dialog_and_removed(admin_page):
    path = make_path()
    admin_page.goto(admin_url(path))
    field = admin_page.get_by_role("group", name="Cover")
    field.get_by_role("button", name="Choose…").click()
    file = {"name": "loaf.png", "mimeType": "image/png", "buffer": upload().read()}
    admin_page.get_by_label("Upload a file").set_input_files(file)
    with admin_page.expect_response(f"**{admin_url(path)}"):
        admin_page.get_by_role("button", name="Insert").click()
    expect(field.locator("img")).to_be_visible()
    assert fresh(path).cover == Image.objects.get().url
    with saving(admin_page):
        field.get_by_role("button", name="Remove").click()
    expect(field.locator("img")).to_be_hidden()
    assert fresh(path).cover == ""
