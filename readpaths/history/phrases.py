"""A change, first as it is found and then as it is told."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from articles.languages import direction
from readpaths.history.names import Ref, names_of
from readpaths.history.words import Piece, word_diff


@dataclass(frozen=True)
class Change:
    """Plain text throughout. A change of text also has both versions, and their language."""

    sentence: str
    before: str = ""
    after: str = ""
    language: str = ""
    # All the text of a stage or a step that came or went, each as the four values above.
    texts: Sequence[tuple[str, str, str, str]] = ()

    def __str__(self) -> str:
        return self.sentence

    @property
    def direction(self) -> str:
        return direction(self.language) if self.language else "auto"

    @property
    def text_changes(self) -> list["Change"]:
        return [Change(*each) for each in self.texts]

    @property
    def words(self) -> list[Piece]:
        return word_diff(self.before, self.after)


class _Phrase(NamedTuple):
    message: str
    values: dict[str, object]
    before: str = ""
    after: str = ""
    language: str = ""


class Phrase(_Phrase):
    """A change whose `values` may still be references, so that all are looked up together."""

    texts: Sequence["Phrase"] = ()

    def with_texts(self, texts: Sequence["Phrase"]) -> "Phrase":
        phrase = Phrase(*self)
        phrase.texts = texts
        return phrase


def told(phrases: Sequence[Phrase]) -> list[Change]:
    every = (each for phrase in phrases for each in (phrase, *phrase.texts))
    names = names_of(ref for each in every for v in each.values.values() for ref in _refs(v))
    return [_told(phrase, names) for phrase in phrases]


def _refs(value: object) -> list[Ref]:
    return [
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, Ref)
    ]


def _told(phrase: Phrase, names: dict[Ref, str]) -> Change:
    texts = tuple((_sentence(t, names), t.before, t.after, t.language) for t in phrase.texts)
    return Change(_sentence(phrase, names), phrase.before, phrase.after, phrase.language, texts)


def _sentence(phrase: Phrase, names: dict[Ref, str]) -> str:
    # Titles have commas of their own, so each one in a list of them is quoted.
    forms = {"titles": _("“%(title)s”")}
    return phrase.message % {
        key: ", ".join(forms.get(key, "%(title)s") % {"title": names[ref]} for ref in _refs(v)) or v
        for key, v in phrase.values.items()
    }
