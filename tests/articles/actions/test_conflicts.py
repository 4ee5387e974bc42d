import pytest

from articles.actions.conflicts import fingerprint
from articles.actions.items import update
from articles.actors import Actor
from articles.errors import Conflict
from articles.languages import site_languages
from readpaths.actions.outline import steps_of, update_step
from tests.factories import fresh, make_article, make_member, make_path

pytestmark = pytest.mark.django_db


@pytest.fixture
def editors():
    return [Actor(make_member("Writer", username=name)) for name in ("first", "second", "third")]


def fingerprints(row):
    """What a screen that showed all of `row` sends back as seen."""
    seen = {f"/{name}": row.serializable_value(name) for name in row.plain_fields}
    for name in row.translated_fields:
        seen |= {f"/{name}/{code}": row.texts(name).get(code) for code in site_languages()}
    return {pointer: fingerprint(value) for pointer, value in seen.items()}


def test_changes_to_different_fields_and_languages_both_survive(editors):
    article = make_article("Salt")
    seen = fingerprints(article)
    update(editors[0], article, {"title": {"en": "Sea salt"}}, seen=seen)
    update(editors[1], article, {"title": {"id": "Garam"}, "minutes": 4}, seen=seen)
    assert fresh(article).texts("title") == {"en": "Sea salt", "id": "Garam"}


def test_a_change_to_the_same_field_names_who_got_there_first(editors):
    path = make_path()
    step, other = steps_of(path)
    seen = fingerprints(step)
    update_step(editors[0], path, step.uuid, {"note": {"en": "Theirs"}}, seen)
    update_step(editors[1], path, other.uuid, {"note": {"en": "Elsewhere"}})
    with pytest.raises(Conflict, match=r"^first changed this") as refusal:
        update_step(editors[2], path, step.uuid, {"note": {"en": "Mine"}}, seen)
    (clash,) = refusal.value.clashes
    assert (clash.theirs, clash.yours, fresh(step).texts("note")["en"]) == (
        "Theirs",
        "Mine",
        "Theirs",
    )

    update_step(editors[2], path, step.uuid, {"note": {"en": "Mine"}}, {clash.pointer: clash.seen})
    assert fresh(step).texts("note")["en"] == "Mine"


def test_making_the_same_change_is_no_conflict(editors):
    article = make_article()
    seen = fingerprints(article)
    for editor in editors:
        assert update(editor, article, {"minutes": 4}, seen=seen).minutes == 4
