import pytest

from articles.actions.items import delete, update
from articles.actors import SYSTEM
from articles.publishing.revisions import revisions_of
from readpaths.actions.outline import remove_step, steps_of, update_step
from readpaths.actions.publish import publish, unpublish
from readpaths.models import Article
from tests.factories import make_article, make_author, make_category, make_path, make_user
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient

pytestmark = pytest.mark.django_db


@pytest.fixture
def program():
    return TokenClient(make_user(is_superuser=True))


def published(item):
    """The address of the revision that this makes."""
    publish(SYSTEM, item)
    return f"{DRAFTS}{item.kind()}s/{item.slug}/revisions/{revisions_of(item)[0].number}/document/"


def test_a_revision_is_the_document_that_the_draft_then_was_and_can_be_put_back(program):
    labels = {"category": make_category(), "tags": ["Yeast"], "date": "2024-03-01"}
    flour = make_article(body={"en": "Sift.", "id": "Ayak."}, **labels)
    path = make_path(stages=[[flour], ["Water"]], author=make_author())
    update_step(SYSTEM, path, steps_of(path)[1].uuid, {"optional": True})
    for item in (flour, path):
        route, draft = published(item), f"{DRAFTS}{item.kind()}s/{item.slug}/"
        then = program.get(draft).json()
        update(SYSTEM, item, {"title": {"en": "Later", "id": "Nanti"}})
        assert program.get(route).json() == {
            "document": then | {"status": "changed"},
            "warnings": [],
        }
        document = program.get(route).json()["document"]
        stored = program.put(draft, document, format="json", headers={"If-Match": "*"})
        assert stored.json()["title"]["en"] == then["title"]["en"]


def test_what_has_been_deleted_since_is_named(program):
    author = make_author()
    path = make_path(author=author)
    route, water = published(path), Article.objects.get(slug="water")
    remove_step(SYSTEM, path, steps_of(path).last().uuid)
    publish(SYSTEM, update(SYSTEM, path, {"author": None}))
    unpublish(SYSTEM, water)
    for item in (water, author):
        delete(SYSTEM, item)
    answer = program.get(route).json()
    assert [s["article"] for s in answer["document"]["stages"][0]["steps"]] == [{"slug": "flour"}]
    assert "author" not in answer["document"]
    assert ["The Editors" in answer["warnings"][0], "Water" in answer["warnings"][1]] == [True] * 2
    assert program.get(f"{DRAFTS}paths/bread/revisions/99/document/").status_code == 404
