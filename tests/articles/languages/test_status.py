import pytest

from articles.actions.items import delete, update
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Missing
from articles.languages import status
from articles.models import Todo
from articles.publishing.revisions import revisions_of
from readpaths import live
from readpaths.actions import outline
from readpaths.actions.documents.apply import apply_document
from readpaths.actions.languages import follow_languages
from readpaths.actions.paths import duplicate_path
from readpaths.actions.publish import publish_path
from readpaths.actions.restore import restore
from readpaths.actions.translate import Translation, translate
from readpaths.exchange.export import path_document
from tests.factories import fresh, make_article, make_guide, make_path, make_translator

pytestmark = pytest.mark.django_db


def left(item, language="id"):
    """What is not current, which the item's to-do row must count too."""
    units = [unit for unit in status.units(fresh(item), [language]) if unit.state != "current"]
    todo = Todo.objects.filter(kind=item.kind(), item_id=item.pk, language=language)
    counts = tuple(sum(unit.state == state for unit in units) for state in ("missing", "outdated"))
    assert list(todo.values_list("missing", "outdated")) == ([counts] if units else [])
    return [(unit.source, unit.state) for unit in units]


@pytest.fixture
def path():
    return make_path({"en": "Bread", "id": "Roti"}, live=True)


def rewrite(path, text):
    step = outline.steps_of(path).get(article__slug="flour")
    return str(outline.update_step(SYSTEM, path, step.uuid, {"note": {"en": text}}).uuid)


def test_editing_one_note_flags_just_that_note_until_it_is_put_back(path):
    step_id = rewrite(path, "Sift it")
    outline.move_step(SYSTEM, path, step_id, path.stages.get().uuid, 1)
    assert left(path) == [("Sift it", "outdated")]
    assert list(status.former_sources(status.units(path, ["id"])).values()) == ["Why flour"]
    publish_path(SYSTEM, path)
    assert live.find_path("bread", "id").steps[1].note.value == "Mengapa flour"
    rewrite(path, "Why flour")
    assert left(path) == []


def test_a_new_wording_or_a_confirmation_makes_it_current(path):
    step_id = rewrite(path, "Sift it")
    translate(SYSTEM, path, "id", [Translation(step_id, "note", "Mengapa flour")])
    assert left(path) == []
    rewrite(path, "Weigh it")
    outline.update_step(SYSTEM, path, step_id, {"note": {"id": "Timbanglah"}})
    assert left(path) == []


@pytest.mark.parametrize("source", ["", "An earlier source"])
def test_text_that_is_unsure_or_made_from_another_source_is_outdated(path, source):
    translate(SYSTEM, path, "id", [Translation("", "title", "Roti tawar", source)])
    assert left(path) == [("Bread", "outdated")]


def test_a_restore_a_copy_and_a_document_all_keep_the_status(path):
    step_id = rewrite(path, "Sift it")
    outdated = revisions_of(path)[0].number
    apply_document(SYSTEM, path_document(fresh(path)) | {"topic": {"en": "Dough"}}, path)
    assert left(path) == [("Dough", "missing"), ("Sift it", "outdated")]
    translate(SYSTEM, path, "id", [Translation(step_id, "note", "Ayaklah")])
    restore(SYSTEM, path, outdated)
    assert left(path) == [("Sift it", "outdated")]
    assert left(duplicate_path(SYSTEM, path)) == [("Sift it", "outdated")]


def test_a_link_needs_no_translation_but_one_that_it_has_can_go_stale():
    article = make_article({"en": "Salt", "id": "Garam"})
    assert left(article) == []
    update(SYSTEM, article, {"body": {"en": "Text"}, "url": {"id": "https://example.org/id"}})
    update(SYSTEM, article, {"url": {"en": "https://example.org/moved"}})
    assert left(article) == [("https://example.org/moved", "outdated")]
    delete(SYSTEM, article)
    assert not Todo.objects.exists()


def test_a_change_of_source_language_outdates_nothing_by_itself():
    article = update(SYSTEM, make_article({"en": "Salt", "id": "Garam"}), {"source_language": "id"})
    assert left(article, "en") == left(article, "id") == []
    update(SYSTEM, article, {"title": {"id": "Garam laut"}})
    assert left(article, "en") == [("Garam laut", "outdated")]


def test_a_change_of_default_language_turns_a_guides_source_around(settings):
    guide = make_guide({"en": "Baking", "id": "Memanggang"})
    settings.LANGUAGE_CODE, settings.LANGUAGES = "id", settings.LANGUAGES[::-1]
    follow_languages()
    update(SYSTEM, guide, {"title": {"id": "Membuat roti"}})
    assert left(guide, "en") == [("Membuat roti", "outdated")]


def test_a_translator_writes_only_translations_in_their_languages(path):
    translator, title = Actor(make_translator("id")), [Translation("", "title", "Baru")]
    translate(translator, path, "id", title)
    assert fresh(path).texts("title") == {"en": "Bread", "id": "Baru"}
    with pytest.raises(Forbidden):
        translate(translator, make_article({"id": "Ragi"}), "en", title)
    with pytest.raises(Missing):
        translate(translator, make_article({"id": "Ragi"}), "id", title)
    with pytest.raises(Forbidden):
        update(translator, path, {"title": {"id": "Lain"}})
