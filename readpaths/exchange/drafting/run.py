"""Sends a workload to the machine, and saves the drafts as they come.

No transaction is open while it waits, so each save first checks that its text is as it was planned.
"""

import itertools
import time
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import lock
from articles.actors import Actor
from articles.errors import Missing, Refused
from articles.languages import blocks
from articles.models import Item
from articles.publishing.version import lock_site
from readpaths import machine
from readpaths.actions.translate import BadTranslation, Translation, follow_source, translate
from readpaths.exchange.catalogues.units import Placed, placed_units
from readpaths.exchange.drafting.plan import (
    Question,
    Workload,
    draftable_units,
    is_for_people,
    questions_of,
    recall,
)
from readpaths.models import Site, glossary_for

# A save records a whole item, so it is not made for each paragraph.
_SAVE_EVERY_SECONDS = 2
_SAVE_EVERY_TEXTS = 50
_REASONS_KEPT = 200


class Answer(NamedTuple):
    text: str
    # Why there is no text.
    reason: str = ""


@dataclass
class Tally:
    """Counts fields and paragraphs."""

    total: int = 0
    drafted: int = 0
    left: int = 0
    # For the first of those left: where it stands, and why.
    reasons: list[tuple[str, str]] = field(default_factory=list)
    # Why it ended early.
    failure: str = ""

    @property
    def done(self) -> int:
        return self.drafted + self.left

    def leave(self, placed: Placed, reason: str) -> None:
        self.left += 1
        if len(self.reasons) < _REASONS_KEPT:
            self.reasons.append((placed.label, reason))


def require_machine() -> None:
    if not machine.is_set_up():
        raise Refused(_("Machine translation is off. An operator can set READPATHS_TRANSLATOR."))


def run_drafts(actor: Actor, workload: Workload) -> Generator[Tally]:
    """Yields the tally first, and after each save. To stop, stop asking for the next."""
    tally = Tally(workload.total + len(workload.left))
    for placed, reason in workload.left:
        tally.leave(placed, reason)
    yield tally
    try:
        for item in workload.lagging:
            with suppress(Missing):
                follow_source(actor, item, workload.language)
        for batch in _as_answered(workload):
            by_item: dict[Item, list[tuple[Placed, str]]] = defaultdict(list)
            for placed, answer in batch:
                if answer.text:
                    by_item[placed.item].append((placed, answer.text))
                else:
                    tally.leave(placed, answer.reason)
            for item, drafts in by_item.items():
                refused = _save(actor, item, workload, drafts)
                tally.drafted += len(drafts) - len(refused)
                for placed, reason in refused:
                    tally.leave(placed, reason)
            yield tally
    except Refused as refusal:
        tally.failure = str(refusal)
        yield tally


def suggest(placed: Placed) -> Answer:
    """A draft of one field or paragraph, which is not saved."""
    if is_for_people(placed):
        return Answer("", _("Links and code are not sent to a machine."))
    questions, language = questions_of(placed), placed.unit.language
    # Whoever asks has seen the text that is there, and wants another.
    known = recall(questions, language).items()
    answers = {each: Answer(text) for each, text in known if text != placed.unit.text}
    with machine.within_a_request():
        answers.update(_ask([each for each in questions if each not in answers], language))
    return _answer_for(placed, answers)


def _as_answered(workload: Workload) -> Iterator[list[tuple[Placed, Answer]]]:
    """With each batch, the texts whose last answer it brings."""
    turns = {question: turn for turn, question in enumerate(_in_order(workload.to_send))}
    waiting, answers = defaultdict(list), dict[Question, Answer]()
    for placed in workload.wanted:
        awaited = (each for each in questions_of(placed) if each in turns)
        waiting[max(awaited, key=turns.__getitem__, default=None)].append(placed)
    for batch in _in_batches(workload):
        answers |= batch
        ready = [placed for each in (None, *batch) for placed in waiting.pop(each, ())]
        yield [(placed, _answer_for(placed, answers)) for placed in ready]


def _answer_for(placed: Placed, answers: dict[Question, Answer]) -> Answer:
    questions = questions_of(placed)
    if not placed.is_whole_body:
        return answers[questions[0]]
    if refused := [answers[each] for each in questions if not answers[each].text]:
        return refused[0]
    texts = {each.source: answers[each].text for each in questions}
    parts = blocks.split(placed.unit.source)
    return Answer(blocks.join(replace(p, text=texts.get(p.text, p.text)) for p in parts))


def _in_batches(workload: Workload) -> Iterator[dict[Question, Answer]]:
    """What had arrived when the service stopped is a batch too."""
    yield {question: Answer(text) for question, text in workload.known.items()}
    batch: dict[Question, Answer] = {}
    saved_at = time.monotonic()
    try:
        for question, answer in _ask(workload.to_send, workload.language):
            batch[question] = answer
            if len(batch) >= _SAVE_EVERY_TEXTS or time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                yield batch
                batch, saved_at = {}, time.monotonic()
    except (machine.Stopped, KeyboardInterrupt):
        yield batch
        raise
    yield batch


def _in_order(questions: Iterable[Question]) -> list[Question]:
    """Those that can share a request stand together."""
    return sorted(questions, key=lambda each: each[:2])


def _ask(questions: Iterable[Question], language: str) -> Iterator[tuple[Question, Answer]]:
    glossary, ordered = glossary_for(language), _in_order(questions)
    for (code, is_markdown), group in itertools.groupby(ordered, lambda each: each[:2]):
        asked = list(group)
        drafts = machine.drafts(
            [question.source for question in asked],
            source=code,
            target=language,
            glossary=glossary,
            is_markdown=is_markdown,
            labels=[question.labels for question in asked],
        )
        for question, draft in zip(asked, drafts, strict=True):
            yield question, Answer(draft.text, draft.reason)


@transaction.atomic
def _save(
    actor: Actor, item: Item, workload: Workload, drafts: Sequence[tuple[Placed, str]]
) -> list[tuple[Placed, str]]:
    """Returns those that were not saved, each with the reason."""
    lock_site()
    try:
        item = lock(Site.stored() if isinstance(item, Site) else item)
    except Missing as gone:
        return [(placed, str(gone)) for placed, _text in drafts]
    units = draftable_units(placed_units([item], workload.language))
    now = {placed.address: _standing(placed) for placed in units}
    fresh, refused = [], []
    for placed, text in drafts:
        if now.get(placed.address) == _standing(placed):
            fresh.append((placed, text))
        else:
            refused.append((placed, _("Someone edited it meanwhile.")))
    while fresh:
        translations = [
            Translation(p.unit.part, p.unit.field, text, machine=True, paragraph=p.key)
            for p, text in fresh
        ]
        try:
            translate(actor, item, workload.language, translations, replace=workload.may_replace)
            break
        except BadTranslation as error:
            refused.append((fresh.pop(error.index)[0], str(error)))
    return refused


def _standing(placed: Placed) -> tuple[object, ...]:
    unit = placed.unit
    return unit.source_language, unit.source, unit.text, unit.state, unit.machine
