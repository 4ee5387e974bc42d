import pytest

from articles.actions.items import delete
from articles.actors import SYSTEM
from articles.models import Article
from readpaths.actions.outline import steps_of, update_step
from readpaths.actions.publish import publish_path
from readpaths.upkeep.review import review_of
from tests.factories import fresh, make_article, make_path, outline
from tests.readpaths.admin.test_outline import url
from tests.readpaths.upkeep.test_review import republish

pytestmark = pytest.mark.django_db


@pytest.fixture
def path():
    return make_path(stages=[["Flour", "Water"]])


def replace(client, path, **data):
    return client.post(url(path, f"steps/{steps_of(path).first().uuid}/article/"), data)


def undo(client, path, reply):
    return client.post(url(path, "undo/"), {"undo": reply.json()["undo"]})


def test_the_step_keeps_all_but_its_article_and_undo_keeps_a_newer_note(admin_client, path):
    before, rye = steps_of(path).first().snapshot(), make_article("Rye")
    step_id = steps_of(path).first().uuid
    reply = replace(admin_client, path, article=rye.pk)
    assert steps_of(path).get(uuid=step_id).snapshot() == before | {"article": rye.pk}
    update_step(SYSTEM, path, step_id, {"note": {"en": "Newer"}})
    undo(admin_client, path, reply)
    assert outline(path) == [["flour", "water"]]
    assert steps_of(path).first().texts("note") == {"en": "Newer", "id": "Mengapa flour"}


def test_one_pasted_link_or_a_new_title_can_replace_it(admin_client, path, website):
    def paste(text):
        links = admin_client.post(url(path, "links/"), {"text": text}).json()["links"]
        return replace(admin_client, path, links=links).json()

    rye, gone = website.page("/rye", "<title>Rye</title>"), website.page("/x", status=404)
    assert "only one link" in paste(f"{rye} {gone}")["error"]
    assert Article.objects.count() == 2
    assert "error 404" in paste(gone)["warning"]
    assert paste(rye)["warning"] == ""
    assert paste(rye)["warning"] == "This step has that article already."
    assert str(steps_of(path).first().article) == "Rye"
    replace(admin_client, path, title="Spelt")
    assert outline(path) == [["spelt", "water"]]


def test_undo_spares_a_later_replacement_and_a_step_whose_article_is_deleted(admin_client, path):
    flour = steps_of(path).first().article
    first = replace(admin_client, path, title="Rye")
    second = replace(admin_client, path, title="Oats")
    assert "Someone else" in undo(admin_client, path, first).json()["error"]
    undo(admin_client, path, second)
    delete(SYSTEM, flour)
    assert "has been deleted" in undo(admin_client, path, first).json()["error"]
    assert outline(path) == [["rye", "water"]]


def test_a_replacement_brings_no_changes_from_before_it_joined(admin_client, path):
    publish_path(SYSTEM, path)
    rye = make_article("Rye", live=True)
    republish(rye)
    replace(admin_client, path, article=rye.pk)
    assert not review_of(publish_path(SYSTEM, fresh(path))).is_due
