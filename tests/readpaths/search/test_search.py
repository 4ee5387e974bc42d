import itertools
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings, strategies

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM
from articles.languages import Text
from readpaths import live
from readpaths.actions.languages import follow_languages
from readpaths.actions.publish import unpublish_path
from readpaths.models import SearchEntry
from readpaths.search import engines
from readpaths.search.query import parse
from readpaths.search.snippets import snippet
from readpaths.search.words import stem
from tests.factories import make_article, make_path

pytestmark = pytest.mark.django_db

BODIES = {
    "proxy": "Replace kube-proxy before v1.37 ships.",
    "apart": "A proxy for the kube, 37 or 1 of them, written in C. See 1.370.",
    "plus": "Modern C++ and C# compared.",
    "cafe": "The Café Straße was caching Łódź.",
    "russian": "Ёжик читает хорошие книги.",
    "japanese": "東京タワーでKubernetesのガイドを読む。",
    "hindi": "हिन्दी सीखें",
    "arabic": "قَرَأَ الكِتَاب",
    "glued": "ذهب الطالب والمعلمون للمدرسة",
    "persian": "نان تازه می\u200cخرم، سال ۱۳۹۹.",
    "joined": "فردا میروم",
}
FINDS = {
    "kube-proxy": ["proxy"],
    "proxy kube": ["apart", "proxy"],
    "1.37": ["proxy"],
    "C++": ["plus"],
    "c#": ["plus"],
    "c": ["apart"],
    "CAFE strasse lodz": ["cafe"],
    "cached": ["cafe"],
    "compa": ["plus"],
    '"proxy for"': ["apart"],
    "“for proxy”": [],
    '"compa"': [],
    'modern" AND': ["plus"],
    "modern OR kube": [],
    "ежик книг": ["russian"],
    "東京": ["japanese"],
    "タワー kubernetes": ["japanese"],
    "東京タワーでKubernetes": ["japanese"],
    "ｶﾞｲﾄﾞ": ["japanese"],
    "む": ["japanese"],
    "京都": [],
    "हिन्दी": ["hindi"],
    "الكتاب": ["arabic"],
    "كتاب": ["arabic"],
    "طالب معلمون مدرسة": ["glued"],
    "میخرم 1399": ["persian"],
    "مي\u200cخرم ١٣٩٩": ["persian"],
    "می خرم": ["persian"],
    "می\u200cروم": ["joined"],
    '"untitled modern"': [],
    "* -- ' \x00": [],
}


def hits(query, language="en"):
    results = live.search(query, language)
    assert results.count() == len(results[:50])
    return results[:50]


def found(query, language="en"):
    return [hit.item.slug for hit in hits(query, language)]


def write(slug, body, title="Untitled", **values):
    return make_article(title, slug=slug, body={"en": body}, live=True, **values)


def test_each_query_finds_just_its_texts():
    for slug, body in BODIES.items():
        write(slug, body)
    assert {query: sorted(found(query)) for query in FINDS} == FINDS


def test_a_match_deep_in_a_long_text_is_shown_as_it_is_in_a_short_one():
    filler = "Ünïcode ﬁller\u00a0… ¨ wörds go on. " * 60
    bodies = [Text(body, "en") for body in BODIES.values()]
    bodies += [Text("Tugas ditulis, lalu dijadwalkan.", "id"), Text("She tried happily.", "en")]
    bodies += [Text(BODIES["russian"], "ru"), Text(BODIES["glued"], "ar")]
    queries = [*FINDS, "menulis", "penjadwalan", "trying", "книгами"]
    matches = 0
    for query, body in itertools.product(queries, bodies):
        conditions = parse(query, ["en", "id", "ru", "ar"])
        long = Text(filler + body.value, body.language)
        short, deep = (snippet([text], conditions, "en") for text in (body, long))
        marked = [[each.text.value[slice(*span)] for span in each.spans] for each in (short, deep)]
        assert marked[0] == marked[1], query
        matches += bool(deep.spans)
    assert matches > 25


def test_stems_follow_the_language_of_the_text():
    assert stem("книга", "ru") == stem("книги", "ru") != stem("книги", "en")
    assert stem("livros", "pt-br") == stem("livro", "pt")


def test_each_language_is_stemmed_in_its_own_way_and_fallback_text_is_found():
    bodies = {"en": "Jobs are scheduled.", "id": "Tugas dijadwalkan."}
    make_article({"en": "Jobs", "id": "Tugas"}, body=bodies, live=True)
    write("english-only", "Scheduling, untranslated.")
    assert (found("jadwal", "id"), found("jadwal", "en")) == (["jobs"], [])
    (hit,) = hits("schedules", "id")
    assert (hit.item.slug, hit.snippet.text.language) == ("english-only", "en")


def test_a_title_beats_any_number_of_mentions():
    write("mentions", "yeast " * 200)
    write("titled", "Nothing of the kind. " * 200, title="Yeast, and a good deal more besides")
    assert found("yeast") == ["titled", "mentions"]


