import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.models import Article, Revision
from readpaths.actions.paths import duplicate_path
from readpaths.api.drafts.paths import examples
from readpaths.models import Guide, Path
from tests.factories import (
    fresh,
    make_article,
    make_author,
    make_category,
    make_guide,
    make_member,
    make_path,
    make_user,
    outline,
)
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

PATHS = f"{DRAFTS}paths/"
BREAD = f"{PATHS}bread/"


@pytest.fixture
def api():
    return TokenClient()


def put(api, document, url=BREAD):
    return api.put(url, document, HTTP_IF_MATCH=api.get(BREAD)["ETag"])


def test_a_writer_creates_a_path_with_all_that_it_names():
    api = TokenClient(make_member("Writer"), "write")
    made = api.post(PATHS, examples.NEW_PATH)
    assert (made.status_code, made["Location"]) == (201, f"http://testserver{BREAD}")
    read = api.get(BREAD)
    assert (made.json(), made["ETag"]) == (read.json(), read["ETag"])
    stage = read.json()["stages"][0]
    ids = {stage["id"]: examples.STAGE_ID, stage["steps"][0]["id"]: examples.STEP_ID}
    text = read.text
    for real, shown in ids.items():
        text = text.replace(real, shown)
    assert json.loads(text) == examples.PATH
    assert pointers(api.post(PATHS, examples.NEW_PATH)) == ["/slug"]
    assert api.patch(BREAD, examples.PATH_PATCH).status_code == 200
    assert api.post(f"{BREAD}duplicate/").status_code == 201
    assert api.delete(BREAD).status_code == 403


@pytest.mark.parametrize("query", ["", "?expand=articles"])
def test_putting_back_what_was_read_changes_nothing(api, query):
    author = make_author(bio={"en": "We bake."}, url="https://example.org/us")
    flour = make_article(
        body={"en": "    code\n\nText"}, category=make_category(), author=author, date="2026-01-02"
    )
    path = make_path(stages=[[flour, "Water", flour], []], author=author, live=True)
    revisions, read = Revision.objects.count(), api.get(BREAD + query)
    written = api.put(BREAD + query, read.json(), HTTP_IF_MATCH=read["ETag"])
    assert (written.json(), written["ETag"]) == (read.json(), read["ETag"])
    assert (Revision.objects.count(), fresh(path).updated_at) == (revisions, path.updated_at)
    assert read.json()["status"] == "live"
    article = read.json()["stages"][0]["steps"][0]["article"]
    assert article["status"] == "live" if query else article == {"slug": "flour"}
    assert api.get(BREAD + query, HTTP_IF_NONE_MATCH=read["ETag"]).status_code == 304


def test_adding_indonesian_leaves_english_and_the_ids(api):
    make_path(live=True)
    url = f"{BREAD}?expand=articles"
    document = api.get(url).json()
    article = document["stages"][0]["steps"][0]["article"]
    document["title"]["id"], article["title"]["id"] = "Roti", "Tepung"
    stored = put(api, document, url).json()
    document["status"] = article["status"] = "changed"
    assert stored == document


def test_a_patch_merges(api):
    make_path(summary={"en": "Short", "id": "Singkat"}, teaser={"en": "Try"})
    before = api.get(BREAD).json()
    patch = {"summary": {"id": None}, "teaser": None, "guide": {"title": {"id": "Memanggang"}}}
    after = api.patch(BREAD, json.dumps(patch), content_type="application/merge-patch+json").json()
    del before["teaser"], before["summary"]["id"]
    before["guide"]["title"]["id"] = "Memanggang"
    assert after == before
    make_guide("Cooking")
    moved = api.patch(BREAD, {"slug": "roti-é", "guide": {"slug": "cooking"}}).json()
    assert moved["guide"]["title"] == {"en": "Cooking"}
    assert "guide" not in api.patch(f"{PATHS}roti-é/", {"guide": None}).json()


def test_replacing_needs_the_current_etag_of_the_paths_own_rows(api):
    path = make_path()
    read = api.get(BREAD)
    seen = {"HTTP_IF_MATCH": read["ETag"]}
    assert api.put(BREAD, read.json()).status_code == 428
    assert api.patch(BREAD, {"stages": []}).status_code == 428
    update(SYSTEM, Article.objects.get(slug="flour"), {"title": {"en": "Rye"}})
    assert api.put(BREAD, {**read.json(), "topic": {"en": "Food"}}, **seen).status_code == 200
    for send in (api.put, api.patch, api.delete):
        assert send(BREAD, {"stages": []}, **seen).status_code == 412
    assert outline(path) == [["flour", "water"]]


@pytest.mark.django_db(transaction=True)
def test_of_two_puts_with_one_etag_exactly_one_wins():
    make_path()
    user, together = make_user("view_path", "change_path"), Barrier(2)
    clients = [TokenClient(user), TokenClient(user)]

    def send(api, title, read):
        together.wait()
        try:
            document = {**read.json(), "title": {"en": title}}
            return api.put(BREAD, document, HTTP_IF_MATCH=read["ETag"]).status_code
        finally:
            connection.close()

    for attempt in range(5):
        titles, read = [f"Rye {attempt}", f"Spelt {attempt}"], clients[0].get(BREAD)
        with ThreadPoolExecutor(2) as pool:
            statuses = list(pool.map(send, clients, titles, [read, read]))
        assert sorted(statuses) == [200, 412]
        assert Path.objects.get().title == titles[statuses.index(200)]


