import pytest
from playwright.sync_api import expect

from readpaths.admin.addresses import editing_url
from tests.factories import make_path

pytestmark = pytest.mark.django_db(transaction=True)


def test_unticking_an_article_warns_of_its_step_and_links_to_its_row(admin_page):
    admin_page.goto(editing_url(make_path(stages=[["Flour", "Water"]])))
    admin_page.get_by_role("button", name="Publish", exact=True).click()
    dialog = admin_page.get_by_role("dialog")
    dialog.get_by_role("checkbox", name="Water").uncheck()
    expect(dialog).to_contain_text("Readers will not see 1 step")
    dialog.get_by_role("checkbox", name="Flour").uncheck()
    dialog.get_by_role("checkbox", name="Water").check()
    expect(dialog.get_by_role("link")).to_have_text(["Step 1"])
    dialog.get_by_role("link").click()
    expect(dialog).to_be_hidden()
    expect(admin_page.locator(":target [data-number]")).to_have_text("01")
