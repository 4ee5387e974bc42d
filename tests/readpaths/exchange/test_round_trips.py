import pytest
from django.db import transaction

from articles.actors import SYSTEM
from readpaths import live
from readpaths.actions.outline import add_stage, add_step
from readpaths.actions.publish import publish_path
from readpaths.exchange.export import path_document
from readpaths.models import Path
from readpaths.web.twins import path_twin
from tests.factories import make_article, make_author, make_category, make_path
from tests.readpaths.exchange.files import bring, draft, state, steps

pytestmark = pytest.mark.django_db

AWKWARD = "1. [a](b) *c* `d` <e> &amp; \\ _f_: g #"
PROSE = "See [this](https://example.org/x).\n\n- [one](https://example.org/1)\n- two\n\n"
PROSE += "```\n### Stage 9\n```"


def awkward_path():
    author = make_author(f"{AWKWARD} (x)", slug="us", bio={"id": "Kami"})
    text = {name: {"en": PROSE} for name in ("summary", "intro", "takeaway")}
    cards = {name: {"en": "A", "id": "B"} for name in ("short_title", "topic", "teaser")}
    path = make_path(AWKWARD, [], author=author, reviewed_on="2026-05-04", **text, **cards)
    linked = make_article(AWKWARD, url={"en": "https://example.org/a_(b)?c=d&copy;=é"}, minutes=4)
    body = {"en": "    code\n\nText", "id": "Teks"}
    more = {"category": make_category(), "author": author, "date": "2025-01-02"}
    hosted = make_article({"id": "Ragi", "en": "Yeast"}, body=body, source_language="id", **more)
    first = add_stage(SYSTEM, path, {"title": {"en": AWKWARD}, "summary": {"en": PROSE}})
    second = add_stage(SYSTEM, path)
    for stage, article, note in [
        (first, linked, PROSE),
        (second, hosted, "- a\n- b"),
        (second, linked, ""),
    ]:
        add_step(SYSTEM, path, stage.uuid, {"article": article, "note": {"en": note}})
    return publish_path(SYSTEM, path)


def twin(path, language):
    return path_twin(live.find_path(path.slug, language), language)


def from_another_site(export):
    with transaction.atomic():
        exported = export(awkward_path())
        transaction.set_rollback(True)
    assert not Path.objects.exists()
    return exported


def test_an_exported_document_rebuilds_the_draft_in_an_empty_site():
    document = from_another_site(path_document)
    assert bring(document, publish=True).warnings == []
    assert draft() == document
    assert steps(document)[1]["article"]["body"] == {"en": "    code\n\nText", "id": "Teks"}


@pytest.mark.parametrize("language", ["en", "id"])
def test_a_twin_brings_all_that_it_shows_into_an_empty_site(language):
    result = bring(from_another_site(lambda path: twin(path, language)))
    document = draft()
    assert document["title"] == document["stages"][0]["title"] == {language: AWKWARD}
    assert steps(document)[0]["article"]["title"] == {language: AWKWARD}
    assert steps(document)[0]["article"]["url"] == {
        language: "https://example.org/a_(b)?c=d&copy;=é"
    }
    prose = [document[name] for name in ("summary", "intro", "takeaway")]
    prose += [document["stages"][0]["summary"], steps(document)[0]["note"]]
    assert prose == [{language: PROSE}] * 5
    assert steps(document)[1]["note"] == {language: "- a\n- b"}
    assert document["author"] == {"slug": "us", "name": f"{AWKWARD} (x)"}
    assert (document["reviewed_on"], document["guide"]["title"]) == (
        "2026-05-04",
        {language: "Baking"},
    )
    assert result.warnings[1:] == ["Titles were missing, and were made up for: “Baking”."]
    assert "placeholders" in result.warnings[0]


@pytest.mark.parametrize("language", ["en", "id"])
def test_a_sites_own_twin_changes_nothing_even_where_it_shows_fallback_text(language):
    text = twin(awkward_path(), language)
    before = state()
    assert bring(text, publish=True).warnings == []
    assert state() == before


def test_only_what_was_translated_in_a_twin_becomes_a_translation():
    path = make_path(
        intro={"en": "# Hi\n\n[About](/en/about/)"}, summary={"en": "Short"}, live=True
    )
    bring(twin(path, "en"))
    bring(twin(path, "id").replace("> Short", "> Singkat"))
    assert draft()["summary"] == {"en": "Short", "id": "Singkat"}
    assert draft()["intro"] == {"en": "# Hi\n\n[About](/en/about/)"}


def test_an_export_leaves_out_a_retired_language_unless_it_is_the_source(settings):
    native = make_article({"id": "Ragi"})
    path = make_path({"en": "Bread", "id": "Roti"}, [[native]])
    settings.LANGUAGES = [("en", "English")]
    document, before = path_document(path), state()
    assert (document["title"], steps(document)[0]["article"]["title"]) == (
        {"en": "Bread"},
        {"id": "Ragi"},
    )
    bring(document)
    assert state() == before
