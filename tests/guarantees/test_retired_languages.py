"""A retired language is seen nowhere, and nothing that editors do meanwhile loses its text."""

import datetime

import pytest
from django.core.management import call_command
from django.utils import timezone

from articles.actions.items import update
from articles.actions.publish import publish_articles
from articles.actions.schedule import fire, schedule_publish
from articles.actors import SYSTEM
from articles.errors import Refused
from articles.models import Schedule, Status
from articles.publishing.revisions import live_content, revisions_of
from articles.publishing.snapshots import nodes
from readpaths.actions import outline, undo
from readpaths.actions.languages import follow_languages
from readpaths.actions.paths import duplicate_path
from readpaths.actions.publish import publish_path
from readpaths.actions.restore import discard_changes, restore
from tests.factories import fresh, make_article, make_guide, make_path

pytestmark = pytest.mark.django_db
TOMORROW = timezone.now() + datetime.timedelta(days=1)


def show(settings, *codes):
    settings.LANGUAGES = [(code, code) for code in codes]
    follow_languages()


def indonesian(snapshot):
    return [t["id"] for node in nodes(snapshot) for t in node["text"].values() if "id" in t]


def test_its_addresses_lead_to_the_default_language_for_now(client, settings):
    make_path({"en": "Bread", "id": "Roti"}, live=True)
    show(settings, "en")
    files = ["", "index.md", "feed.xml", "book.epub", "full.md"]
    for rest in ["", "llms.txt", "search/?q=a", *(f"baking/bread/{name}" for name in files)]:
        response = client.get(f"/id/{rest}", follow=True)
        assert (response.redirect_chain, response.status_code) == ([(f"/en/{rest}", 302)], 200)
    assert client.get("/id/blog/caf%C3%A9%3F/").url == "/en/blog/caf%C3%A9%3F/"
    answer = client.get("/api/v1/paths/bread/?lang=id")
    assert (answer["Content-Language"], answer.json()["title"]) == ("en", "Bread")
    for url in ("/sitemap.xml", "/llms.txt", "/en/baking/bread/", "/en/baking/bread/index.md"):
        assert "/id/" not in client.get(url).text


def test_its_text_outlasts_all_that_editors_do(client, settings):
    path = make_path(live=True)
    before_it_had_a_title = revisions_of(path).first().number
    update(SYSTEM, path, {"title": {"id": "Roti"}})
    publish_path(SYSTEM, path)
    text = indonesian(fresh(path).snapshot())
    update(SYSTEM, path, {"summary": {"en": "Scheduled"}})
    schedule = schedule_publish(SYSTEM, path, TOMORROW)
    show(settings, "en")

    Schedule.objects.update(at=timezone.now())
    fire(SYSTEM, schedule)
    assert live_content(fresh(path))["text"]["summary"] == {"en": "Scheduled"}
    restore(SYSTEM, path, before_it_had_a_title)
    publish_path(SYSTEM, path)
    step = outline.steps_of(path).first()
    with undo.noting(SYSTEM, path, [step.uuid]) as shifts:
        outline.remove_step(SYSTEM, path, step.uuid)
    undo.undo(SYSTEM, path, shifts)
    assert indonesian(duplicate_path(SYSTEM, path).snapshot())[1:] == text[1:]
    update(SYSTEM, path, {"title": {"en": "Loaves"}})
    discard_changes(SYSTEM, path)

    show(settings, "en", "id")
    assert indonesian(fresh(path).snapshot()) == indonesian(live_content(fresh(path))) == text
    assert "Roti" in client.get("/id/baking/bread/").text


def test_a_first_publish_that_was_scheduled_takes_it_along_unseen(client, settings):
    schedule = schedule_publish(SYSTEM, make_article({"en": "Flour", "id": "Tepung"}), TOMORROW)
    show(settings, "en")
    Schedule.objects.update(at=timezone.now())
    fire(SYSTEM, schedule)
    assert "Tepung" not in client.get("/en/blog/flour/").text
    show(settings, "en", "id")
    assert "Tepung" in client.get("/id/blog/flour/").text


def test_its_text_outlasts_exporting_and_importing(settings, tmp_path):
    path = make_path({"en": "Bread", "id": "Roti"}, live=True)
    text = indonesian(path.snapshot())
    show(settings, "en")
    for form in ("json", "md"):
        call_command("export_path", "bread", format=form, output=tmp_path / f"bread.{form}")
        call_command("import_path", tmp_path / f"bread.{form}", publish=True)
    assert indonesian(fresh(path).snapshot()) == indonesian(live_content(fresh(path))) == text


def test_its_unpublished_changes_count_only_while_it_is_shown(settings):
    article = update(SYSTEM, make_article(live=True), {"title": {"id": "Tepung"}})
    show(settings, "en")
    assert fresh(article).status == Status.LIVE
    show(settings, "en", "id")
    assert fresh(article).status == Status.CHANGED


def test_a_source_language_cannot_be_retired(settings):
    make_guide({"id": "Memasak"})
    _draft, live, scheduled = (make_article({"id": name}) for name in ("Satu", "Dua", "Tiga"))
    publish_articles(SYSTEM, [live])
    schedule_publish(SYSTEM, scheduled, TOMORROW)
    for article in (live, scheduled):
        update(SYSTEM, article, {"title": {"en": "Rewritten"}, "source_language": "en"})
    with pytest.raises(Refused, match="Put it back in READPATHS_LANGUAGES") as refusal:
        show(settings, "en")
    for name in ("article “satu”", "article “dua”", "article “tiga”", "guide “Memasak”"):
        assert name in str(refusal.value)
