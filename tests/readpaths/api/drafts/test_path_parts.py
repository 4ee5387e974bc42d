import uuid

import pytest

from articles.models import Article
from tests.factories import make_member, make_path, outline
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

BREAD = f"{DRAFTS}paths/bread/"
STAGES, STEPS = f"{BREAD}stages/", f"{BREAD}steps/"


@pytest.fixture
def api():
    return TokenClient(make_member("Writer"), "write")


@pytest.fixture
def path():
    return make_path(stages=[["Flour", "Water"], ["Oven"]])


def ids(path):
    """Of the first stage, and of its first step."""
    stage = path.stages.first()
    return str(stage.uuid), str(stage.steps.first().uuid)


def test_a_writer_adds_changes_moves_and_removes_a_stage(api, path):
    made = api.post(STAGES, {"title": {"en": "Tools"}, "position": 0})
    url, stage = made["Location"], {"id": made.json()["id"], "title": {"en": "Tools"}, "steps": []}
    assert (made.status_code, api.get(url).json()) == (201, {**stage, "position": 0})
    changed = api.patch(url, {"title": {"id": "Alat"}})
    assert changed.json()["title"] == {"en": "Tools", "id": "Alat"}
    assert api.post(f"{url}move/", {"position": 1}).json()["position"] == 1
    assert outline(path) == [["flour", "water"], [], ["oven"]]
    first = f"{STAGES}{ids(path)[0]}/"
    assert api.get(first).json() == {**api.get(BREAD).json()["stages"][0], "position": 0}
    assert api.delete(first).status_code == 204
    assert (outline(path), Article.objects.count()) == ([[], ["oven"]], 3)


def test_a_writer_adds_changes_moves_and_removes_a_step(api, path):
    first, last = (str(stage.uuid) for stage in path.stages.all())
    salt = {"title": {"en": "Salt"}, "url": {"en": "https://example.org/salt/"}}
    made = api.post(STEPS, {"stage": first, "position": 1, "article": salt, "note": {"en": "Why"}})
    url = made["Location"]
    assert (made.status_code, made.json()) == (201, api.get(url).json())
    for article in ({"slug": "flour"}, {"url": salt["url"]}, {"title": {"en": "Oven"}}):
        api.post(STEPS, {"stage": last, "article": article})
    assert outline(path) == [["flour", "salt", "water"], ["oven", "flour", "salt", "oven-2"]]
    api.patch(url, {"note": {"id": "Mengapa"}, "article": {"slug": "water"}})
    assert api.post(f"{url}move/", {"stage": last, "position": 4}).json() == {
        "id": made.json()["id"],
        "note": {"en": "Why", "id": "Mengapa"},
        "article": {"slug": "water"},
        "optional": False,
        "stage": last,
        "position": 4,
    }
    assert api.get(f"{url}?expand=articles").json()["article"]["title"] == {"en": "Water"}
    assert [api.delete(url).status_code for _ in range(2)] == [204, 404]


def test_a_parts_etag_stands_for_its_path(api, path):
    stage, step = ids(path)
    old, move = api.get(BREAD)["ETag"], f"{STEPS}{step}/move/"
    new = api.post(move, {"stage": stage, "position": 1})["ETag"]
    assert api.post(move, {"stage": stage, "position": 0}, HTTP_IF_MATCH=old).status_code == 412
    assert api.patch(BREAD, {"stages": []}, HTTP_IF_MATCH=new).status_code == 200


def test_bad_input_is_pointed_at_and_changes_nothing(api, path):
    (stage, step), (other_stage, other_step) = ids(path), ids(make_path("Cake", [["Sugar"]]))
    before, move = path.snapshot(), f"{STEPS}{step}/move/"
    salt, script = {"title": {"en": "Salt"}}, {"url": {"en": "javascript:alert(1)"}}
    last = str(path.stages.last().uuid)
    for url, body, expected in [
        *(
            (move, {"stage": last, "position": p}, ["/position"])
            for p in (-1, 2, True, "0", 0.5, None)
        ),
        *(
            (move, {"stage": s, "position": 0}, ["/stage"])
            for s in (other_stage, step, 1, [], None)
        ),
        (move, {}, ["/stage", "/position"]),
        (move, None, [""]),
        (move, [], [""]),
        (f"{STAGES}{stage}/move/", {"position": 2}, ["/position"]),
        (f"{STAGES}{stage}/move/", {"position": 0, "a/b": 1}, ["/a~1b"]),
        (STAGES, {"position": False}, ["/position"]),
        (STAGES, {"title": "Tools"}, ["/title"]),
        (STEPS, {"stage": other_stage, "article": salt}, ["/stage"]),
        (STEPS, {"stage": stage, "article": salt, "position": 3}, ["/position"]),
        (STEPS, {"stage": stage, "article": script}, ["/article/url/en"]),
        (STEPS, {"stage": stage, "article": "flour"}, ["/article"]),
        (STEPS, {"stage": stage, "article": {"slug": "salt"}}, ["/article/slug"]),
    ]:
        assert pointers(api.post(url, body)) == expected, body
    assert pointers(api.patch(f"{STEPS}{step}/", {"article": None})) == ["/article"]
    for part in (f"{STEPS}{other_step}/", f"{STAGES}{uuid.uuid4()}/", f"{STEPS}%00/"):
        answers = [api.get(part), api.patch(part, {}), api.delete(part), api.post(f"{part}move/")]
        assert {answer.status_code for answer in answers} == {404}
    assert (path.snapshot(), Article.objects.count()) == (before, 4)
