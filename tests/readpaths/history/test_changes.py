import pytest

from articles.actions.items import delete, update
from articles.actors import SYSTEM
from readpaths.actions import outline
from readpaths.history import changes, unpublished_changes
from tests.factories import fresh, make_article, make_author, make_guide, make_path

pytestmark = pytest.mark.django_db


@pytest.fixture
def path():
    return make_path(stages=[["A", "B", "C", "D"], ["E"]], live=True)


def ids(path):
    return {str(step.article): step.uuid for step in outline.steps_of(path)}


def sentences(item):
    return [change.sentence for change in unpublished_changes(fresh(item))]


def test_nothing_is_unpublished_in_a_draft_or_an_unchanged_path(path):
    assert sentences(path) == sentences(make_path("Other")) == []


def test_one_move_is_one_sentence_however_many_steps_it_shifts(path):
    outline.move_step(SYSTEM, path, ids(path)["A"], path.stages.first().uuid, 3)
    assert sentences(path) == ["Moved “A” from step 1 to step 4"]


def test_a_move_between_stages_names_both(path):
    outline.move_step(SYSTEM, path, ids(path)["B"], path.stages.last().uuid, 0)
    assert sentences(path) == ["Moved “B” from stage 1 to stage 2"]


def test_a_move_between_stages_that_swapped_numbers_still_makes_sense(path):
    second = path.stages.last().uuid
    outline.move_step(SYSTEM, path, ids(path)["B"], second, 0)
    outline.move_stage(SYSTEM, path, second, 0)
    assert "Moved “B” to another stage, which is now stage 1" in sentences(path)


def test_a_stage_takes_its_steps_along(path):
    stage = outline.add_stage(SYSTEM, path, {})
    before = path.snapshot()
    outline.move_stage(SYSTEM, path, path.stages.first().uuid, 2)
    outline.update_stage(SYSTEM, path, stage.uuid, {"title": {"en": "Last"}})
    assert [str(change) for change in changes("path", before, path.snapshot())] == [
        "Edited the title of stage 2 in English",
        "Moved stage 1 “Part 1” to position 3",
    ]


def test_added_and_removed_parts_are_named(path):
    outline.remove_stage(SYSTEM, path, path.stages.last().uuid)
    stage = outline.add_stage(SYSTEM, path, {})
    outline.add_step(SYSTEM, path, stage.uuid, {"article": make_article("F")})
    assert sentences(path) == [
        "Removed stage 2 “Part 2”",
        "Added stage 2",
        "Removed “E” from stage 2",
        "Added “F” to stage 2",
    ]


def test_an_edited_note_has_its_language_and_both_texts(path):
    outline.update_step(SYSTEM, path, ids(path)["A"], {"note": {"id": "Karena"}})
    [change] = unpublished_changes(fresh(path))
    assert change.sentence == "Edited the note on “A” in Bahasa Indonesia"
    assert (change.before, change.after, change.language) == ("Mengapa a", "Karena", "id")


def test_plain_fields_show_names_and_not_ids(path):
    update(SYSTEM, path, {"slug": "loaf", "guide": make_guide("Ovens"), "author": make_author()})
    assert sentences(path) == [
        "Changed slug from “bread” to “loaf”",
        "Changed guide from “Baking” to “Ovens”",
        "Set author to “The Editors”",
    ]


def test_a_deleted_article_keeps_its_name():
    article = make_article("Salt")
    path = make_path(stages=[[article]])
    before = path.snapshot()
    outline.remove_step(SYSTEM, path, ids(path)["Salt"])
    delete(SYSTEM, article)
    assert str(changes("path", before, path.snapshot())[0]) == "Removed “Salt” from stage 1"


def test_all_articles_are_named_in_one_query(path, django_assert_num_queries):
    content = path.snapshot()
    with django_assert_num_queries(1):
        assert len(changes("path", {**content, "stages": []}, content)) == 4
