import pytest

from articles.actions.items import delete, update
from articles.actors import SYSTEM
from articles.languages import status
from articles.languages.memory import remembered
from articles.languages.paragraphs import paragraphs_of
from articles.models import Article
from readpaths.actions.deleted import bring_back
from readpaths.actions.paths import duplicate_path
from readpaths.actions.translate import Translation, translate
from readpaths.admin.publish.dialog import form_html
from readpaths.upkeep import todo
from readpaths.upkeep.concerns import concerns
from tests.factories import fresh, make_article, make_guide, make_path

pytestmark = pytest.mark.django_db


def send(item, field, text, **options):
    units = translate(SYSTEM, item, "id", [Translation("", field, text, **options)])
    return next(unit for unit in units if unit.field == field)


def test_an_item_without_drafts_only_holds_a_proposal():
    guide = make_guide({"en": "Baking"})
    unit = send(guide, "title", "Memanggang", machine=True)
    assert (unit.proposal, unit.state) == ("Memanggang", "missing")
    assert fresh(guide).texts("title") == {"en": "Baking"}
    update(SYSTEM, guide, {"title": {"en": "Cooking"}})
    assert status.units(fresh(guide), ["id"])[0].proposal == ""
    send(guide, "title", "Masak", machine=True)
    assert send(guide, "title", "").proposal == ""
    unit = send(guide, "title", "Memasak")
    assert (unit.text, unit.machine, unit.state) == ("Memasak", False, "current")
    assert send(guide, "title", "Masak", machine=True).proposal == ""


def test_marks_are_counted_and_survive_a_copy_and_a_deletion():
    article, spare = make_article({"en": "Flour"}), make_article({"en": "Salt"})
    path = make_path({"en": "Bread"}, stages=[[article]])
    for item in (path, article, spare):
        send(item, "title", "Mesin", machine=True)
    left = todo.totals({Article: ["id"]})["id"]
    assert (*left, left.machine) == (0, 0, 2)
    copy = duplicate_path(SYSTEM, path)
    delete(SYSTEM, spare)
    spare = bring_back(SYSTEM, Article, spare.pk).item

    def unchecked(item, along=()):
        found = (each for each in concerns(fresh(item), along) if each.code == "machine_text")
        return [place.pointer for each in found for place in each.places]

    assert unchecked(path, [fresh(article)]) == ["/title/id", "/stages/0/steps/0/article"]
    assert unchecked(spare) == unchecked(copy) == ["/title/id"]
    dialog = form_html(SYSTEM, fresh(path), None)
    assert "2 texts have a machine" in dialog
    assert f"/article/{article.pk}/translate/?language=id" in dialog
    assert not send(path, "title", "Mesin").machine
    assert unchecked(path) == []


def test_the_memory_has_what_people_wrote_or_accepted():
    bodies = {"en": "Mix.\n\nRest.\n\nBake.", "id": "Aduk.\n\nDiamkan.\n\nBake."}
    old = make_article({"en": "Flour", "id": "Tepung"}, body=bodies)
    update(SYSTEM, old, {"title": {"en": "Rye"}, "body": {"en": "Mix.\n\nRest well."}})
    new = make_article({"en": "Salt"}, body={"en": "Weigh.\n\nSift.\n\nKnead."})
    body = status.units(new, ["id"])[-1]
    weigh, sift, _knead = (each.key for each in paragraphs_of(new, body))
    send(new, "title", "Garam", machine=True)
    send(new, "body", "Timbang.", machine=True, paragraph=weigh)
    send(new, "body", "Ayak.", machine=True, paragraph=sift)
    send(new, "body", "Ayak.", paragraph=sift)
    asked = ["Flour", "Rye", "Salt", "Rest well.", "Weigh.", "Sift.", "Knead.", "Rest.", "Bake."]
    assert remembered(asked, "en", "id") == {
        "Flour": "Tepung",
        "Rest.": "Diamkan.",
        "Sift.": "Ayak.",
    }
    assert remembered(asked, "id", "en") == {}
    make_article({"en": "Flour", "id": "Terigu"})
    send(new, "body", "", paragraph=sift)
    assert remembered(["Flour", "Sift."], "en", "id") == {"Flour": "Terigu"}
