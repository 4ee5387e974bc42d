"""The part of a text that matched, with the matching words marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from articles.languages import Text
from readpaths.search.query import Condition
from readpaths.search.words import Word, stems_of, words_in

LENGTH = 220
LEAD_IN = 60

Span = tuple[int, int]


@dataclass(frozen=True)
class Marked:
    text: Text
    spans: tuple[Span, ...] = ()

    @property
    def html(self) -> SafeString:
        """Escaped text, with `<mark>` around each match."""
        value, parts, done = self.text.value, [], 0
        for start, end in self.spans:
            parts.append(format_html("{}<mark>{}</mark>", value[done:start], value[start:end]))
            done = end
        return SafeString("".join(parts) + escape(value[done:]))


def mark(text: Text, conditions: Sequence[Condition]) -> Marked:
    words, merged = list(words_in(text.value)), list[Span]()
    found = (span for each in conditions for span in _matches(words, text.language, each))
    for start, end in sorted(found):
        if merged and start <= merged[-1][1]:
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return Marked(text, tuple(merged))


def snippet(passages: Sequence[Text], conditions: Sequence[Condition], language: str) -> Marked:
    """Around the first match; where only the title matched, the start of the first passage."""
    for passage in passages:
        if spans := mark(passage, conditions).spans:
            return mark(_excerpt(passage, spans[0][0]), conditions)
    return Marked(_excerpt(passages[0], 0) if passages else Text("", language))


def _matches(words: Sequence[Word], language: str, condition: Condition) -> Iterator[Span]:
    *first, last = condition.words
    for index, word in enumerate(words):
        is_last = word.text.startswith(last) if condition.is_prefix else word.text == last
        before = words[max(index - len(first), 0) : index]
        if is_last and [each.text for each in before] == first:
            end = word.start + len(last) if word.unspaced and condition.is_prefix else word.end
            yield (before[0] if before else word).start, end
        elif condition.stems and condition.stems.intersection(stems_of(word, language)):
            yield word.start, word.end


def _excerpt(text: Text, position: int) -> Text:
    value, start = text.value, max(position - LEAD_IN, 0)
    if start:
        start = value.find(" ", start, position) + 1 or start
    end = start + LENGTH
    if end < len(value) and (space := value.rfind(" ", end - LEAD_IN, end)) > 0:
        end = space
    return Text("…" * bool(start) + value[start:end] + "…" * (end < len(value)), text.language)
