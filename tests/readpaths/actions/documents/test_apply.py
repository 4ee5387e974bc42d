import copy

import pytest

from articles.actions.items import update
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Invalid
from articles.models import Article, Reason, Status
from articles.publishing.revisions import revisions_of
from readpaths.actions.documents.apply import apply_document
from readpaths.exchange.export import path_document
from readpaths.exchange.paths import import_document
from tests.factories import fresh, make_article, make_path, make_user, outline
from tests.readpaths.exchange.files import bring, state, steps

pytestmark = pytest.mark.django_db


def holding(*articles):
    stage = {"steps": [{"article": article} for article in articles]}
    guide = {"title": {"en": "Food"}}
    return {"title": {"en": "Soup"}, "guide": guide, "stages": [stage]}


def test_what_is_absent_is_left_alone_and_null_clears():
    both = {"en": "a", "id": "b"}
    path = make_path(topic=both, teaser=both, intro=both)
    path = apply_document(SYSTEM, {"topic": {"id": None}, "teaser": None, "guide": None}, path).path
    assert [path.texts(name) for name in ("topic", "teaser", "intro")] == [{"en": "a"}, {}, both]
    assert (path.guide, outline(path)) == (None, [["flour", "water"]])


def test_one_revision_holds_all_that_a_document_changed():
    path = make_path()
    before, document = revisions_of(path).first(), path_document(path)
    document["stages"][0]["steps"].reverse()
    apply_document(SYSTEM, {**document, "title": {"id": "Roti"}}, path)
    newest, earlier = revisions_of(path)[:2]
    assert (newest.reason, newest.content) == (Reason.IMPORTED, fresh(path).snapshot())
    assert earlier.content == before.content


def test_without_ids_repeats_pair_in_order_and_stages_by_their_steps():
    flour = make_article()
    path = make_path(stages=[[flour, flour], ["Water"]])
    old = path_document(path)["stages"]
    step = {"article": {"slug": "flour"}}
    stages = [{"steps": [{"article": {"slug": "water"}}]}, {"steps": [step, step]}]
    apply_document(SYSTEM, {"stages": stages}, path)
    assert path_document(path)["stages"] == old[::-1]


def test_an_id_alone_keeps_a_stage_or_a_step():
    path = make_path(stages=[["Flour", "Water"], ["Salt"]])
    first, second = path_document(path)["stages"]
    moved = [{"id": first["steps"][0]["id"]}]
    applied = apply_document(
        SYSTEM, {"stages": [{"id": second["id"], "steps": moved}, {"id": first["id"]}]}, path
    )
    assert outline(path) == [["flour"], ["water"]]
    assert applied.warnings == ["Removed the step “Salt”."]


def test_a_shared_item_is_filled_but_changed_only_on_request():
    article = make_article()
    document = holding({"slug": "flour", "title": {"en": "Rye", "id": "Tepung"}})
    with pytest.raises(Invalid) as refusal:
        apply_document(SYSTEM, document)
    assert refusal.value.problems[0].pointer == "/stages/0/steps/0/article/title/en"
    assert "keeps its title (en)" in bring(document).warnings[0]
    assert fresh(article).texts("title") == {"en": "Flour", "id": "Tepung"}
    bring(document, update_articles=True)
    assert fresh(article).texts("title")["en"] == "Rye"


def test_articles_with_only_a_title_are_not_made_twice():
    document = holding(*({"title": {"en": "Stock"}, "body": {"en": body}} for body in "ab"))
    untouched = copy.deepcopy(document)
    import_document(SYSTEM, document, publish=True)
    before = state()
    import_document(SYSTEM, document, publish=True)
    assert (state(), before[1], document) == (before, 2, untouched)


def test_publishing_skips_placeholders_and_the_edits_of_others_in_one_warning():
    editor = Actor(make_user("change_article"))
    edited = update(editor, make_article("Leek", live=True), {"title": {"en": "Half done"}})
    settled = update(editor, make_article("Salt"), {"minutes": 3})
    publish_articles(SYSTEM, [settled])
    salt = {"slug": "salt", "summary": {"en": "Filled in"}}
    document = holding({"slug": "leek"}, salt, {"title": {"en": "To write"}})
    bring(document)
    (warning,) = bring(document, publish=True).warnings
    assert "“Half done”" in warning
    assert "“To write”" in warning
    assert (fresh(edited).status, fresh(settled).status) == (Status.CHANGED, Status.LIVE)


def test_a_document_needs_the_permission_for_all_that_it_creates():
    actor = Actor(make_user("add_path", "change_path", "add_guide"))
    with pytest.raises(Forbidden):
        apply_document(actor, holding({"title": {"en": "Stock"}}))
    assert state()[:3] == ([], 0, 0)


def test_a_link_base_resolves_the_relative_urls_of_a_document():
    bring(holding({"url": {"en": "stock.html"}}), link_base="https://example.org/soup/")
    assert Article.objects.get().texts("url") == {"en": "https://example.org/soup/stock.html"}


ARTICLE = "/stages/0/steps/0/article"


@pytest.mark.parametrize(
    ("document", "pointer"),
    [
        ({"format": "readpaths/2"}, "/format"),
        ({"colour/x": 1}, "/colour~1x"),
        ({"\ud800": 1}, "/\\ud800"),
        ({"title": "Soup"}, "/title"),
        ({"title": {"fr": "Soupe"}}, "/title/fr"),
        ({"title": {"en": "a\0"}}, "/title/en"),
        ({"title": {"en": ["a"]}}, "/title/en"),
        ({"reviewed_on": 7}, "/reviewed_on"),
        ({"source_language": "fr"}, "/source_language"),
        ({"guide": "food"}, "/guide"),
        ({"guide": {"slug": "nope"}}, "/guide/slug"),
        ({"stages": {}}, "/stages"),
        ({"stages": [{}] * 301}, "/stages"),
        ({"stages": [{"id": 1}]}, "/stages/0/id"),
        ({"stages": [{"id": "1" * 32}] * 2}, "/stages/1/id"),
        ({"stages": [{"steps": [{}]}]}, ARTICLE),
        (holding({"slug": "nope"}), f"{ARTICLE}/slug"),
        (holding({"url": {"en": "javascript:alert(1)"}}), f"{ARTICLE}/url/en"),
        *(
            (holding({"minutes": m}), f"{ARTICLE}/minutes")
            for m in (True, 2.5, 10**30, float("inf"))
        ),
    ],
    ids=range(22),
)
def test_a_problem_points_into_the_document(document, pointer):
    with pytest.raises(Invalid) as refusal:
        apply_document(SYSTEM, {"title": {"en": "Soup"}, **document})
    assert [problem.pointer for problem in refusal.value.problems] == [pointer]


def test_steps_keep_the_ids_that_a_new_document_gives_them():
    document = holding({"title": {"en": "Stock"}})
    steps(document)[0]["id"] = key = "5f0c1d52-7a55-4e0b-9c59-0d6f1b7c2a11"
    assert steps(path_document(apply_document(SYSTEM, document).path))[0]["id"] == key
