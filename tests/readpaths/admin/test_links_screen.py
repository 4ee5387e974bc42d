import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from articles.actors import SYSTEM
from readpaths.actions.outline import steps_of, update_step
from tests.editing import admin_url, client_with, soup
from tests.factories import make_article, make_path
from tests.links import found

pytestmark = pytest.mark.django_db

LINKS = "/admin/links/"
OLD, NEW = "https://old.example/a", "https://new.example/b"


def words(page, selector):
    return [" ".join(each.text.split()) for each in page.select(selector)]


def press(client, url, label):
    page = soup(client.get(url))
    button = next(each for each in page.select("button[formaction]") if each.text == label)
    data = {each["name"]: each["value"] for each in page.select(f"#{button['form']} input")}
    data[button.get("name", "unnamed")] = button.get("value", "")
    response = client.post(button["formaction"], data, follow=True)
    assert response.redirect_chain == [(url, 302)]
    return soup(response)


def path_with_a_gone_link(url):
    path = make_path(stages=[["Salt", make_article(url={"en": found(url).url})]])
    update_step(SYSTEM, path, steps_of(path).last().uuid, {"note": {"id": f"<{url}>"}})
    return path


def test_a_moved_link_is_adopted_and_then_waits_to_be_published(admin_client):
    make_article(url={"en": OLD}, live=True)
    found(OLD, "moved", moved_to=NEW)
    page = press(admin_client, LINKS, "Use new address")
    assert words(page, ".places .badge") == ["Mended in the draft, not yet published"]
    assert words(page, ".link-findings button") == ["Dismiss"]


def test_a_finding_is_dismissed_beside_its_article_and_brought_back(admin_client):
    article = make_article(url={"en": found(OLD).url})
    assert not press(admin_client, admin_url(article), "Dismiss").select(".link-findings")
    page = soup(admin_client.get(LINKS))
    assert words(page, ".tabs a") == ["Gone 0", "Moved 0", "Unknown 0", "Dismissed 1"]
    assert "All is well" in page.text
    page = press(admin_client, f"{LINKS}?status=dismissed", "Undo dismissal")
    assert words(page, ".tabs a")[0] == "Gone 1"


def test_it_narrows_to_a_path_and_shows_only_what_the_editor_may_see(admin_client):
    path, _other = path_with_a_gone_link(OLD), path_with_a_gone_link(NEW)
    page = soup(admin_client.get(LINKS, {"path": path.pk}))
    assert words(page, ".address") == [OLD]
    assert "Bread Step 2 · Bahasa Indonesia Draft only" in words(page, ".places li")
    assert "Bread" not in soup(client_with("change_article").get(LINKS)).text
    assert {admin_client.get(LINKS, {"path": bad}).status_code for bad in ("x", 10**30)} == {404}


def test_check_now_shows_that_it_waits_and_never_leads_off_the_site(admin_client):
    make_article()
    assert "No link has been checked yet" in soup(admin_client.get(LINKS)).text
    response = admin_client.post(f"{LINKS}check/", {"next": "//elsewhere.example/"})
    assert response.url == LINKS
    assert soup(admin_client.get(LINKS)).select("job-progress")


def test_more_findings_take_no_more_queries(admin_client):
    counts = []
    for number in range(3):
        path_with_a_gone_link(f"{OLD}/{number}")
        with CaptureQueriesContext(connection) as queries:
            assert len(soup(admin_client.get(LINKS)).select(".address")) == number + 1
        counts.append(len(queries))
    assert counts[1] == counts[2]
