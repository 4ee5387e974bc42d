import threading
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse

from articles.actions.items import delete, update
from articles.actors import SYSTEM, Actor
from articles.languages import status
from articles.languages.paragraphs import paragraphs_of
from articles.models import Todo
from readpaths import machine
from readpaths.actions.glossary import edit_glossary
from readpaths.actions.translate import Translation, translate
from readpaths.admin.publish.concerns import listed_concerns
from readpaths.exchange.drafting.plan import plan_drafts
from readpaths.exchange.drafting.run import run_drafts
from readpaths.jobs import heartbeat, machine_drafts
from readpaths.machine import client as machine_client
from readpaths.models import DraftingRun, Site
from tests.editing import client_of
from tests.factories import fresh, make_article, make_member, make_path, make_translator
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers
from tests.translators import KEY

pytestmark = pytest.mark.django_db


def long_body(count):
    return "\n\n".join(f"Knead it {n} times." for n in range(count))


def body_unit(article):
    return next(unit for unit in status.units(fresh(article), ["id"]) if unit.field == "body")


def draft(**options):
    call_command("machine_translate", language="id", **options)


def work():
    return machine_drafts.draft_next("worker", threading.Event())


def test_after_one_word_changes_only_its_paragraph_is_sent(translator, capsys):
    body = f"{long_body(200)}\n\n```sh\nmake it\n```\n\nKnead it 3 times."
    article = make_article("Dough", body={"en": body}, live=True)
    draft(article=["dough"], dry_run=True)
    assert (
        "Texts to send: 201, with 3695 characters. Known or repeated: 1." in capsys.readouterr().out
    )
    assert translator.received == []
    draft(article=["dough"])
    assert (len(translator.received), len("".join(translator.received))) == (201, 3695)
    unit = body_unit(article)
    assert unit.text == body.upper().replace("SH\nMAKE IT", "sh\nmake it")
    assert (unit.state, unit.machine) == ("current", True)
    assert fresh(article).live.revision_id == article.live.revision_id

    def sent_after(old, new, **options):
        update(SYSTEM, article, {"body": {"en": body_unit(article).source.replace(old, new)}})
        translator.received.clear()
        draft(article=["dough"], **options)
        return translator.received

    assert sent_after("it 7 t", "dough 7 t") == ["Knead dough 7 times."]
    translate(SYSTEM, article, "id", [Translation("", "body", body_unit(article).text)])
    assert sent_after("it 9 t", "dough 9 t") == []
    assert "Outdated texts by people: 1. Add --replace" in capsys.readouterr().out
    assert sent_after("", "", replace=True) == ["Knead dough 9 times."]
    assert sum(each.machine for each in paragraphs_of(article, body_unit(article))) == 1


def test_a_failure_keeps_what_was_done_and_nothing_is_asked_twice(translator, capsys):
    make_article("Old", body={"en": "Rest it.\n\nBake it.", "id": "Diamkan.\n\nPanggang."})
    first = make_article("One", body={"en": f"Bake it.\n\n{long_body(70)}"})
    second = make_article("Two", body={"en": "Knead it 0 times.\n\nUse a starter."})
    edit_glossary(SYSTEM, "id", {"starter": ""})
    translator.refuse(456, after=2)
    with pytest.raises(CommandError, match=r"quota.*run it again"):
        draft(article=["one", "two"])
    assert body_unit(first).text.startswith("Panggang.\n\nKNEAD IT 0 TIMES.")
    assert body_unit(first).state == "outdated"
    draft(article=["one", "two"])
    assert len(translator.received) == len(set(translator.received)) == 73
    assert body_unit(second).text == "KNEAD IT 0 TIMES.\n\nUSE A starter."
    with pytest.raises(CommandError, match="no path “cake”"):
        draft(path=["cake"])


def test_what_changes_meanwhile_or_does_not_fit_is_left_with_a_reason(translator):
    gone, long = make_article("Gone"), make_article("Long " * 90)
    own = make_article("Own", body={"en": "One.\n\nTwo.", "id": "Satu dua."})
    update(SYSTEM, own, {"body": {"en": "One.\n\nTwo!"}})
    article = make_article("Busy", body={"en": "Mix.\n\nRest.\n\nBake.\n\nRun `it`."})
    translator.translate = lambda text: text.upper().replace("LONG", "PANJANG").replace("<", "")
    workload = plan_drafts(SYSTEM, [gone, long, fresh(own), article], "id", replace=True)
    delete(SYSTEM, fresh(gone))
    key = paragraphs_of(article, body_unit(article))[0].key
    translate(SYSTEM, article, "id", [Translation("", "body", "Aduk.", paragraph=key)])
    update(SYSTEM, article, {"body": {"en": "Mix.\n\nRest long.\n\nBake.\n\nRun `it`."}})
    *_, tally = run_drafts(SYSTEM, workload)
    assert body_unit(article).text == "Aduk.\n\nRest long.\n\nBAKE.\n\nRun `it`."
    assert body_unit(own).text == "Satu dua."
    assert (tally.total, tally.drafted, tally.left, tally.failure) == (9, 3, 6, "")
    for words in ("pair up", "deleted", "at most 500", "2: Someone edited", "Paragraph 4"):
        assert any(words in ": ".join(each) for each in tally.reasons), words


