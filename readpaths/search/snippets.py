"""The part of a text that matched, with the matching words marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from articles.languages import Text
from readpaths.search.query import Condition
from readpaths.search.words import Word, roughly_folded, stems_of, words_in

LENGTH = 220
LEAD_IN = 60
# So much of a hit is compared word by word, which finds even "dying" for "die". That is slow, so
# in the rest only words that are spelt somewhat like the query's are compared.
_READ_CLOSELY = 1000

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
    closely = _READ_CLOSELY
    for passage in passages:
        if (start := _first_match(passage, conditions, closely)) is not None:
            return mark(_excerpt(passage, start), conditions)
        closely = max(0, closely - len(passage.value))
    return Marked(_excerpt(passages[0], 0) if passages else Text("", language))


def _first_match(passage: Text, conditions: Sequence[Condition], closely: int) -> int | None:
    # Folding changes lengths but no line break, so a word is found again by the number of its line.
    column = passage.value.replace(" ", "\n").replace("。", "\n")
    lines, tried = column.split("\n"), set[str]()
    # Room for a phrase, and for punctuation that stands alone between its words.
    reach = 2 * max((len(each.words) - 1 for each in conditions), default=0)

    def match_in(first: int, last: int) -> int | None:
        if (value := "\n".join(lines[first : last + 1])) in tried:
            return None
        tried.add(value)
        spans = mark(Text(value, passage.language), conditions).spans
        return sum(map(len, lines[:first])) + first + spans[0][0] if spans else None

    if closely and (start := match_in(0, column.count("\n", 0, closely))) is not None:
        return start
    if len(column) <= closely:
        return None
    folded, line, done = roughly_folded(column), 0, 0
    clues = {clue for each in conditions for clue in _clues(each, passage.language)}
    clues = {clue for clue in clues if not any(other in clue for other in clues - {clue})}
    places = (found.start() for clue in clues for found in re.finditer(re.escape(clue), folded))
    for place in sorted(places):
        line, done = line + folded.count("\n", done, place), place
        if (start := match_in(max(0, line - reach), line + reach)) is not None:
            return start
    return None


def _clues(condition: Condition, language: str) -> Iterator[str]:
    """Letters of which a match holds some. A stem may differ from its word at either end."""
    word = max(condition.words, key=len)
    yield word
    own = condition.stems.intersection(stems_of(Word(word, 0, 0), language))
    for marked in own or condition.stems:
        stem = marked.rpartition("_")[2]
        sure = max(2, len(stem) - (2 if len(stem) > 6 else 1))
        yield from (word[:sure], stem[:sure])
        if len(stem) > 3:
            yield stem[1:]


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
