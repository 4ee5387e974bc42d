import json
import traceback

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import services
from readpaths import machine, outbound
from readpaths.machine import client
from tests.translators import KEY, in_capitals
from tests.website import running_website

SENTENCE = "Mix the flour with `water` and let it *rest* for an hour, as [we said](/a_b)."
DRAFTED = "MIX THE FLOUR WITH `water` AND LET IT *REST* FOR AN HOUR, AS [WE SAID](/a_b)."


def drafts(*texts, target="id", source="en", glossary=None, is_markdown=True):
    options = {"glossary": glossary or {}, "is_markdown": is_markdown}
    return machine.drafts(texts, source=source, target=target, **options)


def texts_of(*texts, **options):
    return [each.text or each.reason for each in drafts(*texts, **options)]


@pytest.fixture(params=["deepl", "libretranslate", "openai"])
def service(request, translator):
    translator.use(request.param)
    return translator


def test_it_is_off_until_set():
    assert not machine.is_set_up()
    with pytest.raises(machine.Stopped, match="READPATHS_TRANSLATOR"):
        texts_of("Hello")


def test_only_words_are_sent_and_none_twice(service):
    code = "```\nmix\n```"
    assert texts_of(SENTENCE, code, f"> {SENTENCE}") == [DRAFTED, code, f"> {DRAFTED}"]
    assert service.received == [
        "Mix the flour with <x1/> and let it <g2>rest</g2> for an hour, as <g4>we said</g4>."
    ]
    plain = texts_of("# <x1/> & *a*\nat https://a.example/b", is_markdown=False)
    assert plain == ["# <X1/> & *A*\nAT https://a.example/b"]


def test_a_mangled_answer_gives_a_reason_and_the_next_text_goes_on(service):
    for mangle, reason in [
        (lambda t: t.replace("<x1/>", ""), "lost or repeated"),
        (lambda t: t + "<x1/>", "lost or repeated"),
        (lambda t: t.replace("REST", ""), "lost or repeated"),
        (lambda t: "", "empty"),
        (lambda t: t[:30], "cut short"),
        (lambda t: t * 4, "much longer"),
        (lambda t: f"Here it is:\n\n{t}", "stray lines"),
        (lambda t: t.replace("MIX", KEY), "stray"),
        (lambda t: t.replace("MIX", "**MIX**"), "added markup"),
        (lambda t: t.replace("MIX", "&lt;script&gt;"), "added markup"),
        (lambda t: t.lower(), "untranslated"),
        (lambda t: f"- {t}", "structure"),
        (lambda t: t.replace("MIX", "www.example.org"), "structure"),
        (lambda t: t.replace("<g4>", "!<g4>"), "structure"),
    ]:
        service.translate = lambda t, m=mangle: m(in_capitals(t)) if "Mix" in t else in_capitals(t)
        spoiled, sound = drafts(SENTENCE, "Bake.")
        assert (spoiled.text, sound.text) == ("", "BAKE.")
        assert reason in spoiled.reason


def test_a_busy_service_is_waited_for(service, monkeypatch):
    monkeypatch.setattr(client.time, "sleep", (pauses := []).append)
    service.refuse(429, retry_after="7")
    service.refuse(503)
    assert texts_of("Bake.") == ["BAKE."]
    assert pauses == [pytest.approx(7, abs=1), 0]


def test_a_service_that_cannot_go_on_stops_the_run_without_showing_the_key(service, monkeypatch):
    def stopped():
        with pytest.raises(machine.Stopped) as caught:
            texts_of("Bake.")
        assert not service.faults
        assert KEY[:12] not in "".join(traceback.format_exception(caught.value))
        return str(caught.value)

    service.refuse(429, times=3)
    assert "too many requests" in stopped()
    service.refuse(429, retry_after="3600")
    assert "too many requests" in stopped()
    service.refuse(456)
    assert "quota" in stopped()
    service.refuse(429, {"error": {"code": "insufficient_quota"}})
    assert "quota" in stopped()
    service.refuse(401, {"error": {"message": f"Wrong key {KEY[:12]}***"}})
    assert "refused READPATHS_TRANSLATOR_KEY" in stopped()
    service.refuse(400, {"error": {"message": f"No model for {KEY}"}})
    assert stopped().endswith("400. No model for …")
    for body in ({"translations": []}, {"choices": [{"message": 1}]}, [1], {"translatedText": 1}):
        service.refuse(200, body)
        assert "could not be read" in stopped()
    service.faults.append(lambda handler: handler.reply(200, '{"tr', content_length=99))
    assert "did not answer" in stopped()
    service.faults.append(lambda handler: handler.wfile.write(f"{KEY}\r\n\r\n".encode()))
    assert "did not answer" in stopped()
    with running_website() as elsewhere:
        service.refuse(307, location=elsewhere.page("/"))
        assert "has moved" in stopped()
        assert not elsewhere.requests
    monkeypatch.setattr(client, "SECONDS", 0.5)
    service.stall()
    assert "too long to answer" in stopped()


def test_what_arrived_before_a_stop_is_given(service):
    service.refuse(456, after=1)
    arriving = drafts(*(f"Step {n}" for n in range(60)))
    count = 50 if service.settings.TRANSLATOR == "deepl" else 1
    assert [next(arriving).text for _ in range(count)] == [f"STEP {n}" for n in range(count)]
    with pytest.raises(machine.Stopped):
        next(arriving)


def test_a_text_that_is_too_long_is_left(service):
    left, done = texts_of("word " * 27_000, "Bake.", is_markdown=False)
    assert ("longer than" in left, done) == (True, "BAKE.")
    service.refuse(413)
    assert "longer than" in texts_of("Bake.")[0]


