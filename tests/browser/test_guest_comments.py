import pytest
from django.urls import reverse
from playwright.sync_api import expect

from articles.actions.items import update
from articles.actors import SYSTEM, Actor
from readpaths.actions import outline
from readpaths.actions.comments import Guest, delete_thread, reply, resolve, start_thread
from readpaths.actions.sharing import revoke, share
from readpaths.models import Comment, ShareLink, Thread
from tests.factories import make_article, make_member, make_path
from tests.threads import threads_of

BODY = "## Sifting\n\nSift the flour. Then weigh the **flour with** care.\n\nLet it rest."
HIGHLIGHTED = "[...CSS.highlights.get('commented') ?? []].join() === "
SELECT = """(strong) => getSelection().setBaseAndExtent(
    strong.previousSibling, 16, strong.nextSibling, 5)"""


@pytest.fixture
def flour(live_server):
    return make_article("Flour", body={"en": BODY})


@pytest.fixture
def path(flour):
    return make_path(stages=[[flour, "Water"], ["Oven"]])


@pytest.fixture
def link(path):
    return share(SYSTEM, path, allows_comments=True)


def write(page, text):
    page.get_by_label("Your name").fill("A reviewer")
    page.get_by_label("Your comment").fill(text)


def send(page):
    return page.get_by_role("button", name="Send").first


def test_a_guest_comments_on_a_step_that_is_then_moved_answered_and_resolved(
    admin_page, page, path
):
    admin_page.goto(reverse("admin:path_preview", args=[path.pk]))
    admin_page.get_by_role("button", name="Share").click()
    admin_page.get_by_label("Allow comments").check()
    admin_page.get_by_role("button", name="Make a new link").click()
    expect(admin_page.get_by_text("Allows comments")).to_be_visible()

    page.goto(ShareLink.objects.get().address)
    page.get_by_role("button", name="Comment: Step 2").click()
    write(page, "<b>Too early</b>")
    send(page).dblclick()
    expect(page.locator(".thread")).to_contain_text("<b>Too early</b>")
    expect(page.get_by_role("button", name="Comment: Step 2")).to_have_text("Comment1")

    admin_page.goto(reverse("admin:path_outline", args=[path.pk]))
    admin_page.get_by_role("button", name="Publish").first.click()
    warning = admin_page.locator("[data-concern=open_comments]")
    expect(warning).to_contain_text("1 comment is not resolved.")
    expect(warning.get_by_role("link")).to_have_text("Step 2")

    editor, thread = Actor(make_member("Editor")), Comment.objects.get().thread
    outline.move_step(editor, path, thread.part, path.stages.last().uuid, None)
    reply(editor, thread, "Moved.")
    resolve(editor, thread)
    page.reload()
    page.get_by_role("button", name="Comments").click()
    expect(page.locator(".thread h4")).to_have_text("Step 3 · Water Resolved")
    expect(page.locator(".by-editor")).to_contain_text("Moved.")
    page.get_by_label("Reply").fill("Thanks")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".thread h4")).to_have_text("Step 3 · Water")


def test_a_selected_passage_stays_marked_through_an_edit(page, flour, link):
    page.goto(f"{link.address}en/{flour.pk}/")
    page.locator(".body strong").evaluate(SELECT)
    page.get_by_role("button", name="Comment", exact=True).click()
    write(page, "How much?")
    send(page).click()
    page.wait_for_function(f"() => {HIGHLIGHTED} 'Then weigh the flour with care'")
    assert BODY[slice(*threads_of(flour)[0].span)] == "Then weigh the **flour with** care"
    update(SYSTEM, flour, {"body": {"en": BODY.replace("the **", "all the **")}})
    page.reload()
    page.wait_for_function(f"() => {HIGHLIGHTED} 'Then weigh all the flour with care'")
    page.locator(".body strong").click()
    expect(page.locator(".thread")).to_be_focused()


def test_a_paragraph_is_commented_on_by_keyboard_alone(page, flour):
    page.goto(share(SYSTEM, flour, allows_comments=True).address)
    opener = page.get_by_role("button", name="Comments")
    expect(opener).to_be_visible()
    for key in ("Tab", "Tab", "Enter", "R", "Tab", "End", "Tab", "?", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".thread")).to_be_focused()
    assert Thread.objects.get().quote == "Let it rest."
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()


def test_typed_text_outlasts_a_lost_answer_a_reload_and_a_refusal(page, path, link):
    page.goto(link.address)
    page.get_by_role("button", name="Comment: Stage 2").click()
    write(page, "Too short")
    page.route("**/comments/", lambda route: (route.fetch(), route.abort()))
    send(page).click()
    expect(page.get_by_text("That did not get through.")).to_be_visible()
    page.unroute_all(behavior="wait")
    page.reload()
    expect(page.get_by_label("Your comment")).to_have_value("Too short")
    send(page).click()
    expect(page.get_by_label("Your comment")).to_have_value("")
    assert Comment.objects.get().thread.part_kind == "stage"

    revoke(SYSTEM, path, link.pk)
    page.get_by_label("Reply").fill("One more thing")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("This preview link does not work")).to_be_visible()
    expect(page.get_by_label("Reply")).to_have_value("One more thing")


def test_a_reply_that_is_being_typed_outlasts_news_and_its_thread(page, path, link):
    thread = start_thread(Guest(link, "Another"), path, "Why?")
    page.goto(link.address)
    page.get_by_role("button", name="Comments").click()
    page.get_by_label("Reply").fill("Half a")
    reply(SYSTEM, thread, "News")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("News")).to_be_visible()
    page.keyboard.type(" thought")
    delete_thread(SYSTEM, thread)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_label("Your comment")).to_have_value("Half a thought")
