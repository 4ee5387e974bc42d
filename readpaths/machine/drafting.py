"""Shields texts, sends them in batches, and checks what comes back."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from readpaths.machine.checks import check_structure, check_words
from readpaths.machine.client import Stopped, Unusable, too_long
from readpaths.machine.services import SERVICES, Service
from readpaths.machine.shield import Passage, passages_of, terms_in, with_translations, words_of


class Drafted(NamedTuple):
    """Has either a text, or the reason why it has none."""

    text: str = ""
    reason: str = ""


def is_set_up() -> bool:
    return bool(settings.TRANSLATOR)


def drafts(
    texts: Sequence[str],
    *,
    source: str,
    target: str,
    glossary: Mapping[str, str],
    is_markdown: bool,
    labels: Sequence[Sequence[str]] = (),
) -> Iterator[Drafted]:
    """One for each text, in order and as they arrive. Raises `Stopped` if no more can come.

    A term that `glossary` maps to itself is left untranslated. `labels` come from `labels_in`.
    """
    if not is_set_up():
        raise Stopped(_("No translation service is set up. See READPATHS_TRANSLATOR."))
    texts = [text.replace("\r\n", "\n").replace("\r", "\n") for text in texts]
    with closing(SERVICES[settings.TRANSLATOR](source, target)) as service:
        terms = terms_in(texts, glossary)
        translated = {term: text for term, text in terms.items() if term != text}
        if translated and service.learn(translated):
            terms = {term: text for term, text in terms.items() if term == text}
        labelled = zip(texts, labels or [()] * len(texts), strict=True)
        shielded = [_shielded(text, is_markdown, terms, own) for text, own in labelled]
        answers = _Answers(service, [p.sent for each in shielded for p in each or ()])
        for text, passages in zip(texts, shielded, strict=True):
            if passages is None:
                yield Drafted(reason=_("Its Markdown could not be kept safe from the machine."))
                continue
            try:
                draft = with_translations(text, passages, [answers.to(p.sent) for p in passages])
                if is_markdown:
                    check_structure(text, draft)
            except Unusable as error:
                yield Drafted(reason=str(error))
            else:
                yield Drafted(draft)


def _shielded(
    text: str, is_markdown: bool, terms: Mapping[str, str], labels: Sequence[str]
) -> list[Passage] | None:
    """None if even its own words would not fit back in: nobody should pay for sending those."""
    with suppress(Unusable):
        passages = passages_of(text, is_markdown=is_markdown, terms=terms, labels=labels)
        if is_markdown:
            check_structure(text, with_translations(text, passages, [p.sent for p in passages]))
        return passages
    return None


class _Answers:
    """Asks for a passage when it is needed, with as many of the next as fit, and none twice."""

    def __init__(self, service: Service, passages: list[str]) -> None:
        self.service = service
        self.waiting = [p for p in dict.fromkeys(passages) if any(map(str.isalpha, words_of(p)))]
        self.places = {passage: place for place, passage in enumerate(self.waiting)}
        self.known: dict[str, str | Unusable] = {}

    def to(self, passage: str) -> str:
        if passage not in self.places:
            # It has only terms of the glossary.
            return passage
        if passage not in self.known:
            self._ask(self._batch_from(self.places[passage]))
        if isinstance(answer := self.known[passage], Unusable):
            raise answer
        source, target = (c.partition("-")[0] for c in (self.service.source, self.service.target))
        check_words(passage, answer, is_same_language=source == target)
        return answer

    def _batch_from(self, place: int) -> list[str]:
        batch, room = [], self.service.bytes_at_once
        for passage in self.waiting[place : place + self.service.texts_at_once]:
            room -= len(json.dumps(passage, ensure_ascii=False).encode()) + 2
            if room < 0 or passage in self.known:
                break
            batch.append(passage)
        if not batch:
            raise too_long()
        return batch

    def _ask(self, batch: list[str]) -> None:
        try:
            self.known.update(zip(batch, self.service.translate(batch), strict=True))
        except Unusable as error:
            if batch[1:]:
                self._ask(batch[: len(batch) // 2])
            else:
                self.known[batch[0]] = error