def test_deepl_gets_batches_within_its_size(translator):
    texts = [f"{n} " + "語a" * 12_000 for n in range(4)]
    assert texts_of(*texts, is_markdown=False) == [text.upper() for text in texts]
    assert [len(each["text"]) for each in translator.payloads] == [2, 2]


def test_only_the_service_s_own_port_may_be_private(translator):
    translator.use("libretranslate")
    with running_website() as elsewhere:
        translator.site.page("/languages", status=302, location=elsewhere.page("/"))
        with pytest.raises(machine.Stopped, match="private address"):
            texts_of("Bake.")
        assert not elsewhere.requests
    with pytest.raises(outbound.PrivateAddress):
        outbound.request("GET", translator.settings.TRANSLATOR_URL)


def test_each_service_gets_its_own_language_codes(translator):
    for source, target in [("pt-br", "en"), ("zh-hans", "pt-br"), ("no", "zh-hant")]:
        texts_of("Bake.", source=source, target=target)
    sent = [(each["source_lang"], each["target_lang"]) for each in translator.payloads]
    assert sent == [("PT", "EN-US"), ("ZH", "PT-BR"), ("NB", "ZH-HANT")]
    with pytest.raises(machine.Stopped, match="not supported"):
        texts_of("Bake.", target="udm")
    translator.use("libretranslate")
    for translator.languages in (["pt-BR", "zh-Hant"], ["pb", "zt"], ["pt", "zt"]):
        texts_of("Bake.", source="pt-br", target="zh-hant")
        assert [
            translator.payloads[-1][end] for end in ("source", "target")
        ] == translator.languages
    translator.languages = ["en", "zh"]
    with pytest.raises(machine.Stopped, match="zh-hant"):
        texts_of("Bake.", target="zh-hant")
    translator.use("openai")
    texts_of("Bake.", target="zh-tw")
    assert "English into Traditional Chinese" in translator.payloads[-1]["messages"][0]["content"]


def test_each_service_gets_the_glossary_as_it_can_take_it(translator):
    glossary = {"Go": "Go", "dough": "adonan", "oven": "tungku"}
    texts = ["Good dough in Go, `dough`", "Dough"]
    kept = ["GOOD DOUGH IN Go, `dough`", "DOUGH"]
    replaced = ["GOOD adonan IN Go, `dough`", "Adonan"]
    assert texts_of(*texts, glossary=glossary) == kept
    made, translated, deleted = translator.site.requests
    assert json.loads(made.body)["entries"] == "dough\tadonan"
    assert deleted.path.endswith(json.loads(translated.body)["glossary_id"])
    assert (deleted.command, translator.glossaries) == ("DELETE", {})
    translator.most_glossaries = 0
    assert texts_of(*texts, glossary=glossary) == replaced
    translator.use("libretranslate")
    assert texts_of(*texts, glossary=glossary) == replaced
    translator.use("openai")
    assert texts_of(*texts, glossary=glossary) == kept
    assert translator.payloads[-1]["messages"][0]["content"].endswith(":\ndough = adonan")


def test_a_chat_model_s_talk_is_not_taken_for_a_translation(translator):
    translator.use("openai")
    for translator.frame in (
        "Sure! <p>{}</p>",
        "<p>{}</p> Anything else?",
        "I cannot.",
        "<p>{}",
        "<p>{}</p><p>More</p>",
    ):
        assert "other than a translation" in texts_of("Bake.")[0]
    translator.frame = "<think>A verb.\n</think>\n\n<p>\n{}\n</p>\n"
    assert texts_of("Bake.") == ["BAKE."]
    for translator.finish_reason, reason in [
        ("length", "cut short"),
        ("content_filter", "refused"),
    ]:
        assert reason in texts_of("Bake.")[0]


def test_a_chat_model_is_given_a_limit_unless_it_refuses_one_or_thinks(translator):
    translator.use("openai")
    translator.refuse(400, {"error": {"message": "Unsupported parameter: 'max_tokens'"}}, after=1)
    assert texts_of("Mix.", "Bake.", "Eat.") == ["MIX.", "BAKE.", "EAT."]
    assert ["max_tokens" in each for each in translator.payloads] == [True, False, False]
    translator.refuse(200, {"choices": [{"message": {"content": ""}, "finish_reason": "length"}]})
    assert texts_of("Mix.") == ["MIX."]
    assert "max_tokens" not in translator.payloads[-1]


def test_the_settings_are_checked_at_start(monkeypatch):
    def read(kind, **others):
        monkeypatch.setenv("READPATHS_TRANSLATOR", kind)
        for name in ("URL", "KEY", "MODEL"):
            monkeypatch.setenv(f"READPATHS_TRANSLATOR_{name}", others.get(name, ""))
        return services.translator()

    local = "http://127.0.0.1:1/v1"
    assert read("", KEY=KEY) == ("", "", "", "")
    assert read("DeepL", KEY="a:fx")[1] == "https://api-free.deepl.com"
    assert read("deepl", KEY="a")[1] == "https://api.deepl.com"
    assert read("openai", URL=f"{local}/chat/completions", MODEL="m") == ("openai", local, "", "m")
    for kind, others, blamed in [
        (KEY, {}, "TRANSLATOR:"),
        ("deepl", {}, "_KEY"),
        ("deepl", {"KEY": f"{KEY} é"}, "_KEY"),
        ("libretranslate", {}, "_URL"),
        ("libretranslate", {"URL": f"{local}?key={KEY}"}, "_URL"),
        ("openai", {"URL": local}, "_MODEL"),
    ]:
        with pytest.raises(ImproperlyConfigured, match=blamed) as caught:
            read(kind, **others)
        assert KEY not in str(caught.value)
