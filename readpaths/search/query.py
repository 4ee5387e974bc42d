"""What a reader typed, as conditions that a text must all meet. No character is an operator."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from readpaths.search.words import Word, stem, stems_of, words_in

MAX_LENGTH = 200
SHORTEST_PREFIX = 2

PIECE = re.compile(r'["“”„«「](?P<quoted>[^"“”«»「」]+)["“”»」]|\S+')

# English and Indonesian. A text that answers a question seldom repeats the words that ask it.
ASKING = re.compile(
    r"(how|what|why|when|where|which|who)(['’]s)?|apa(kah)?|bagaimana|mengapa|kenapa|kapan",
    re.IGNORECASE,
)
FILLER = re.compile(
    r"an?|the|is|are|do|does|can|should|i|we|you|my|to|itu|cara|saya|yang", re.IGNORECASE
)


class Condition(NamedTuple):
    """These words in a row, the last perhaps unfinished; or else any of the stems."""

    words: tuple[str, ...]
    is_prefix: bool = False
    stems: frozenset[str] = frozenset()


def parse(query: str, languages: Sequence[str]) -> list[Condition]:
    """Stems are those of all `languages`, because a page may show text in any of them."""
    conditions = (
        _spaced(run, languages, exact=bool(piece["quoted"]))
        if not run[0].unspaced
        else _paired(run)
        for piece in _subject(list(PIECE.finditer(query)))
        for run in _runs(piece[0])
    )
    return list(dict.fromkeys(conditions))


def _subject(pieces: list[re.Match[str]]) -> list[re.Match[str]]:
    """Of a question, only what it is about."""
    if not pieces or not ASKING.fullmatch(pieces[0][0]):
        return pieces
    rest = [each for each in pieces[1:] if any(words_in(each[0])) and not FILLER.fullmatch(each[0])]
    return rest or pieces


def _runs(text: str) -> Iterator[list[Word]]:
    for unspaced, group in itertools.groupby(words_in(text), lambda word: word.unspaced):
        run: list[Word] = []
        for word in group:
            if unspaced and run and word.start >= run[-1].end:
                yield run
                run = []
            run.append(word)
        yield run


def _spaced(run: list[Word], languages: Sequence[str], *, exact: bool) -> Condition:
    words = tuple(word.text for word in run)
    if exact:
        return Condition(words)
    # 1.3 is not the start of 1.37.
    is_prefix = len(words[-1]) >= SHORTEST_PREFIX and not words[-1][-1].isdigit()
    stems = set[str]()
    if len(run) == 1:
        stems = {each for language in languages for each in stems_of(run[0], language)}
    elif run[0].compound == "".join(words):
        stems = {stem(run[0].compound, language) for language in languages}
    return Condition(words, is_prefix, frozenset(stems))


def _paired(run: list[Word]) -> Condition:
    if len(run) == 1:
        return Condition((run[0].text,), is_prefix=True)
    return Condition(tuple(word.text for word in run[:-1]))
