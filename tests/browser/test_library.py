import pytest
from playwright.sync_api import expect

from articles.actors import SYSTEM
from readpaths.actions.outline import add_stage
from tests.browser.accessibility import scrolls_sideways, violations
from tests.browser.outlines import drag_by_finger, row, stage, visit, wait_until_saved
from tests.factories import make_article, make_path, make_tag, outline

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def path(transactional_db):
    return make_path(stages=[["Flour", "Water"], ["Salt"]])


def make_loaves(count):
    for number in range(count):
        make_article(f"Loaf {number}", body={"en": "It is kneaded twice."})


def search(page, words, count):
    """Gives the results, and the slugs that their titles make."""
    page.get_by_role("searchbox").fill(words)
    expect(page.locator("article-library [role=status]")).to_have_text("Best matches")
    results = page.locator("[data-result]")
    expect(results).to_have_count(count)
    titles = results.locator(".result-title").all_inner_texts()
    return results, [title.lower().replace(" ", "-") for title in titles]


def saved(page, path):
    wait_until_saved(page)
    return outline(path)


def test_ten_results_are_added_by_mouse_by_keyboard_and_by_touch(open_page, admin_client, path):
    make_loaves(12)
    page, before = visit(open_page(admin_client), path), outline(path)
    results, slugs = search(page, "kneading", 12)
    after = [before[0], before[1] + slugs[:10]]

    results.nth(0).get_by_role("checkbox").click()
    results.nth(9).locator(".result-title").click(modifiers=["Shift"])
    assert violations(page) == []
    page.get_by_role("button", name="Add 10 to").dblclick()
    assert saved(page, path) == after
    expect(results).to_have_count(12)
    expect(results.get_by_text("Already in this path").locator("visible=true")).to_have_count(10)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".is-present")).to_have_count(0)
    assert saved(page, path) == before

    page.keyboard.press("/")
    page.keyboard.type("knead")
    page.keyboard.press("ArrowDown")
    expect(results.first.get_by_role("checkbox")).to_be_focused()
    for key in ["Shift+ArrowDown"] * 9 + ["Enter"]:
        page.keyboard.press(key)
    assert saved(page, path) == after
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".is-present")).to_have_count(0)

    phone = visit(open_page(admin_client, **PHONE), path)
    phone.get_by_role("tab", name="Library").tap()
    results, slugs = search(phone, "kneading", 12)
    phone.get_by_label("Select all that are not in this path").tap()
    for index in (10, 11):
        results.nth(index).locator(".result-title").tap()
    assert (violations(phone), scrolls_sideways(phone)) == ([], False)
    phone.get_by_role("button", name="Add 10 to").tap()
    assert saved(phone, path) == after


def test_a_finger_shows_more_drags_a_result_and_uses_a_typed_link(open_page, admin_client, path):
    make_loaves(31)
    make_article("Ovens", url={"en": "https://example.org/ovens"})
    tall = PHONE | {"viewport": {"width": 360, "height": 2400}}
    phone = visit(open_page(admin_client, **tall), path)
    phone.get_by_role("tab", name="Library").tap()
    results, slugs = search(phone, "loaf", 30)
    phone.get_by_role("button", name="Show more").tap()
    expect(results).to_have_count(31)
    results.first.scroll_into_view_if_needed()
    drag_by_finger(results.first.locator(".handle"), row(phone, path, "water"))
    expect(phone.locator("[data-step]")).to_have_count(4)
    phone.get_by_role("searchbox").fill("https://example.org/ovens")
    phone.get_by_label("Add to", exact=True).select_option(index=1)
    phone.get_by_role("button", name="Use this link").tap()
    expect(phone.locator("[data-step]")).to_have_count(5)
    assert saved(phone, path) == [["flour", slugs[0], "water"], ["salt", "ovens"]]


def test_results_are_dragged_to_a_place_and_outlast_a_dropped_connection(admin_page, path):
    make_loaves(4)
    page = visit(admin_page, path)
    results, slugs = search(page, "loaf", 4)
    for index in (0, 1):
        results.nth(index).get_by_role("checkbox").check()
    water = row(page, path, "water")
    results.nth(1).locator(".result-title").drag_to(water, target_position={"x": 200, "y": 3})
    assert saved(page, path) == [["flour", *slugs[:2], "water"], ["salt"]]
    expect(results.locator(":checked")).to_have_count(0)

    page.context.set_offline(True)
    results.nth(2).get_by_role("checkbox").check()
    page.get_by_role("searchbox").fill("flour")
    expect(page.locator("article-library")).to_contain_text("The search failed.")
    page.get_by_role("combobox", name="Add to").select_option(label="A new stage")
    page.get_by_role("button", name="Add 1 to").click()
    expect(page.locator("[data-interruption]")).to_be_visible()
    results.nth(3).get_by_role("checkbox").check()
    page.context.set_offline(False)
    expect(page.locator("[data-step]")).to_have_count(6)
    assert saved(page, path)[1:] == [["salt"], [slugs[2]]]
    # What was ticked stays, above the results of the next search.
    expect(results.locator(".result-title")).to_have_text([f"Loaf {slugs[3][-1]}", "Flour"])


def test_it_suggests_for_the_chosen_stage_filters_and_takes_links(admin_page, transactional_db):
    tag = make_tag("Rye")
    rye, _sour = (make_article(title, tags=[tag]) for title in ("Dark loaves", "Starters"))
    oven = make_article("Ovens", url={"en": "https://example.org/ovens"})
    make_path("Kitchen", [[oven]])
    path = make_path(stages=[[rye], []])
    page = visit(admin_page, path)
    # A served page names its scripts by their hashes, so one that is imported too would run twice.
    scripts = page.eval_on_selector_all("script[src]", "all => all.map((each) => each.src)")
    loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    code = "".join(page.request.get(url).text() for url in loaded if url.endswith(".js"))
    assert [url for url in scripts if f'/{url.rsplit("/", 1)[1]}";' in code] == []
    caption, titles = page.locator("article-library [role=status]"), page.locator(".result-title")
    expect(caption).to_have_text("Suggested for this path")
    stage(page, 1).locator("[data-name]").first.click()
    expect(caption).to_have_text("Suggested for stage 1")
    expect(titles).to_have_text(["Starters"])
    expect(page.locator(".result-reason")).to_contain_text("Rye")

    page.get_by_role("combobox", name="Tag").select_option(label="Rye")
    expect(titles).to_have_text(["Starters", "Dark loaves"])
    page.get_by_label("In no path", exact=True).check()
    expect(titles).to_have_text(["Starters"])

    add_stage(SYSTEM, path, {"title": {"en": "A colleague's"}})
    page.get_by_role("searchbox").evaluate(
        """(input, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        "https://example.org/ovens",
    )
    expect(page.locator("#library-stage")).to_contain_text("Stage 3: A colleague's")
    assert saved(page, path) == [["dark-loaves", "ovens"], [], []]
