"""Works out what a machine would be sent, and sends and writes nothing."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.languages import status
from articles.languages.blocks import split
from articles.languages.memory import remembered
from articles.languages.paragraphs import lags
from articles.languages.status import State
from articles.models import Article, Item
from readpaths.actions.documents.identity import articles_of
from readpaths.exchange.catalogues.units import (
    WITHOUT_DRAFTS,
    Placed,
    all_of,
    by_paragraph,
    placed_units,
)
from readpaths.machine.shield import labels_in
from readpaths.models import Path, Site


class Question(NamedTuple):
    """One text as a machine gets it. Units that ask the same share the answer."""

    source_language: str
    is_markdown: bool
    source: str
    # Those of its `[labels]` that its article defines as links.
    labels: tuple[str, ...]


def questions_of(placed: Placed) -> list[Question]:
    """One, or for a body that is drafted whole, one for each block that has words."""
    unit = placed.unit
    sources = [unit.source]
    if placed.is_whole_body:
        sources = [block.text for block in split(unit.source) if not block.is_carried]
    whole = placed.item.texts(unit.field)[unit.source_language] if placed.paragraph else unit.source
    return [
        Question(unit.source_language, placed.is_markdown, source, labels_in(source, whole))
        for source in dict.fromkeys(sources)
    ]


@dataclass
class Workload:
    language: str
    may_replace: bool = False
    # The fields and paragraphs that want a draft, in reading order.
    wanted: list[Placed] = field(default_factory=list)
    # The answers that the site has already.
    known: dict[Question, str] = field(default_factory=dict)
    # How many outdated texts are left alone, because people wrote or accepted them.
    spared: int = 0
    # What cannot be drafted, and why.
    left: list[tuple[Placed, str]] = field(default_factory=list)
    # Those whose body only has to follow its source, for which nothing is sent.
    lagging: list[Item] = field(default_factory=list)

    @cached_property
    def questions(self) -> list[Question]:
        """With their repeats."""
        return [question for placed in self.wanted for question in questions_of(placed)]

    @cached_property
    def to_send(self) -> list[Question]:
        return [each for each in dict.fromkeys(self.questions) if each not in self.known]

    @property
    def characters(self) -> int:
        return sum(len(question.source) for question in self.to_send)

    @property
    def total(self) -> int:
        return len(self.wanted)

    @property
    def reused(self) -> int:
        """How many drafts cost nothing: those that are known, and the repeats."""
        return len(self.questions) - len(self.to_send)

    @property
    def fingerprint(self) -> str:
        """It differs if a run would no longer do what was shown."""
        wanted = [(placed.address, placed.unit.text) for placed in self.wanted]
        return status.digest(repr([self.to_send, wanted, [item.pk for item in self.lagging]]))


def items_under(item: Item) -> list[Item]:
    """A path comes with its articles, and the site with all else that has no drafts."""
    if isinstance(item, Site):
        return [each for model in WITHOUT_DRAFTS for each in all_of(model)]
    return [item, *articles_of(item)] if isinstance(item, Path) else [item]


def plan_drafts(
    actor: Actor,
    items: Sequence[Item],
    language: str,
    *,
    replace: bool = False,
    titles_only: bool = False,
) -> Workload:
    """It leaves out the kinds of item that `actor` may not translate into `language`.

    `replace` takes in people's outdated texts. `titles_only` leaves out the rest of each article.
    """
    workload, drafted = Workload(language, replace), {}
    fields = list(_fields(actor, items, language, titles_only))
    workload.lagging = [f.item for f in fields if f.has_draft and lags(f.item, f.unit)]
    for placed in draftable_units(fields):
        unit = placed.unit
        if unit.proposal or unit.state == State.CURRENT:
            # An earlier run may have paid for it, and stopped before it came to a repeat.
            if (unit.proposal or unit.machine) and not placed.is_whole_body:
                drafted[questions_of(placed)[0]] = unit.proposal or unit.text
        elif not (unit.text and placed.has_draft):
            # Without a draft it is only proposed, and so replaces nothing.
            workload.wanted.append(placed)
        elif placed.is_whole_body and status.marks_of(unit).by_person:
            why = _("Its paragraphs do not pair up with the source’s, so it was left as it is.")
            workload.left.append((placed, why))
        elif unit.machine or replace:
            workload.wanted.append(placed)
        else:
            workload.spared += 1
    workload.known = {each: drafted[each] for each in workload.questions if each in drafted}
    workload.known |= recall(workload.questions, language)
    return workload


def draftable_units(fields: Iterable[Placed]) -> Iterator[Placed]:
    """A proposal is for a whole field, so without drafts none is cut."""
    for whole in fields:
        for placed in by_paragraph(whole) if whole.has_draft else [whole]:
            if not is_for_people(placed):
                yield placed


def is_for_people(placed: Placed) -> bool:
    """Code is never sent, and no machine can find a linked page in another language."""
    return placed.unit.field == "url" or bool(placed.paragraph and placed.paragraph.is_carried)


def recall(questions: Sequence[Question], language: str) -> dict[Question, str]:
    found: dict[Question, str] = {}
    for code in {question.source_language for question in questions}:
        asked = [question for question in questions if question.source_language == code]
        texts = remembered([question.source for question in asked], code, language)
        found |= {each: texts[each.source] for each in asked if each.source in texts}
    return found


def _fields(
    actor: Actor, items: Sequence[Item], language: str, titles_only: bool
) -> Iterator[Placed]:
    for model, group in itertools.groupby(items, type):
        if language in actor.languages(model):
            for whole in placed_units(list(group), language):
                if not (titles_only and model is Article) or whole.unit.field == "title":
                    yield whole
