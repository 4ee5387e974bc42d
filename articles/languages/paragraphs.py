"""A body's translation, paragraph by paragraph.

The translation stays one text. Its blocks stand in the order of the source that its `Basis` names,
and the row's marks say which of them are missing, outdated or a machine's.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from articles.languages import status
from articles.languages.blocks import Block, join, split
from articles.languages.marks import Marks
from articles.languages.matching import MOST_BLOCKS, alike, matched
from articles.languages.status import State, Unit
from articles.models import Basis, Item


@dataclass(frozen=True)
class Paragraph:
    # Follows from its source, so it stays when others are inserted or moved.
    key: str
    source: str
    # "" if it is missing. One that is carried has its source here, until someone edits it.
    text: str = ""
    state: State = State.MISSING
    # Of an outdated one: the source that it was right for, or "" if it came in unsure.
    former: str = ""
    is_carried: bool = False
    machine: bool = False

    @property
    def by_person(self) -> bool:
        return bool(self.text) and not self.machine and not self._is_copy

    @property
    def _is_copy(self) -> bool:
        return self.is_carried and self.text == self.source

    def written(self, text: str, source: str, machine: bool = False) -> "Paragraph":
        """With `text`, which was made from `source`."""
        if not text or (self.is_carried and text == self.source):
            return _untranslated(self.key, self.source, self.is_carried)
        state, former = (State.CURRENT, "") if source == self.source else (State.OUTDATED, source)
        return replace(self, text=text, state=state, former=former, machine=machine)


class Pair(NamedTuple):
    """A block of the stored translation."""

    # What it was made from.
    source: Block
    # "" if nobody has translated it.
    text: str
    machine: bool
    is_sure: bool


def paragraphs_of(item: Item, unit: Unit) -> list[Paragraph] | None:
    """In the source's order. None if it is no body, or its structure is not its source's."""
    if not status.is_body(item, unit) or len(blocks := split(unit.source)) > MOST_BLOCKS:
        return None
    if (pairs := pairs_of(unit)) is None:
        return None
    places, paragraphs = matched([pair.source for pair in pairs], blocks), []
    for place, (key, block) in enumerate(zip(_keys(blocks), blocks, strict=True)):
        paragraph = _untranslated(key, block.text, block.is_carried)
        if place in places:
            pair = pairs[places[place]]
            source = pair.source.text if pair.is_sure else ""
            paragraph = paragraph.written(pair.text, source, pair.machine)
        paragraphs.append(paragraph)
    return paragraphs if not pairs or fits(unit, paragraphs) else None


def lags(item: Item, unit: Unit) -> bool:
    """Whether a body needs work though no paragraph does: its source's order or code changed."""
    paragraphs = unit.state != State.CURRENT and paragraphs_of(item, unit)
    return bool(paragraphs and all(each.state == State.CURRENT for each in paragraphs))


def pairs_of(unit: Unit) -> list[Pair] | None:
    """In the translation's own order. None if its blocks cannot be told apart with certainty."""
    if not unit.text:
        return []
    row = Basis.objects.select_related("source").get(pk=unit.row) if unit.row else None
    if row and row.source_language != unit.source_language:
        return None
    marks = Marks.from_columns(row.marks, row.by_person) if row else Marks()
    made_from = row.source.text if row else unit.source
    sources, blocks, pairs = split(made_from or unit.source), split(unit.text), []
    if len(sources) != len(blocks):
        return None
    sources = [sources[n] for n in marks.order] or sources
    for place, (source, block) in enumerate(zip(sources, blocks, strict=True)):
        if place not in marks.formers and source.kind != block.kind:
            return None
        former = marks.formers.get(place, made_from and source.text)
        is_copy = place in marks.missing or (source.is_carried and source.text == block.text)
        source = replace(source, text=former or source.text)
        text = "" if is_copy else block.text
        pairs.append(Pair(source, text, place in marks.machine, is_sure=bool(former)))
    return pairs


def place_of(paragraphs: Sequence[Paragraph], key: str, source: str | None = None) -> int | None:
    """That of the one with this key, else of the one that `source` has been edited into since."""
    if (place := next((n for n, p in enumerate(paragraphs) if p.key == key), None)) is not None:
        return place
    left = {n: p for n, p in enumerate(paragraphs) if p.state != State.CURRENT or p.is_carried}
    same = [n for n, each in left.items() if source and each.former == source]
    close = alike({0: source or ""}, {n: each.source for n, each in left.items()})
    return next(iter(same + [n for n, _was in close]), None)


def assembled(unit: Unit, paragraphs: Sequence[Paragraph]) -> tuple[str, Marks]:
    """The body to store. Where a paragraph is missing, readers get its source."""
    places = list(enumerate(paragraphs))
    marks = Marks(
        machine=frozenset(n for n, each in places if each.machine),
        missing=frozenset(n for n, each in places if each.state == State.MISSING),
        formers={n: each.former for n, each in places if each.state == State.OUTDATED},
        by_person=any(each.by_person for each in paragraphs),
    )
    is_empty = marks.missing and not (marks.machine or marks.by_person)
    return "" if is_empty else _joined(unit, paragraphs), marks


def fits(unit: Unit, paragraphs: Sequence[Paragraph], written: Collection[int] = ()) -> bool:
    """Whether, once joined, they come apart as the same blocks, each of its source's kind.

    An outdated one may keep the kind that its source had, unless its place is in `written`.
    """
    sources, blocks = split(unit.source), split(_joined(unit, paragraphs))
    return len(sources) == len(blocks) and all(
        block.text == (each.text or each.source)
        and (block.kind == source.kind or (each.state == State.OUTDATED and n not in written))
        for n, (each, source, block) in enumerate(zip(paragraphs, sources, blocks, strict=True))
    )


def _joined(unit: Unit, paragraphs: Sequence[Paragraph]) -> str:
    both = zip(split(unit.source), paragraphs, strict=True)
    return join(replace(block, text=each.text or each.source) for block, each in both)


def _untranslated(key: str, source: str, is_carried: bool) -> Paragraph:
    if is_carried:
        return Paragraph(key, source, source, State.CURRENT, is_carried=True)
    return Paragraph(key, source)


def _keys(blocks: Sequence[Block]) -> list[str]:
    keys, met = [], Counter[str]()
    for stem in (status.digest(block.text)[:10] for block in blocks):
        keys.append(f"{stem}x{met[stem]}" if met[stem] else stem)
        met[stem] += 1
    return keys
