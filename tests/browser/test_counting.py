import pytest
from django.urls import reverse
from playwright.sync_api import expect

from articles.actors import SYSTEM
from readpaths.actions.outline import update_step
from readpaths.actions.publish import publish_path
from readpaths.web import counting, tally
from tests.browser.accessibility import scrolls_sideways, violations
from tests.factories import make_article, make_path
from tests.installation import wait_until
from tests.readers import count_readers, settle, step_ids, store, totals

PATH = "/en/baking/bread/"
NONE = (0, 0, 0)
# Notes each report where it outlives the page, as the script makes it.
SPY = """
const real = fetch;
window.fetch = (url, options) => {
  sessionStorage.sent = Number(sessionStorage.sent ?? 0) + 1;
  return real(url, options);
};
"""


@pytest.fixture
def path(live_server, monkeypatch):
    """Flour is hosted, Water and Salt are linked, and Salt is optional."""
    monkeypatch.setattr(tally, "_PAUSE_SECONDS", 0.01)
    count_readers()
    away = {"url": {"en": f"{live_server.url}/robots.txt"}}
    flour, water = make_article(body={"en": "Wheat"}), make_article("Water", **away)
    path = make_path(stages=[[flour, water], ["Salt"]])
    update_step(SYSTEM, path, step_ids(path)[2], {"optional": True})
    yield publish_path(SYSTEM, path)
    settle()


@pytest.fixture
def page(open_page):
    page = open_page()
    page.context.add_init_script(SPY)
    return page


def sent(page):
    """By this tab, once it has had its turn to report."""
    return page.evaluate("""() => {
      const path = document.querySelector("[data-counting]")?.dataset.counting;
      const sent = () => Number(sessionStorage.sent ?? 0);
      return navigator.locks.request(`readpaths:counted:${path}`, sent);
    }""")


def tick(page, number):
    page.locator(f"#step-{number} .tick").click()


def becomes(path, *expected):
    wait_until(lambda: totals(path) == expected, 30)


def test_each_fact_is_reported_once(page, path):
    page.goto(PATH)
    assert sent(page) == 0
    page.get_by_role("link", name="Flour", exact=True).click()
    becomes(path, 1, 0, [(1, 0, 0), NONE, NONE])
    page.reload()
    page.get_by_role("link", name="Mark as read and continue").click()
    # The page of a linked article is not the article.
    link = page.get_by_role("link", name="Read it on")
    expect(link).to_be_visible()
    assert sent(page) == 2
    link.click()
    page.goto(PATH)
    other = page.context.new_page()
    other.goto(PATH)
    for _ in range(3):
        tick(page, 2)
    expect(other.locator("#step-2 .tick input")).to_be_checked()
    for _ in range(2):
        tick(other, 2)
    assert (sent(page), sent(other)) == (4, 0)
    # It is finished without its optional step.
    becomes(path, 1, 1, [(1, 1, 0), (1, 1, 0), NONE])


@pytest.mark.parametrize("button", ["left", "middle"])
def test_a_click_on_a_linked_step_opens_it_without_a_cookie(admin_page, path, button, monkeypatch):
    seen = []

    def note(environ, real=counting.take_report):
        seen.append({"HTTP_COOKIE", "HTTP_REFERER"} & set(environ))
        return real(environ)

    monkeypatch.setattr(counting, "take_report", note)
    admin_page.goto(PATH)
    admin_page.locator("#step-2 h4 a").click(button=button)
    becomes(path, 1, 0, [NONE, (1, 0, 0), NONE])
    assert seen == [set()]


def test_tabs_that_load_together_report_once(page, path):
    page.goto(PATH)
    page.evaluate("for (let n = 0; n < 4; n++) open('flour/', '_blank', 'noopener')")
    wait_until(lambda: page.wait_for_timeout(50) or len(page.context.pages) == 5)
    for tab in page.context.pages[1:]:
        tab.wait_for_url("**/flour/")
    assert sum(map(sent, page.context.pages)) == 1
    becomes(path, 1, 0, [(1, 0, 0), NONE, NONE])


def test_a_skipped_stage_of_many_steps_is_reported_whole_and_finishes(page, path):
    long = make_path("Long", [["Oven"], [f"Step {n}" for n in range(101)]], live=True)
    page.goto("/en/baking/long/")
    tick(page, 1)
    page.locator("#stage-2 .stage-skip button").click()
    becomes(long, 1, 1, [(0, 1, 0)] + [(0, 0, 1)] * 101)


def test_a_progress_link_reports_nothing(page, path):
    ids = "-".join(str(pk) for pk in path.live.article_ids)
    page.goto(f"{PATH}#read={ids}")
    expect(page.get_by_text("You have finished this path")).to_be_visible()
    assert sent(page) == 0


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(navigator, 'globalPrivacyControl', {value: true})",
        "Storage.prototype.setItem = () => { throw new DOMException('Full') }",
        None,
    ],
    ids=["privacy control", "no storage", "counting off"],
)
def test_nothing_is_sent(page, path, script):
    if script:
        page.add_init_script(script)
    else:
        count_readers(False)
    page.goto(f"{PATH}flour/")
    page.get_by_role("link", name="Mark as read and continue").click()
    page.get_by_role("link", name="Read it on").click()
    assert sent(page) == 0
    assert not page.evaluate("Object.keys(localStorage).some((key) => key.includes('counted'))")


@pytest.mark.parametrize("width", [1280, 320])
def test_the_readers_tab_is_accessible(admin_page, path, width):
    store(path, [(4000, 3000, 200), 900, 50])
    admin_page.set_viewport_size({"width": width, "height": 900})
    admin_page.goto(reverse("admin:path_readers", args=[path.pk]))
    admin_page.get_by_role("link", name="after step 1").click()
    expect(admin_page.locator("#drop")).to_be_in_viewport()
    assert violations(admin_page) == []
    assert not scrolls_sideways(admin_page)
    admin_page.get_by_label("Language", exact=True).last.select_option("id")
    admin_page.get_by_role("button", name="Show", exact=True).click()
    expect(admin_page.get_by_text("No readers match")).to_be_visible()