def test_a_snippet_marks_the_match_and_keeps_text_as_text():
    write("long", f"{'Before. ' * 50}Use `<b>` & **rising** dough. {'After. ' * 50}", "<i>Rise</i>")
    (hit,) = hits("rise")
    assert hit.title.html == "&lt;i&gt;<mark>Rise</mark>&lt;/i&gt;"
    assert "Before. Use &lt;b&gt; &amp; <mark>rising</mark> dough. After." in hit.snippet.html
    assert hit.snippet.html[0] == hit.snippet.html[-1] == "…"
    write("tokyo", BODIES["japanese"])
    assert hits("京タワ")[0].snippet.html.startswith("東<mark>京タワ</mark>ーで")


def test_the_index_follows_what_is_live_and_not_the_draft():
    article = write("salt", "Coarse.")
    path = make_path(stages=[[article, "Water"]], live=True)
    update(SYSTEM, article, {"body": {"en": "Fine."}})
    assert (found("coarse"), found("fine"), found("salt why")) == (["salt"], [], ["bread"])
    with transaction.atomic():
        publish_articles(SYSTEM, [article])
        assert (found("coarse"), found("fine")) == ([], ["salt"])
        transaction.set_rollback(True)
    assert found("coarse") == ["salt"]
    unpublish_article(SYSTEM, article)
    assert (found("salt"), found("water why")) == ([], ["bread"])
    unpublish_path(SYSTEM, path)
    assert found("bread") == []


def test_a_body_of_many_words_is_indexed_to_its_end():
    write("huge", " ".join(f"w{number:x}" for number in range(30_000)) + " finale")
    assert found("finale") == ["huge"]


def test_a_phrase_is_found_however_common_its_words_and_wherever_it_stands():
    write("common", "Stir the pot. " * 300 + "Warm the ladle.")
    write("late", " ".join(f"w{number}" for number in range(17_000)) + " copper kettle")
    write("japanese", "雨の日に本を読む。" * 2200 + "図書館")
    finds = {'"the ladle"': ["common"], '"copper kettle"': ["late"], "図書館": ["japanese"]}
    finds |= {'"ladle the"': [], '"kettle copper"': [], '"the lad"': [], "the-lad": ["common"]}
    assert {query: found(query) for query in finds} == finds


def test_a_body_with_more_different_words_than_a_tsvector_holds_is_found_by_its_last():
    write("varied", " ".join(f"w{number:039}" for number in range(20_000)) + " closing remarks")
    finds = {"closing": ["varied"], "remarked": ["varied"], '"closing remarks"': ["varied"]}
    finds |= {"absent": [], "closing absent": [], "losing": []}
    assert {query: found(query) for query in finds} == finds


def test_another_spelling_is_marked_in_the_snippet():
    write("persian", BODIES["persian"])
    marked = "<mark>می</mark>\u200c<mark>خرم</mark>، سال <mark>۱۳۹۹</mark>"
    assert marked in hits("میخرم 1399")[0].snippet.html


def test_a_new_language_and_the_command_both_rebuild_the_index(settings, capsys):
    write("salt", "Coarse.")
    settings.LANGUAGES = [("en", "English"), ("ja", "Japanese")]
    follow_languages()
    assert (found("coarse", "ja"), found("coarse", "id")) == (["salt"], [])
    SearchEntry.objects.filter(language="en").update(passages=[])
    call_command("rebuild_search")
    assert hits("coarse")[0].snippet.html == "<mark>Coarse</mark>."
    assert capsys.readouterr().out == "Indexed 1 paths and articles.\n"


def test_the_upgrade_that_brings_phrases_and_spellings_rebuilds_the_index():
    write("salt", "Coarse sea salt.")
    follow_languages()
    engines.forget(list(SearchEntry.objects.values_list("pk", flat=True)))
    migration = import_module("readpaths.migrations.0003_search_words")
    for step in (migration.drop_words, migration.add_words):
        step(apps, connection.schema_editor())
    follow_languages()
    assert found('"coarse sea"') == ["salt"]


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(strategies.text(max_size=40) | strategies.text("\"'\\*:&|()+#.-½ﷺ゛a1東 ", max_size=12))
def test_no_query_is_a_syntax_error(query):
    assert found(query) == []


def test_the_api_pages_through_results_and_names_its_limit(client):
    for slug in ("first", "second"):
        write(slug, "Salt & pepper.")
    page = client.get("/api/v1/search/?q=salt&page_size=1&page=2&lang=id").json()
    assert (page["count"], page["next"]) == (2, None)
    assert page["results"] == [
        {
            "type": "article",
            "slug": "second",
            "url": "http://testserver/id/blog/second/",
            "title": "Untitled",
            "snippet": "<mark>Salt</mark> &amp; pepper.",
            "fallbacks": ["/title", "/snippet"],
        }
    ]
    refusal = client.get("/api/v1/search/", {"q": "x" * 201})
    assert (refusal.status_code, "200 characters" in refusal.text) == (400, True)


def test_pages_run_on_from_the_titles_into_the_bodies():
    for number in range(3):
        make_article(f"Text {number}", body={"en": "About rye."}, live=True)
        make_article(f"Rye {number}", live=True)
    results = live.search("rye", "en")

    titles = [hit.item.title.value for start in (0, 2, 4, 6) for hit in results[start : start + 2]]

    assert titles == ["Rye 0", "Rye 1", "Rye 2", "Text 0", "Text 1", "Text 2"]
