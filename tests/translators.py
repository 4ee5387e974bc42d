"""Stand-ins for the translation services, on loopback, written from each one's documentation.

They "translate" into capitals: `Mix *well*.` comes back as `MIX *WELL*.`
"""

import contextlib
import json
import re
from xml.etree import ElementTree

from bs4 import BeautifulSoup

from tests.website import running_website

KEY = "key-7f3a9c1e5b2d4086:fx"
DEEPL_SOURCES = {"DE", "EN", "ES", "ID", "JA", "NB", "PT", "ZH"}
DEEPL_TARGETS = DEEPL_SOURCES | {"EN-GB", "EN-US", "ES-419", "PT-BR", "PT-PT", "ZH-HANS", "ZH-HANT"}


def in_capitals(passage):
    return re.sub(r"(<[^>]*>|&\w+;)|[^<&]+", lambda m: m[1] or m[0].upper(), passage)


class Translator:
    """Change `translate` to mangle, or queue `faults`: each answers one request, None as usual."""

    def __init__(self, site, settings):
        self.site, self.settings = site, settings
        self.received, self.payloads, self.faults = [], [], []
        self.translate, self.finish_reason, self.frame = in_capitals, "stop", "<p>{}</p>"
        self.languages, self.character_limit = ["de", "en", "id", "ja"], 5000
        self.glossaries, self.most_glossaries = {}, 1000
        site.route("/languages", self._languages)
        site.route("/v2/glossaries", self._create_glossary)
        self._serve("/v2/translate", self._deepl)
        self._serve("/translate", self._libretranslate)
        self._serve("/v1/chat/completions", self._chat)
        self.use("deepl")

    def use(self, service):
        self.settings.TRANSLATOR = service
        self.settings.TRANSLATOR_URL = f"http://{self.site.host}"
        self.settings.TRANSLATOR_URL += "/v1" if service == "openai" else ""
        self.settings.TRANSLATOR_KEY, self.settings.TRANSLATOR_MODEL = KEY, "small"

    def refuse(self, status, body=None, *, after=0, times=1, **headers):
        """After `after` more requests, the next `times` get this. DeepL's 456 is a spent quota."""
        self.faults += [None] * after
        self.faults += [lambda h: h.reply(status, json.dumps(body or {}), **headers)] * times

    def stall(self):
        self.faults.append(lambda handler: self.site.closing.wait())

    def _serve(self, path, service):
        def answer(handler):
            if self.faults and (fault := self.faults.pop(0)):
                return fault(handler)
            self.payloads.append(payload := json.loads(handler.body))
            status, body = service(handler, payload)
            return handler.reply(status, json.dumps(body), content_type="application/json")

        self.site.route(path, answer)

    def _translated(self, text):
        self.received.append(text)
        return self.translate(text)

    def _deepl(self, handler, asked):
        if handler.headers["Authorization"] != f"DeepL-Auth-Key {KEY}":
            return 403, {"message": "Forbidden"}
        if len(handler.body) > 128 * 1024:
            return 413, {}
        if asked["source_lang"] not in DEEPL_SOURCES or asked["target_lang"] not in DEEPL_TARGETS:
            return 400, {"message": "Value for 'target_lang' not supported."}
        if len(asked["text"]) > 50 or asked.get("glossary_id") not in {None, *self.glossaries}:
            return 400, {"message": "Bad request"}
        for text in asked["text"]:
            ElementTree.fromstring(f"<text>{text}</text>")
        return 200, {"translations": [{"text": self._translated(t)} for t in asked["text"]]}

    def _create_glossary(self, handler):
        if len(self.glossaries) >= self.most_glossaries:
            return handler.reply(456, '{"message": "Too many glossaries"}')
        name = f"def3a26b-{len(self.site.requests)}"
        self.glossaries[name] = json.loads(handler.body)
        self.site.route(
            f"/v2/glossaries/{name}", lambda h: (self.glossaries.pop(name), h.reply(204))
        )
        return handler.reply(201, json.dumps({"glossary_id": name, "ready": True}))

    def _languages(self, handler):
        listed = [{"code": code, "targets": self.languages} for code in self.languages]
        handler.reply(200, json.dumps(listed))

    def _libretranslate(self, handler, asked):
        if asked.get("api_key") != KEY:
            return 403, {"error": "Invalid API key"}
        if not {asked["source"], asked["target"]} <= set(self.languages):
            return 400, {"error": f"{asked['target']} is not supported"}
        if (size := len(asked["q"])) > self.character_limit:
            return 400, {"error": f"Invalid request: request ({size}) exceeds text limit"}
        answer = BeautifulSoup(f"<p>{self._translated(asked['q'])}</p>", "html.parser")
        return 200, {"translatedText": answer.p.decode_contents()}

    def _chat(self, handler, asked):
        if (given := handler.headers["Authorization"]) != f"Bearer {KEY}":
            return 401, {"error": {"message": f"Incorrect API key provided: {given}"}}
        text = asked["messages"][-1]["content"].removeprefix("<p>").removesuffix("</p>")
        if len(text) > self.character_limit:
            return 400, {"error": {"message": "This model's maximum context length is 2048."}}
        message = {"role": "assistant", "content": self.frame.format(self._translated(text))}
        return 200, {"choices": [{"message": message, "finish_reason": self.finish_reason}]}


@contextlib.contextmanager
def running_translator(settings):
    with running_website() as site:
        yield Translator(site, settings)
