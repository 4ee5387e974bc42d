"""Tells which of the files that are new to a folder are old ones under another name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from articles.models import Article
from readpaths.actions.documents.three_way import ITEM
from readpaths.exchange.entry_groups import Groups
from readpaths.formats.entries import PENDING_LINK, Entry
from readpaths.models import Baseline

# A clue that more articles share points to none. Dropping it keeps the search linear.
_TELLING = 5
# Links are left out of a text's words, as they are spelt otherwise once they are stored.
LINK_TARGET = re.compile(r"\]\([^)\s]*")

Text = tuple[set[str], list[frozenset[str]]]  # Its titles, and the words of each of its bodies.


def renamed(arrived: Groups, gone: Sequence[Article]) -> dict[str, Article]:
    """By key: the article with much the same body, or else the only one with the same title."""
    if not (arrived and gone):
        return {}
    old, new = _texts_of(gone), {key: _text_in(group) for key, group in arrived.items()}
    holders = defaultdict(list)
    for article, text in old.items():
        for clue in _clues(text):
            holders[clue].append(article)
    titled = Counter(title for titles, _bodies in new.values() for title in titles)
    pairs = []
    for key, text in new.items():
        telling = (holders[clue] for clue in _clues(text) if len(holders[clue]) <= _TELLING)
        votes = Counter(article for articles in telling for article in articles)
        # Ties go to the oldest, so that a preview and its import agree in any two processes.
        for article in sorted(votes, key=lambda each: (-votes[each], each.pk))[:_TELLING]:
            titles = text[0] & old[article][0]
            is_namesake = any(titled[t] == len(holders["title", t]) == 1 for t in titles)
            score = _closeness(text, old[article])
            if score > 0.5 or is_namesake:
                pairs.append((score + bool(titles) / 2, key, article))
    return dict(_best(pairs))


def copies(groups: Groups, candidates: dict[str, list[Article]]) -> dict[str, Article]:
    """By key: the one of its candidates whose body is, or was when imported, all but the same."""
    old = _texts_of([article for articles in candidates.values() for article in articles])
    pairs = [
        (score, key, article)
        for key, articles in candidates.items()
        for article in articles
        if (score := _closeness(_text_in(groups[key]), old[article])) > 0.9
    ]
    return dict(_best(pairs))


def _closeness(one: Text, other: Text) -> float:
    return max((share_of(a, b) for a in one[1] for b in other[1]), default=0)


def words_in(body: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", LINK_TARGET.sub("", PENDING_LINK.sub("", body))))


def share_of(one: frozenset[str], other: frozenset[str]) -> float:
    """How much of their words two texts have in common, from 0 to 1."""
    return 1 if one == other else len(one & other) / len(one | other)


def _best(pairs: list[tuple[float, str, Article]]) -> Iterator[tuple[str, Article]]:
    taken: set[object] = set()
    for _score, key, article in sorted(pairs, key=lambda pair: -pair[0]):
        if taken.isdisjoint((key, article)):
            taken.update((key, article))
            yield key, article


def _text_in(group: Sequence[Entry]) -> Text:
    return _text((entry.title for entry in group), (entry.body for entry in group))


def _texts_of(articles: Sequence[Article]) -> dict[Article, Text]:
    """As they are, and as their files had them: an editor may have rewritten them since."""
    filed = dict(Baseline.objects.filter(article__in=articles).values_list("article", "said"))

    def versions(article: Article, field: str) -> list[str]:
        facts = filed.get(article.pk, {}).get(ITEM, {})
        said = (text for name, text in facts.items() if name.startswith(f"{field}/"))
        return [*article.texts(field).values(), *said]

    return {each: _text(versions(each, "title"), versions(each, "body")) for each in articles}


def _text(titles: Iterable[str], bodies: Iterable[str]) -> Text:
    return set(filter(None, titles)), [words_in(body) for body in set(bodies) if body]


def _clues(text: Text) -> set[object]:
    titles, bodies = text
    return {*(("title", title) for title in titles), *bodies}.union(*bodies)
