import uuid

import pytest

from readpaths.actions.outline import steps_of
from tests.factories import make_member, make_path, outline
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

BREAD = f"{DRAFTS}paths/bread/"


@pytest.fixture
def api():
    return TokenClient(make_member("Writer"), "write")


@pytest.fixture
def path():
    return make_path(stages=[["A", "B", "C"], ["D", "E"]])


def steps(path, slugs):
    ids = {step.article.slug: str(step.uuid) for step in steps_of(path)}
    return [ids[slug] for slug in slugs]


def stages(path):
    return [str(stage.uuid) for stage in path.stages.all()]


def test_each_action_is_one_request_and_its_retry_repeats_nothing(api, path):
    other = make_path("Pizza", [])

    def twice(route, **body):
        first = api.post(BREAD + route, body)
        assert first.status_code == 200, first.json()
        assert api.post(BREAD + route, body).status_code in (200, 400)
        return first, " ".join(map("".join, outline(path)))

    def new():
        return str(uuid.uuid4())

    moved, now = twice("steps/move/", steps=steps(path, "ca"), stage=stages(path)[1], position=1)
    assert (now, moved.json()) == ("b dace", api.get(BREAD).json())
    assert moved["ETag"] == api.get(BREAD)["ETag"]
    assert twice("steps/gather/", steps=steps(path, "ae"), id=new())[1] == "b dc ae"
    split = f"stages/{stages(path)[1]}/split/"
    assert twice(split, step=steps(path, "c")[0], id=new())[1] == "b d c ae"
    merged, now = twice(f"stages/{stages(path)[0]}/merge/", next=stages(path)[1])
    assert (now, merged.json()["left_over"]["title"]["id"]) == ("bd c ae", "Bab 2")
    twice("steps/optional/", steps=steps(path, "bd"), optional=True)
    copied, now = twice("steps/copy/", steps=steps(path, "dc"), path="pizza", move=True, id=new())
    assert (now, outline(other)) == ("b  ae", [["d", "c"]])
    first = copied.json()["stages"][0]["steps"][0]
    assert (first["optional"], first["note"]["id"]) == (True, "Mengapa d")
    assert twice("steps/remove/", steps=steps(path, "ae"))[1] == "b  "
    added = twice("steps/add/", articles=["e", "a"], stage=stages(path)[0], position=0, id=new())
    assert added[1] == "eab  "


def test_bad_input_is_pointed_at_and_changes_nothing(api, path):
    before, (one, two), some = path.snapshot(), stages(path), steps(path, "ab")
    for route, body, pointer in [
        ("steps/move/", {"steps": some, "stage": one, "position": 2}, "/position"),
        ("steps/move/", {"steps": [*some, one], "stage": two, "position": 0}, "/steps"),
        ("steps/remove/", {"steps": []}, "/steps"),
        ("steps/remove/", {"steps": [some[0], 7]}, "/steps/1"),
        ("steps/gather/", {"steps": some, "id": some[0]}, "/id"),
        ("steps/optional/", {"steps": some, "optional": "yes"}, "/optional"),
        ("steps/copy/", {"steps": some, "path": "bread", "move": True}, "/path"),
        ("steps/add/", {"articles": ["a", "absent"], "stage": one}, "/articles/1"),
        ("steps/add/", {"articles": ["a"], "stage": one, "id": one}, "/id"),
        (f"stages/{one}/split/", {"step": some[0]}, "/step"),
        (f"stages/{two}/split/", {"step": some[1]}, "/step"),
    ]:
        assert (route, pointers(api.post(BREAD + route, body))) == (route, [pointer])
    assert api.post(f"{BREAD}stages/{two}/merge/", {"next": one}).status_code == 409
    assert path.snapshot() == before
