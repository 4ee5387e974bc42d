"""Many steps at once, through the requests that the outline's script makes."""

import uuid

import pytest

from articles.actors import SYSTEM
from articles.languages import status
from articles.models import Article
from readpaths.actions import outline as edit
from readpaths.actions.paths import delete_path
from readpaths.history import changes
from tests.factories import fresh, make_path, outline
from tests.readpaths.admin.test_outline import url

pytestmark = pytest.mark.django_db


@pytest.fixture
def path():
    return make_path(stages=[["A", "B", "C"], ["D", "E"], ["F"]])


@pytest.fixture
def post(admin_client, path):
    return lambda address, **data: admin_client.post(url(path, address), data).json()


def steps(path, slugs):
    ids = {step.article.slug: str(step.uuid) for step in edit.steps_of(path)}
    return " ".join(ids[slug] for slug in slugs)


def stage(path, number):
    return path.stages.all()[number - 1].uuid


def shape(path):
    return " ".join(map("".join, outline(path)))


def states(path):
    return {(u.source, u.state) for u in status.units(fresh(path), ["id"]) if u.part}


def test_each_action_is_one_sentence_and_one_undo(post, path):
    other, one = make_path("Pizza", []), stage(path, 1)
    edit.update_stage(SYSTEM, path, stage(path, 2), {"summary": {"en": "Then"}})
    before, articles = path.snapshot(), Article.objects.filter(slug__in="ef").order_by("slug")
    ae, after_a = {"steps": steps(path, "ea")}, steps(path, "a")
    for address, data, expected, sentence in [
        (
            "steps/move/",
            ae | {"stage": stage(path, 3), "after": ""},
            "bc d aef",
            "Moved 2 steps to a new place in stage 3: “A”, “E”",
        ),
        ("steps/gather/", ae, "ae bc d f", "Made stage 1 of 2 steps: “A”, “E”"),
        ("steps/optional/", ae | {"optional": "true"}, "abc de f", "Made “A”, “E” optional"),
        ("steps/remove/", ae, "bc d f", "Removed 2 steps: “A”, “E”"),
        (
            "steps/copy/",
            ae | {"path": other.pk, "move": "true"},
            "bc d f",
            "Removed 2 steps: “A”, “E”",
        ),
        (f"stages/{one}/split/", {"step": steps(path, "b")}, "a bc de f", "Split stage 1 at “B”"),
        (f"stages/{one}/merge/", {}, "abcde f", "Merged stage 2 “Part 2” into stage 1"),
        (
            f"stages/{one}/steps/",
            {"article": [each.pk for each in articles], "after": after_a},
            "aefbc de f",
            "Added 2 steps to stage 1: “E”, “F”",
        ),
    ]:
        reply = post(address, **data)
        assert shape(path) == expected
        assert [str(each) for each in changes("path", before, path.snapshot())] == [sentence]
        for _twice in range(2):
            assert "error" not in post("undo/", undo=reply["undo"])
            assert (path.snapshot(), outline(other)) == (before, [])


def test_history_keeps_the_notes_of_steps_that_went_together(post, path):
    before = path.snapshot()
    post("steps/remove/", steps=steps(path, "ad"))
    [change] = changes("path", before, path.snapshot())
    assert change.texts[-1][:2] == ("D · note · Bahasa Indonesia", "Mengapa d")


def test_a_move_to_another_path_keeps_what_is_outdated_and_happens_once(post, path, admin_client):
    other = make_path("Pizza", [["G"], []])
    edit.update_step(SYSTEM, path, steps(path, "a"), {"note": {"en": "Newer"}})
    [target] = admin_client.get(url(path, "targets/"), {"q": "PIZ"}).json()["paths"]
    data = {"path": target["id"], "stage": target["stages"][0]["id"], "move": "true"}
    data |= {"steps": steps(path, "ab"), "id": uuid.uuid4()}
    first, again = post("steps/copy/", **data), post("steps/copy/", **data)
    assert first["done"] == again["done"] == "Moved 2 steps to “Pizza”."
    assert (shape(path), shape(other)) == ("c de f", "gab ")
    assert {("Newer", "outdated"), ("Why b", "current")} <= states(other)

    edit.update_step(SYSTEM, other, steps(other, "b"), {"note": {"en": "A colleague's"}})
    assert "not undone" in post("undo/", undo=first["undo"])["error"]
    assert (shape(path), shape(other)) == ("c de f", "gab ")
    delete_path(SYSTEM, other)
    post("undo/", undo=first["undo"])
    assert (shape(path), ("Newer", "outdated") in states(path)) == ("abc de f", True)


def test_a_merge_joins_summaries_and_names_the_title_that_it_drops(post, path):
    edit.update_stage(SYSTEM, path, stage(path, 1), {"summary": {"en": "One"}})
    seen = edit.fingerprint_of(path.stages.all()[1])
    edit.update_stage(SYSTEM, path, stage(path, 2), {"summary": {"en": "Two", "id": "Dua"}})
    merge = f"stages/{stage(path, 1)}/merge/"
    assert "not merged" in post(merge, seen=seen)["error"]
    seen = edit.fingerprint_of(path.stages.all()[1])
    assert "“Part 2”" in post(merge, seen=seen)["warning"]
    assert "not merged" in post(merge, seen=seen)["error"]
    assert path.stages.first().texts("summary") == {"en": "One\n\nTwo", "id": "Dua"}
    assert {("One\n\nTwo", "outdated"), ("Part 1", "current")} <= states(path)
    assert "last stage" in post(f"stages/{stage(path, 2)}/merge/")["error"]


def test_nothing_is_removed_if_a_colleague_has_written_in_one(post, path):
    seen = " ".join(map(edit.fingerprint_of, edit.steps_of(path)))
    edit.update_step(SYSTEM, path, steps(path, "b"), {"note": {"id": "Baru"}})
    assert "Baru" in post("steps/remove/", steps=steps(path, "ab"), seen=seen)["error"]
    assert shape(path) == "abc de f"


@pytest.mark.parametrize(
    ("moved", "to", "position", "outcome"),
    [
        ("f", 2, 1, "abcf de "),  # Elsewhere, so both changes count.
        ("b", 1, 0, None),  # Within what was gathered, out of it, and into it.
        ("b", 4, 0, None),
        ("f", 1, 2, None),
    ],
)
def test_undo_keeps_a_colleagues_move_or_is_refused(post, path, moved, to, position, outcome):
    reply = post("steps/gather/", steps=steps(path, "ab"))
    edit.move_step(SYSTEM, path, steps(path, moved), stage(path, to), position)
    theirs = shape(path)
    assert ("error" in post("undo/", undo=reply["undo"])) == (outcome is None)
    assert shape(path) == (outcome or theirs)