def test_a_bad_document_is_refused_whole_at_its_pointer(api):
    make_path()
    make_path("Cake", [["Sugar"]])
    before, revisions = api.get(BREAD).json(), Revision.objects.count()
    other = api.get(f"{PATHS}cake/").json()["stages"][0]
    new = {"article": {"title": {"en": "Salt"}}}

    def second(**step):
        return {"guide": {"title": {"en": "New"}}, "stages": [{"steps": [new, step]}]}

    step = "/stages/0/steps/1"
    for document, pointer in [
        ([], ""),
        ("text", ""),
        ({"title": "Bread"}, "/title"),
        ({"title": {"fr": "Pain"}}, "/title/fr"),
        ({"title": {"en": None}}, "/title/en"),
        ({"reviewed_on": 3}, "/reviewed_on"),
        ({"status": "gone"}, "/status"),
        ({"slug": "cake"}, "/slug"),
        ({"stages": {}}, "/stages"),
        ({"stages": [{"id": other["id"]}]}, "/stages/0/id"),
        (second(**other["steps"][0]), f"{step}/id"),
        (second(id=before["stages"][0]["id"], **new), f"{step}/id"),
        (second(), f"{step}/article"),
        (second(article={"slug": "nothing"}), f"{step}/article/slug"),
        (second(article={"url": {"en": "javascript:alert(1)"}}), f"{step}/article/url/en"),
        (second(article={"slug": "flour", "title": {"en": "Rye"}}), f"{step}/article/title/en"),
    ]:
        assert pointers(put(api, document)) == [pointer], document
    for body in ("", "null"):
        for method, url in (("POST", PATHS), ("PATCH", BREAD)):
            assert pointers(api.generic(method, url, body, "application/json")) == [""]
    assert pointers(api.patch(f"{BREAD}?expand=all", {"topic": {"en": "Food"}})) == ["/expand"]
    assert pointers(api.post(f"{PATHS}?expand=all", {"title": {"en": "Pie"}})) == ["/expand"]
    assert (api.get(BREAD).json(), Revision.objects.count()) == (before, revisions)
    assert (Article.objects.count(), Guide.objects.count()) == (3, 1)


def test_a_client_may_choose_the_id_of_a_new_step_and_can_go_back(api):
    path = make_path()
    before = path.snapshot()
    step = {"id": str(uuid.uuid4()), "article": {"title": {"en": "Salt"}}}
    stored = put(api, {"stages": [{"steps": [step]}]}).json()
    assert stored["stages"][0]["steps"][0]["id"] == step["id"]
    between = path.snapshot()
    put(api, {"stages": []})
    history = [revision.content for revision in Revision.objects.filter(kind="path")]
    assert before in history
    assert between in history


def test_a_copy_has_its_own_ids_and_deleting_takes_only_articles_of_its_own(api):
    make_path()
    made = api.post(f"{BREAD}duplicate/")
    assert made["Location"].endswith("/bread-copy/")
    assert made.json()["stages"][0]["id"] != api.get(BREAD).json()["stages"][0]["id"]
    assert pointers(api.delete(f"{BREAD}?with_articles=maybe")) == ["/with_articles"]
    assert api.delete(f"{BREAD}?with_articles=true").status_code == 204
    assert (api.get(BREAD).status_code, Article.objects.count()) == (404, 2)
    api.delete(f"{made['Location']}?with_articles=true")
    assert not Article.objects.exists()
    make_path(live=True)
    assert api.delete(BREAD).status_code == 409


def test_the_list_is_light_filtered_and_paged(api):
    make_path({"en": "Bread", "id": "Roti"}, live=True)
    api.get(PATHS)
    with CaptureQueriesContext(connection) as one:
        entry = api.get(PATHS).json()["results"][0]
    queries = len(one)
    assert entry.keys() == examples.ENTRY.keys()
    make_path("Cake", [], guide=None)
    make_path("Soup", [["Leek"]], guide=make_guide("Cooking"))
    with CaptureQueriesContext(connection) as three:
        api.get(PATHS)
    assert len(three) == queries
    for query, expected in {
        "status=draft": {"cake": 0, "soup": 1},
        "guide=cooking": {"soup": 1},
        "article=flour": {"bread": 2},
        "search=ROT": {"bread": 2},
        "ordering=-updated_at&page_size=1&page=2": {"cake": 0},
    }.items():
        results = api.get(f"{PATHS}?{query}").json()["results"]
        assert {each["slug"]: each["step_count"] for each in results} == expected
    assert pointers(api.get(f"{PATHS}?status=old&search=%00")) == ["/search", "/status"]


def test_seeing_articles_whole_takes_permission_to_view_them():
    make_path()
    api = TokenClient(make_user("view_path"))
    assert api.get(BREAD).status_code == 200
    assert api.get(f"{BREAD}?expand=articles").status_code == 403


def test_the_first_revision_of_a_new_path_or_a_copy_holds_its_steps(api):
    steps = [{"article": {"slug": make_article().slug}}]
    api.post(PATHS, {"title": {"en": "Bread"}, "stages": [{"steps": steps}]})
    for path in (Path.objects.get(), duplicate_path(SYSTEM, Path.objects.get())):
        first = Revision.objects.get(kind="path", item_id=path.pk)
        assert (first.number, first.reason, first.content) == (1, "created", path.snapshot())
        assert outline(path) == [["flour"]]