def test_what_has_no_drafts_is_only_proposed_and_only_for_those_who_may(translator):
    about = "Hello.\n\n    code\n\nWelcome."
    site, path = update(SYSTEM, Site.stored(), {"about": {"en": about}}), make_path()
    assert not plan_drafts(Actor(make_member("Writer")), [site, path.guide], "id").total
    draft()
    units = status.units(Site.load(), ["id"])
    assert (units[-1].text, units[-1].proposal) == ("", "HELLO.\n\n    code\n\nWELCOME.")
    assert not plan_drafts(SYSTEM, [Site.load(), path.guide, fresh(path)], "id").total
    assert not any("example.org" in text for text in translator.received)


def test_the_api_tells_how_much_runs_a_job_and_counts_the_marks(translator):
    make_path(stages=[[make_article("Flour", body={"en": "Sift."})]])
    api, units = TokenClient(make_translator("id")), f"{DRAFTS}translations/article/flour/id/"
    url = f"{DRAFTS}translations/path/bread/id/machine/"
    assert [api.get(url + q).json()["texts"] for q in ("", "?titles_only=true")] == [3, 2]
    assert api.post(url.replace("/id/", "/en/")).status_code == 403
    assert pointers(api.post(url, {"replace": "yes"})) == ["/replace"]
    assert api.post(url, {}).json()["run"]["state"] == "waiting"
    api.delete(url)
    assert (work(), api.get(url).json()["run"]["state"]) == (False, "stopped")
    assert [api.post(url, {}).status_code for _click in range(2)] == [202, 202]
    heartbeat.beat("other")
    DraftingRun.objects.update(worker="other")
    assert not work()
    DraftingRun.objects.update(worker="dead")
    assert [work(), work(), len(translator.received)] == [True, False, 3]
    answer = api.get(url).json()
    assert (answer["texts"], answer["run"]["state"], answer["run"]["drafted"]) == (0, "done", 3)
    (todo,) = api.get(f"{DRAFTS}translations/?kind=article&state=machine").json()["results"]
    assert todo["left"][0]["machine"] == 2

    def send(text, replace=False, **unit):
        body = {"units": [{"field": "title", "text": text, **unit}], "replace": replace}
        title = api.patch(units, body).json()["units"][0]
        return title["text"], title["machine"]

    assert send("Terigu", machine=True) == ("Terigu", True)
    assert send("Terigu") == send("Bubuk", machine=True) == ("Terigu", False)
    assert send("Bubuk", replace=True, machine=True) == ("Bubuk", True)
    translator.settings.TRANSLATOR = ""
    assert api.post(url, {}).status_code == 409


def test_the_dialog_starts_only_what_it_showed(translator):
    article, client = make_article("Flour", body={"en": "Sift."}), client_of(make_translator("id"))
    url, data = reverse("admin:translate_drafts"), {"kind": "article", "item": article.pk}

    def start(reply):
        seen = BeautifulSoup(reply["html"], "html.parser").select_one("[name=seen]")["value"]
        return client.post(url, data | {"language": "id", "do": "start", "seen": seen}).json()

    shown = client.get(url, data | {"language": "id"}).json()
    assert "2 texts will be sent to the translation service (10 characters)" in shown["html"]
    update(SYSTEM, article, {"summary": {"en": "Secret."}})
    again = start(shown)
    assert (again["running"], "3 texts" in again["html"]) == (False, True)
    assert start(again)["running"]
    assert client.get(url, data | {"language": "en"}).status_code == 403


@pytest.mark.django_db(transaction=True)
def test_no_transaction_is_open_while_the_service_is_asked(translator, monkeypatch):
    article, held = make_article("Flour", body={"en": "Sift.\n\nWeigh."}), []

    def drafts(*texts, real=machine.drafts, **options):
        for each in real(*texts, **options):
            held.append(connection.in_atomic_block)
            yield each

    monkeypatch.setattr(machine, "drafts", drafts)
    client = client_of(make_translator("id"))
    data = {"kind": "article", "item": article.pk, "language": "id", "field": "body"}
    key = paragraphs_of(article, body_unit(article))[1].key
    url, headers = reverse("admin:translate_suggest"), {"Idempotency-Key": "1"}
    replies = [client.post(url, data | {"paragraph": p}, headers=headers) for p in (key, "")]
    assert [reply.json()["text"] for reply in replies] == ["WEIGH.", "SIFT.\n\nWEIGH."]
    assert body_unit(article).text == ""
    draft(article=["flour"])
    assert held == [False] * 6


