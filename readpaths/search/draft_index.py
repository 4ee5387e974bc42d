"""Keeps the editors' index true: one entry for each article's draft, in all its languages."""

import hashlib
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from articles.languages import Text, on_site
from articles.models import Article, Item, Snapshot, Tag
from articles.models.traits import traits_of
from readpaths.models import DraftWords
from readpaths.search import engines
from readpaths.search.query import Condition
from readpaths.search.words import spellings_in, stem, terms_in

_BATCH = 200
# A title's terms are stored again behind this, so that a search of titles reads no body's.
_IN_TITLE = "__"
# A word of the title counts as this many uses.
_TITLE_USES = 4
_WORDS_KEPT = 100
# Rendering would double the cost of a save. Other Markdown is punctuation, which no word includes.
_MARKUP = re.compile(r'\]\([^()\s]*|</\w+>|<\w+ [\w-]+="[^<>]*>|&\w+;|\[![A-Z]+\]|\{#[\w-]+\}')
_ADDRESS = re.compile(r"https?://\S+")
_CODE = re.compile(r"^[ >]*```(?s:.*?)^[ >]*```|`[^`\n]+`", re.MULTILINE)
# English and Indonesian. Only a large library can tell by itself that these say nothing.
_EMPTY_WORDS = frozenset(
    re.findall(
        r"\w+",
        """about after all also an and any are as at be because been before between both but by can
        could did do does doesn don each for from get had has have here how if in into is isn it its
        just let like ll make many may more most much must my new no not now of on one only or other
        our out over re same see should so some such than that the their them then there these they
        this those through to too two up us use used uses using ve very want was way we were what
        when where which while who why will with without would you your
        ada adalah agar akan anda apa atau bagaimana bisa cara dalam dan dapat dari dengan di ini
        itu jika juga kami karena ke kita lebih oleh pada saat sebagai sebuah tidak untuk yang""",
    )
)

# By stem: how often a text uses it, and how it writes it, in backticks if mostly in code.
Uses = dict[str, tuple[int, str]]


def follow_draft(item: Item, content: Snapshot, is_new: bool) -> None:
    """An entry holds the names of the article's tags, so it follows those too."""
    if isinstance(item, Article):
        _index([item], is_new=is_new)
    elif isinstance(item, Tag) and not is_new:
        _index_all(Article.objects.filter(taggings__tag=item))


def forget_draft(instance: Article, **_signal: object) -> None:
    engines.forget([instance.pk], engines.DRAFT_TERMS)


def rebuild() -> None:
    DraftWords.objects.all().delete()
    _index_all(Article.objects.all())


def in_title(condition: Condition) -> Condition:
    words, stems = _marked(condition.words), _marked(condition.stems)
    return Condition(tuple(words), condition.is_prefix, frozenset(stems))


def main_words(title: str, prose: Iterable[str], language: str) -> Uses:
    """Those used most, as the text writes them, and without those that say nothing."""
    texts = [_ADDRESS.sub(" ", _MARKUP.sub(" ", text)) for text in prose]
    return _main_words(title, texts, language)


def _index_all(articles: QuerySet[Article]) -> None:
    ids = list(articles.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        _index(list(Article.objects.filter(pk__in=ids[start : start + _BATCH]).order_by("pk")))


def _index(articles: Sequence[Article], *, is_new: bool = False) -> None:
    Article.load_lists(articles)
    stored = DraftWords.objects.filter(article__in=articles).values_list("article", "digest")
    digests = {} if is_new else dict(stored)
    entries, rows = [], []
    for article in articles:
        texts = _searched_texts(article)
        digest = hashlib.sha256(ascii(texts).encode()).hexdigest()
        if digests.get(article.pk) != digest:
            entry, by_language = _entry(article.pk, *texts)
            entries.append(entry)
            shared = {"digest": digest, "lot": zlib.crc32(str(article.pk).encode()) >> 1}
            rows += [
                DraftWords(article=article, language=code, words=words, **shared)
                for code, words in by_language.items()
            ]
    if changed := [entry.entry_id for entry in entries if entry.entry_id in digests]:
        DraftWords.objects.filter(article__in=changed).delete()
    DraftWords.objects.bulk_create(rows)
    engines.store(entries, engines.DRAFT_TERMS)


def _searched_texts(article: Article) -> tuple[dict[str, list[str]], list[Text]]:
    """By language, its title and then its prose. Apart, the labels that only help to find it."""
    titles, source = article.texts("title"), article.source_language
    prose: dict[str, list[str]] = defaultdict(list)
    labels = [Text(each, source) for each in (article.slug, *article.texts("url").values())]
    for name in article.fields_that_are("searched"):
        if traits_of(article.content_fields[name]).lists:
            for names in (item.texts(item.name_field) for item in article.listed(name)):
                labels += (Text(names[code], code) for code in on_site(names))
        elif name in article.plain_fields:
            labels.append(Text(str(getattr(article, name) or ""), source))
        elif name != "title":
            for code, text in article.texts(name).items():
                prose[code].append(text)
    codes = on_site([*titles, *prose])
    return {code: [titles.get(code, ""), *prose[code]] for code in codes}, labels


def _entry(
    pk: int, texts: dict[str, list[str]], labels: list[Text]
) -> tuple[engines.Terms, dict[str, Uses]]:
    title, body, by_language = list[str](), list[str](), {}
    for code, (own_title, *prose) in texts.items():
        bare = [_MARKUP.sub(" ", text) for text in prose]
        addresses = [address for text in bare for address in _ADDRESS.findall(text)]
        labels = [*labels, Text(" ".join(addresses), code)]
        prose = [_ADDRESS.sub(" ", text) for text in bare]
        title += _marked(terms_in([Text(own_title, code)]))
        body += terms_in(Text(text, code) for text in (own_title, *prose))
        by_language[code] = _main_words(own_title, prose, code)
    body += terms_in(labels)
    return engines.Terms(pk, title, body), by_language


def _marked(terms: Iterable[str]) -> list[str]:
    return [_IN_TITLE + term for term in terms]


def _main_words(title: str, prose: Sequence[str], language: str) -> Uses:
    spellings = spellings_in(" ".join([*[title] * _TITLE_USES, *prose]))
    in_code = spellings_in(" ".join(code for text in prose for code in _CODE.findall(text)))
    uses, code_uses, written = Counter[str](), Counter[str](), dict[str, str]()
    for (word, spelling, unspaced), count in spellings.most_common():
        if len(word) > 1 and not word[0].isdigit() and word not in _EMPTY_WORDS:
            term = word if unspaced else stem(word, language)
            uses[term] += count
            code_uses[term] += in_code[word, spelling, unspaced]
            # "Queue" is written so only in titles, if the text has "queue" too.
            if written.setdefault(term, spelling) == spelling.capitalize():
                written[term] = spelling
    return {
        term: (count, f"`{written[term]}`" if code_uses[term] * 2 > count else written[term])
        for term, count in uses.most_common(_WORDS_KEPT)
    }
