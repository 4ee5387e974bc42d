import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths.actions.outline import add_step
from readpaths.upkeep.concerns import concerns, diagram_places
from tests.factories import make_article, make_path
from tests.links import found

pytestmark = pytest.mark.django_db

DEAD, OTHER = "https://example.org/dead", "https://example.org/other"


def pointers(item, along=()):
    return {each.code: [p.pointer for p in each.places] for each in concerns(item, along)}


def urls(item, along=()):
    return {each.code: [p.url for p in each.places] for each in concerns(item, along)}


def test_a_sound_path_has_no_warnings():
    assert concerns(make_path(live=True)) == []


def test_empty_stages_repeats_and_notes_missing_from_the_source_language():
    flour = make_article(live=True)
    path = make_path(stages=[[flour], [], [make_article(live=True)]])
    add_step(SYSTEM, path, path.stages.last().uuid, {"article": flour, "note": {"id": "Lagi"}})
    assert pointers(path) == {
        "empty_stages": ["/stages/1"],
        "repeated_articles": ["/stages/0/steps/0", "/stages/2/steps/1"],
        "missing_notes": ["/stages/2/steps/1"],
    }


def test_a_step_is_hidden_unless_its_article_is_live_or_can_go_along():
    going, left, placeholder = make_article(), make_article(), make_article(url={})
    path = make_path(stages=[[make_article(live=True), going, left, placeholder]])
    hidden = ["/stages/0/steps/2", "/stages/0/steps/3"]
    assert pointers(path, [going, placeholder]) == {"hidden_steps": hidden}


def test_an_articles_links_count_in_the_version_that_readers_will_get():
    article = make_article(url={"en": DEAD}, live=True)
    article = update(SYSTEM, article, {"url": {"en": OTHER}})
    path = make_path(stages=[[article]])
    found(DEAD), found(OTHER)
    assert urls(path) == {"dead_links": [DEAD]}
    assert urls(path, [article]) == urls(article) == {"dead_links": [OTHER]}


@pytest.mark.parametrize("check", [{"status": "unknown"}, {"dismissed_at": timezone.now()}])
def test_only_a_link_that_is_gone_and_not_dismissed_is_dead(check):
    found(DEAD, **check)
    assert concerns(make_article(url={"en": DEAD})) == []


def test_a_paths_own_texts_are_checked_in_every_language():
    flour = make_article(live=True)
    path = make_path(stages=[[]], intro={"id": f"[Mati]({DEAD})"})
    add_step(SYSTEM, path, path.stages.get().uuid, {"article": flour, "note": {"en": "![](/a)"}})
    found(DEAD)
    assert pointers(path) == {
        "dead_links": ["/intro/id"],
        "missing_alt_text": ["/stages/0/steps/0/note/en"],
    }


def test_images_lack_alt_text_only_outside_code_and_in_articles_that_go_along():
    body = "![](/a.png) ![ ](/b.png) ![A loaf](/c.png) `![](/d.png)` [](/page)"
    article = make_article(body={"en": body}, live=True)
    path = make_path(stages=[[article]])
    assert urls(article) == urls(path, [article]) == {"missing_alt_text": ["/a.png", "/b.png"]}
    assert urls(path) == {}


def test_a_longer_path_takes_no_more_queries():
    def queries(length):
        articles = [make_article(body={"en": f"![]({DEAD})"}) for _ in range(length)]
        path = make_path(stages=[articles[:1], articles[1:]])
        with CaptureQueriesContext(connection) as captured:
            assert len(pointers(path, articles)["dead_links"]) == length
        return len(captured)

    found(DEAD)
    assert queries(2) == queries(8)


def test_formulas_and_diagrams_are_found_in_every_text_that_would_go_live():
    body = {"en": "$x$", "id": "$\\salah$\n\n```mermaid\npie\n```"}
    going, waiting = make_article("Rye", body=body), make_article("Spelt", body=body)
    path = make_path(stages=[[waiting, going]], intro={"en": "$$\n\\wrong\n$$"})
    (faulty,) = (each for each in concerns(path, [going]) if each.code == "faulty_formulas")
    assert [(each.pointer, each.language, each.source) for each in faulty.places] == [
        ("/intro/en", "en", "\\wrong"),
        ("/stages/0/steps/1/article", "id", "\\salah"),
    ]
    assert [(each.step, each.source) for each in diagram_places(path, [going])] == [(2, "pie\n")]
