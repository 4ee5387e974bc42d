"""Articles that may belong in a stage or a path, by the words, tags and links of those in it.

Words are compared by TF-IDF. Each lookup has a limit, so a larger library costs little more.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from articles.languages import pick
from articles.models import Article, Tag, Tagging
from readpaths.library.links import links_from, links_to
from readpaths.models import DraftWords, Path, Stage, Step
from readpaths.models.parts import find_stage
from readpaths.search import engines
from readpaths.search.draft_index import Uses, main_words
from readpaths.search.query import Condition

# How many are read: of the steps, of the library to tell common words from rare, of the strongest
# stems, of the articles that have one stem or tag, of links, and of candidates.
_STEPS, _SAMPLE, _STEMS, _HOLDERS, _LINKS, _CANDIDATES = 40, 200, 40, 300, 2000, 150
# What each adds at most to a score, in which the closest words are worth 1.
_TAGS_WORTH, _LINKS_WORTH = 0.5, 0.3
# Below this cosine, two texts share words by chance.
_LEAST_LIKENESS = 0.02
_NAMED = 3

_Weights = dict[str, float]


class Suggestion(NamedTuple):
    article: Article
    reason: str


class _Clue(NamedTuple):
    article: int
    worth: float
    reason: str


def suggest(
    path: Path, stage_id: UUID | str | None = None, *, language: str, limit: int = 10
) -> list[Suggestion]:
    """The best first, and none that the path has. Words and tags are named in `language`."""
    stage = find_stage(path, stage_id) if stage_id else None
    steps = Step.objects.filter(stage__path=path).order_by("stage__order", "order")
    taken, numbers = set[int](), dict[int, int]()
    for number, (article, home) in enumerate(steps.values_list("article", "stage"), 1):
        taken.add(article)
        if stage is None or home == stage.pk:
            numbers.setdefault(article, number)
    seeds = list(numbers)[:: math.ceil(len(numbers) / _STEPS) or 1]
    clues = [*_by_links(seeds, numbers, taken), *_by_tags(seeds, taken, language)]
    clues += _by_words(stage or path, path, seeds, taken, _best(clues, _CANDIDATES), language)
    best = _best(clues, limit)
    articles = Article.for_lists().in_bulk(best)
    return [
        Suggestion(articles[pk], " · ".join([c.reason for c in clues if c.article == pk][:2]))
        for pk in best
        if pk in articles
    ]


def _best(clues: Iterable[_Clue], limit: int) -> list[int]:
    scores: dict[int, float] = defaultdict(float)
    for clue in clues:
        scores[clue.article] += clue.worth
    return sorted(scores, key=lambda pk: (-scores[pk], -pk))[:limit]


def _by_links(seeds: list[int], numbers: Mapping[int, int], taken: set[int]) -> list[_Clue]:
    outward = links_from(Q(article__in=seeds, is_live=False), _LINKS)
    inward = [(seed, other) for other, seed in links_to(seeds, _LINKS)]
    worth: dict[int, float] = defaultdict(float)
    reasons: dict[int, str] = {}
    for pairs, phrase in (
        (outward, _("Linked from step %(number)02d")),
        (inward, _("Links to step %(number)02d")),
    ):
        # One link among dozens says less than the only one.
        counts = Counter(seed for seed, _other in pairs)
        for seed, other in sorted(pairs, key=lambda pair: numbers[pair[0]]):
            if other not in taken:
                worth[other] += counts[seed] ** -0.5
                reasons.setdefault(other, phrase % {"number": numbers[seed]})
    return [_Clue(pk, _LINKS_WORTH * min(worth[pk], 1), reasons[pk]) for pk in reasons]


def _by_tags(seeds: list[int], taken: set[int], language: str) -> list[_Clue]:
    uses = Counter(Tagging.objects.filter(item__in=seeds).values_list("tag", flat=True))
    commonest = sorted(uses, key=lambda pk: (-uses[pk], pk))[:10]
    tags = Tag.objects.in_bulk(commonest)
    worth: dict[int, float] = defaultdict(float)
    names = defaultdict(list)
    for tag in (tags[pk] for pk in commonest if pk in tags):
        holders = tag.taggings.order_by("-pk").values_list("item", flat=True)[:_HOLDERS]
        name = pick(tag.texts("name"), language).value
        # A tag that hundreds have is worth half as much as a rare one.
        each = uses[tag.pk] / len(seeds) / (1 + len(holders) / _HOLDERS)
        for pk in set(holders) - taken:
            worth[pk] += each
            names[pk].append(name)
    phrase = _("Tagged: %(tags)s")
    return [
        _Clue(pk, _TAGS_WORTH * min(worth[pk], 1), phrase % {"tags": ", ".join(names[pk][:_NAMED])})
        for pk in worth
    ]


def _by_words(
    part: Stage | Path, path: Path, seeds: list[int], taken: set[int], also: list[int], wanted: str
) -> list[_Clue]:
    language, texts = _texts_of(part, path, seeds, wanted)
    rarity = _Rarity(language)
    topic: _Weights = defaultdict(float)
    for uses in texts:
        for term, weight in rarity.weigh(uses).items():
            topic[term] += weight
    length = math.hypot(*topic.values())
    candidates = {*_holders(topic, taken), *also}
    rows = DraftWords.objects.filter(article__in=candidates).values_list(
        "article", "language", "words"
    )
    found, phrase = [], _("Shares: %(words)s")
    for pk, uses in ((pk, uses) for pk, code, uses in rows if code == language):
        weights = rarity.weigh(uses)
        shared = {term: topic[term] * weights[term] / length for term in weights if term in topic}
        if (likeness := sum(shared.values())) >= _LEAST_LIKENESS:
            found.append(_Clue(pk, likeness, phrase % {"words": _named(shared, uses)}))
    closest = max((clue.worth for clue in found), default=1)
    return [clue._replace(worth=clue.worth / closest) for clue in found]


def _named(shared: _Weights, uses: Uses) -> str:
    """Names from code, such as `s1`, tell an editor little, so they are the last resort."""
    words = [uses[term][1] for term in _strongest(shared, len(shared))]
    in_prose = [word for word in words if not word.startswith("`")]
    return ", ".join(word.strip("`") for word in (in_prose or words)[:_NAMED])


def _texts_of(
    part: Stage | Path, path: Path, seeds: list[int], wanted: str
) -> tuple[str, list[Uses]]:
    """In the wanted language, unless another has twice as many words."""
    texts = defaultdict(list)
    rows = DraftWords.objects.filter(article__in=seeds)
    for code, uses in rows.values_list("language", "words"):
        texts[code].append(uses)
    # A stage with neither a title nor steps has only its path to go by.
    named = part if seeds or part.texts("title") else path
    for code, title in named.texts("title").items():
        texts[code].append(main_words(title, [named.texts("summary").get(code, "")], code))

    def size(code: str) -> int:
        return sum(map(len, texts[code])) * (2 if code == wanted else 1)

    language = max(texts, key=size, default=wanted)
    return language, texts[language]


class _Rarity:
    """How much each stem says, going by how few of a sample of the library use it."""

    def __init__(self, language: str) -> None:
        rows = DraftWords.objects.filter(language=language).order_by("lot")
        sample = rows.values_list("words", flat=True)[:_SAMPLE]
        self.users = Counter(term for uses in sample for term in uses)
        self.size = len(sample)

    def weigh(self, uses: Uses) -> _Weights:
        """As a vector of length 1."""
        weights = {
            term: (1 + math.log(count)) * math.log((self.size + 2) / (self.users[term] + 1))
            for term, (count, _written) in uses.items()
        }
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}


def _holders(topic: _Weights, taken: Collection[int]) -> list[int]:
    """The articles that have most of its strongest stems."""
    scores: dict[int, float] = defaultdict(float)
    for term in _strongest(topic, _STEMS):
        for pk in engines.newest_drafts([Condition((term,))], _HOLDERS):
            if pk not in taken:
                scores[pk] += topic[term]
    return sorted(scores, key=lambda pk: (-scores[pk], -pk))[:_CANDIDATES]


def _strongest(weights: _Weights, limit: int) -> list[str]:
    return sorted(weights, key=lambda term: (-weights[term], term))[:limit]
