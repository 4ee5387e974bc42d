"""Cuts text into the words that are indexed and looked for.

This happens here, not in the database, so that SQLite and PostgreSQL find the same things.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import Stemmer

from articles.languages import Text

WORD_LENGTH = 40

# Scripts without spaces: Thai, Lao, Burmese, Khmer, Chinese and Japanese. Korean too, which glues
# particles to its words. They are indexed as overlapping pairs of characters.
UNSPACED = (
    "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc\u3400-\u9fff"
    "\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
# Accents, and the optional vowels of Hebrew and Arabic. Other scripts' marks are their letters.
ACCENTS = re.compile(
    "(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670]"
)
STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# Persian and Arabic keyboards type the same two letters, yeh and kaf, as different characters.
_ARABIC_LETTERS = str.maketrans("\u06cc\u06a9", "\u064a\u0643")
# "The" with what may be glued in front of it, or "and" alone. Snowball leaves "and the" on.
_ARABIC_PREFIX = re.compile("^(?:[وف]?(?:[بك]?ال|لل)(?=..)|و(?=...))")
# It parts a Persian word from its affixes, and many people type a space or nothing for it.
_HALF_SPACE = "\u200c"


class _Word(NamedTuple):
    text: str
    start: int
    end: int
    unspaced: bool = False


class Word(_Word):
    # Of a word that a half space ties to others: all of them, written as one.
    compound = ""


def words_in(text: str) -> Iterator[Word]:
    """Punctuation separates, so "kube-proxy" and "1.37" are two words each; "C++" is one."""
    for found in _word_pattern().finditer(text):
        if found["unspaced"]:
            yield from _pairs(found[0], found.start())
        elif _HALF_SPACE in found["word"]:
            yield from _parts(found["word"], found.start("word"))
        elif folded := fold(found["word"]):
            yield Word(folded, *found.span("word"))


def stems_of(word: Word, language: str) -> list[str]:
    """What it has in common with its other forms and spellings."""
    if word.text.isascii() and not word.compound:
        return [stem(word.text, language)]
    forms = (word.text, word.compound, _ARABIC_PREFIX.sub("", word.text))
    return [stem(form, language) for form in dict.fromkeys(forms) if form]


def terms_of(words: Sequence[tuple[Word, str]]) -> list[str]:
    """Of words with their languages: all in order, for phrases and prefixes; then stems, once."""
    spaced = {(word.text, word.compound, code): word for word, code in words if not word.unspaced}
    stems = {each: None for (*_, code), word in spaced.items() for each in stems_of(word, code)}
    return [*(word.text for word, _code in words), *stems]


def terms_in(texts: Iterable[Text]) -> list[str]:
    """As `terms_of` their words. No word spans a space, so what they repeat is cut only once."""
    words, stems = list[str](), list[str]()
    known: dict[str, dict[str, str]] = defaultdict(dict)
    for text in texts:
        language, cut = text.language, known[text.language]
        for run in text.value.split():
            if run not in cut:
                if word := _plain_word(run):
                    cut[run] = word
                    stems.append(stem(word, language))
                else:
                    found = [(each, language) for each in words_in(run)]
                    terms = terms_of(found)
                    cut[run] = " ".join(terms[: len(found)])
                    stems += terms[len(found) :]
            words.append(cut[run])
    return [*" ".join(words).split(), *dict.fromkeys(stems)]


def spellings_in(text: str) -> Counter[tuple[str, str, bool]]:
    """How often it has each word, by the word, its spelling there, and whether it is unspaced."""
    counts = Counter[tuple[str, str, bool]]()
    for run, count in Counter(text.split()).items():
        if plain := _plain_word(run):
            counts[plain, run.rstrip(".,"), False] += count
        else:
            for word in words_in(run):
                counts[word.text, run[word.start : word.end], word.unspaced] += count
    return counts


@lru_cache(maxsize=20_000)
def fold(word: str) -> str:
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", word).casefold()).translate(STROKES)
    # A few single characters, such as ½, unfold into punctuation that an index would choke on.
    kept = "".join(c for c in bare if c in "+#" or unicodedata.category(c)[0] in "LMN")
    kept = re.sub(r"\d", lambda digit: str(int(digit[0])), kept).translate(_ARABIC_LETTERS)
    return unicodedata.normalize("NFC", kept)[:WORD_LENGTH]


def roughly_folded(text: str) -> str:
    """Holds each of the text's words as `fold` gives it, and is far quicker than cutting them."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text).casefold()
    for character in set(text.encode().translate(None, bytes(range(128))).decode()):
        if (folded := fold(character)) != character:
            text = text.replace(character, folded)
    return text


@lru_cache(maxsize=20_000)
def stem(word: str, language: str) -> str:
    """Marked with its language, so that it cannot match a word, or another language's stem."""
    code = {"nb": "no", "nn": "no"}.get(language, language.partition("-")[0])
    try:
        # A new one each time, because stemmers cannot be shared between threads.
        return f"_{code}_{Stemmer.Stemmer(code, 0).stemWord(word)}"
    except KeyError:
        return word


def _plain_word(run: str) -> str:
    """A shortcut past `words_in` for the commonest run. Empty for any other."""
    word = run.rstrip(".,")
    return word.lower()[:WORD_LENGTH] if word.isascii() and word.isalpha() else ""


def _parts(compound: str, start: int) -> Iterator[Word]:
    for part in re.finditer(f"[^{_HALF_SPACE}]+", compound):
        if folded := fold(part[0]):
            word = Word(folded, start + part.start(), start + part.end())
            word.compound = fold(compound)
            yield word


def _pairs(run: str, start: int) -> Iterator[Word]:
    """The last is a single character, so that every character starts a word."""
    characters = [found.span() for found in re.finditer(".[\u3099\u309a\uff9e\uff9f]?", run)]
    for index, (first, _end) in enumerate(characters):
        end = characters[min(index + 1, len(characters) - 1)][1]
        if folded := fold(run[first:end]):
            yield Word(folded, start + first, start + end, unspaced=True)


@cache
def _word_pattern() -> re.Pattern[str]:
    # \w leaves out combining marks, and with them the vowels of Hindi.
    basic = map(chr, range(0x10000))
    marks = "".join(c for c in basic if unicodedata.category(c) in {"Mn", "Mc"})
    letter = rf"[^\W_{UNSPACED}]"
    word = rf"{letter}(?:{letter}|[{marks}{_HALF_SPACE}])*(?:(?:\+\+|#)(?!\w))?"
    # The v of "v1.37" is dropped, so that "1.37" finds it.
    return re.compile(rf"(?P<unspaced>[{UNSPACED}]+)|(?:[vV](?=\d+\.\d))?(?P<word>{word})")
