import threading

from playwright.sync_api import expect

from readpaths.jobs.machine_drafts import draft_next
from readpaths.models import DraftingRun
from tests.editing import client_of
from tests.factories import make_article, make_path, make_translator


def test_the_dialog_says_how_much_follows_the_job_and_gives_its_reasons(open_page, translator):
    article = make_article("Flour <i>", body={"en": "Sift.\n\nRun `it`.\n\nSift."})
    path, page = make_path(stages=[[article]]), open_page(client_of(make_translator("id")))
    page.goto(f"/admin/readpaths/path/{path.pk}/translate/")
    dialog = page.get_by_role("dialog", name="Draft by machine")
    page.route("**/drafts/*", lambda route: route.abort())
    page.get_by_role("button", name="Draft by machine").click()
    expect(dialog).to_contain_text("cannot be reached")
    page.unroute("**/drafts/*")
    dialog.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Draft by machine").click()
    dialog.get_by_label("only the titles").check()
    expect(dialog).to_contain_text("2 texts will be sent")
    dialog.get_by_label("only the titles").uncheck()
    expect(dialog).to_contain_text("4 texts will be sent")
    dialog.get_by_role("button", name="Draft").dblclick()
    expect(dialog).to_contain_text("No job worker is running.")
    assert (DraftingRun.objects.count(), translator.received) == (1, [])

    page.reload()
    expect(page.get_by_role("button", name="Drafting…")).to_be_visible()
    translator.translate = lambda text: text.upper().replace("RUN <", "")
    draft_next("worker", threading.Event())
    expect(page.get_by_label("Title", exact=True).first).to_have_value("BREAD")
    page.get_by_role("button", name="Some texts were not drafted").click()
    expect(dialog).to_contain_text("Article “Flour <i>” · Body · Paragraph 2")