def test_a_run_takes_over_a_new_order_and_new_code_and_sends_nothing(translator, capsys):
    article = make_article("Dough", body={"en": "Mix.\n\n    old\n\nRest.\n\nBake."})
    only_code = make_article("Code", body={"en": "    make"})
    draft(article=["dough", "code"])
    assert body_unit(only_code).state == "current"
    key = paragraphs_of(article, body_unit(article))[0].key
    translate(SYSTEM, article, "id", [Translation("", "body", "Aduk.", paragraph=key)])
    translator.received.clear()
    for source, text in [
        ("Mix.\n\n    new\n\nRest.\n\nBake.", "Aduk.\n\n    new\n\nREST.\n\nBAKE."),
        ("Rest.\n\nMix.\n\n    new\n\nBake.", "REST.\n\nAduk.\n\n    new\n\nBAKE."),
        ("Rest.\n\nMix.", "REST.\n\nAduk."),
    ]:
        update(SYSTEM, article, {"body": {"en": source}})
        assert body_unit(article).state == "outdated"
        draft(article=["dough"])
        assert (body_unit(article).text, body_unit(article).state) == (text, "current")
    assert [each.machine for each in paragraphs_of(article, body_unit(article))] == [True, False]
    assert translator.received == []
    assert "order and code: 1." in capsys.readouterr().out
    assert not Todo.objects.filter(outdated__gt=0)


def test_a_slow_service_holds_one_request_at_most_and_not_for_long(translator, monkeypatch):
    article, client = make_article("Flour"), client_of(make_translator("id"))
    data = {"kind": "article", "item": article.pk, "language": "id", "field": "title"}

    def ask():
        return client.post(reverse("admin:translate_suggest"), data).json()

    with ThreadPoolExecutor(1) as other:
        turn = machine.within_a_request()
        other.submit(turn.__enter__).result()
        refused = ask()
        other.submit(turn.__exit__, None, None, None).result()
    assert "busy with another text" in refused["error"]
    translator.refuse(429, retry_after="50")
    assert "too many requests" in ask()["error"]
    assert ask()["text"] == "FLOUR"
    monkeypatch.setattr(machine_client, "SECONDS_IN_A_REQUEST", 1)
    edit_glossary(SYSTEM, "id", {"flour": "tepung"})
    translator.stall()
    assert "too long to answer" in ask()["error"]
    assert translator.glossaries == {}


@pytest.mark.django_db(transaction=True)
def test_a_key_that_the_service_quotes_is_in_no_page_log_or_backup(translator, tmp_path, caplog):
    caplog.set_level("DEBUG")
    translator.settings.DATA_DIR = translator.settings.MEDIA_ROOT = tmp_path / "data"
    translator.settings.DATA_DIR.mkdir()
    translator.use("libretranslate")
    translator.refuse(400, {"error": f"No credit for {KEY}"}, times=2)
    article, user = make_article("Flour"), make_translator("id")
    machine_drafts.draft_soon(Actor(user), article, "id")
    work()
    data = {"kind": "article", "item": article.pk, "language": "id", "field": "title"}
    call_command("backup", str(tmp_path / "site.zip"))
    with ZipFile(tmp_path / "site.zip") as backup:
        stored = b"".join(map(backup.read, backup.namelist()))
    for shown in (
        client_of(user).get(reverse("admin:translate_drafts"), data).content,
        client_of(user).post(reverse("admin:translate_suggest"), data).content,
        TokenClient(user).get(f"{DRAFTS}translations/article/flour/id/machine/").content,
    ):
        assert b"No credit for" in shown
        assert KEY.encode() not in shown + stored + caplog.text.encode()


def test_a_lone_label_is_translated_only_where_it_is_a_link(translator):
    text = "> Use [rye\n> flour] [sic], not `[rye flour]`."
    linked = make_article("One", body={"en": f"{text}\n\n[Rye flour]: /rye"})
    plain = make_article("Two", body={"en": text})
    draft(article=["one", "two"])
    assert body_unit(linked).text == (
        "> USE [RYE FLOUR][rye flour] [sic], NOT `[rye flour]`.\n\n[Rye flour]: /rye"
    )
    assert body_unit(plain).text == "> USE [rye\n> flour] [sic], NOT `[rye flour]`."


def test_the_publish_dialog_names_a_drafted_article_once(translator):
    article = make_article("Flour", body={"en": "Sift."})
    path = make_path(stages=[[article]])
    draft(article=["flour"])
    listed = listed_concerns(fresh(path), [fresh(article)])
    (found,) = [each for each in listed if "machine" in each["detail"]]
    assert (found["detail"][:7], len(found["places"]), found["more"]) == ("2 texts", 1, 0)
