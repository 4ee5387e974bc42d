"""Which existing item a part of a document means, and what a new one is called."""

import hashlib
import re
from collections.abc import Container, Iterable, Mapping
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db.models import Q, QuerySet

from articles.actions.items import ItemT
from articles.actions.values import UNSTORABLE
from articles.languages import column, stored_languages
from articles.languages import first_language as first_language
from articles.link_keys import link_key
from articles.models import Alias, Article, Author, Item, Revision, Tag
from articles.publishing.slugs import known_as, remember, slug_from, slug_problem
from readpaths.actions.documents.shape import Document, located_steps, with_text
from readpaths.models import Path, Step

# The relative links that articles came from, by the pointers of their steps.
Files = Mapping[str, str]

# The kind of the aliases that say which file of a path's import became which article.
FILE = "file"
# What an untitled outline is called after its file, whichever book it is from.
COMMON_NAMES = ("summary", "readme", "index", "llms", "docs", "src")
PAGE_SUFFIX = re.compile(r"\.(md|mdx|markdown|html?|php|aspx?|pdf|txt|rst)$", re.IGNORECASE)


def by_slug(model: type[ItemT], slug: str) -> ItemT | None:
    """The item that has `slug`, or that is live and that readers have known by it."""
    if UNSTORABLE.search(slug):
        return None
    rows = QuerySet[Any](model)
    item: ItemT | None = rows.filter(slug=slug).first()
    if item is None and (former_id := known_as(model.kind(), slug)):
        item = rows.filter(pk=former_id).first()
        return item if item and item.is_live else None
    return item


def by_name(model: type[ItemT], node: Document) -> ItemT | None:
    """For a guide, category, tag or author that the document gives no slug."""
    field = model.name_field
    if model is Tag:
        # People write one tag in many ways.
        return next(filter(None, map(model.called, with_text(node, field).values())), None)
    if model is Author:
        names = {field: node.get(field)}
    else:
        names = {column(field, code): text for code, text in with_text(node, field).items()}
    rows = QuerySet[Any](model).filter(Q(*names.items(), _connector=Q.OR))
    return rows.first() if names else None


def find_article(node: Document, preferred: Container[Article] = ()) -> Article | None:
    """By slug, else by URL. Of several with one URL, the preferred and then a namesake wins."""
    if node.get("slug"):
        return by_slug(Article, node["slug"])

    def rank(article: Article) -> tuple[bool, bool, int]:
        return article not in preferred, not shares_title(node, article), article.pk

    for url in with_text(node, "url").values():
        if (slug := own_article_slug(url)) and (article := by_slug(Article, slug)):
            return article
        if found := Article.objects.filter(links__key=link_key(url)):
            return min(found, key=rank)
    return None


def shares_title(node: Document, article: Article) -> bool:
    return bool(with_text(node, "title").items() & article.texts("title").items())


def by_file(path: Path, file: str) -> Article | None:
    article_id = known_as(FILE, _file_key(path, file))
    return Article.objects.filter(pk=article_id).first() if article_id else None


def remember_file(path: Path, file: str, article: Article) -> None:
    remember(FILE, _file_key(path, file), article.pk)


def articles_from_files(path: Path) -> list[Article]:
    """Those that any import of the path made of a file, whether or not they are still steps."""
    return list(Article.objects.filter(pk__in=_file_aliases(path).values("item_id")).order_by("pk"))


def forget_files(path: Path, articles: Iterable[Article]) -> None:
    _file_aliases(path).filter(item_id__in=[article.pk for article in articles]).delete()


def former_links(articles: Iterable[Article]) -> dict[str, Article]:
    """Each of `articles` by the addresses that it had, and that none of them has any longer."""
    by_id = {article.pk: article for article in articles}
    current = {url for article in by_id.values() for url in article.texts("url").values()}
    history = Revision.objects.filter(kind=Article.kind(), item_id__in=by_id).order_by("pk")
    rows = history.values_list("item_id", "content__text__url")
    former = {url: by_id[pk] for pk, urls in rows for url in (urls or {}).values()}
    taken = set(map(link_key, current))
    return {key: article for url, article in former.items() if (key := link_key(url)) not in taken}


def relinked(node: Document, former: Mapping[str, Article]) -> Document:
    """`node`, naming by its slug an article that has moved on from the address that it gives."""
    found = (former.get(link_key(url)) for url in with_text(node, "url").values())
    if former and not node.get("slug") and (article := next(filter(None, found), None)):
        return {**node, "slug": article.slug, "url": {}}
    return node


def without_known_links(article: Article, node: Document) -> Document:
    """`node` without the URLs that only served to find `article`: they are not news about it."""
    known = {link_key(url) for url in article.texts("url").values()}

    def is_known(url: str | None) -> bool:
        return url is not None and (link_key(url) in known or own_article_slug(url) is not None)

    if not node.get("url"):
        return node
    return {**node, "url": {code: url for code, url in node["url"].items() if not is_known(url)}}


def without_known_names(item: Item, node: Document) -> Document:
    """Likewise for the names that found a tag, such as “gpu” for “GPU”."""
    if not isinstance(item, Tag):
        return node
    known = {name.casefold() for name in (item.slug, *item.texts("name").values())}
    names = with_text(node, "name").items()
    return {**node, "name": {code: name for code, name in names if name.casefold() not in known}}


def own_segments(url: str) -> list[str] | None:
    """What follows the language in the URL of one of this site's pages."""
    if not url.startswith(f"{settings.BASE_URL}/"):
        return None
    segments = [unquote(each) for each in urlsplit(url).path.split("/") if each]
    segments = [each for each in segments if each != "index.md"]
    return segments[1:] if segments and segments[0] in stored_languages() else None


def own_article_slug(url: str) -> str | None:
    match own_segments(url):
        case ["blog", _, _]:
            return None  # A list, such as a tag's.
        case ["blog", slug] | [_, _, slug] if slug.isprintable() and "." not in slug:
            return slug
    return None


def articles_of(path: Path) -> list[Article]:
    """In reading order, each once."""
    steps = Step.objects.filter(stage__path=path).order_by("stage__order", "order")
    return list(dict.fromkeys(step.article for step in steps.select_related("article")))


def find_path(document: Document, files: Files) -> Path | None:
    """A slug names its path outright. One made from a title needs shared links as well."""
    if document.get("slug"):
        return by_slug(Path, document["slug"])
    for title in with_text(document, "title").values():
        stem = slug_from(title) or Path.kind()
        for path in Path.objects.filter(slug__startswith=stem).order_by("pk"):
            is_namesake = re.fullmatch(r"(-\d+)?", path.slug.removeprefix(stem))
            if is_namesake and _shares_links(path, document, files, stem):
                return path
    return None


def name_segments(link: str) -> list[str]:
    """The parts of a link that could name its article, from the host to the most telling."""
    parts = urlsplit(link)
    segments = [parts.hostname or "", *unquote(parts.path).split("/")]
    names = (PAGE_SUFFIX.sub("", each).removeprefix("www.") for each in segments)
    return [name for name in names if slug_from(name) and name.lower() not in ("index", "readme")]


def slug_for(link: str) -> str | None:
    """The link's last segment, with as many parents as it takes to find a free slug."""
    segments = name_segments(link)[-4:]
    slugs = [slug_from("-".join(segments[-n:])) for n in range(1, len(segments) + 1)]
    return next((slug for slug in slugs if not slug_problem(Article(), slug)), None)


def _shares_links(path: Path, document: Document, files: Files, stem: str) -> bool:
    own = set(articles_of(path))
    named = [step["article"] for _pointer, step in located_steps(document) if "article" in step]
    former = former_links(own)
    named = [relinked(node, former) for node in named]
    unlinked = [] if files else [node for node in named if not node.keys() & {"slug", "url"}]
    return (
        not (own or named)
        or any(find_article(node, own) in own for node in named)
        or _shares_files(path, own, set(files.values()), stem)
        or any(shares_title(node, article) for node in unlinked for article in own)
    )


def _shares_files(path: Path, own: set[Article], files: set[str], stem: str) -> bool:
    """Any two books have a README.md, so under a common name most of the files must agree."""
    shared = (file for file in files if by_file(path, file) in own)
    return (
        2 * len(list(shared)) > min(len(files), len(own)) if stem in COMMON_NAMES else any(shared)
    )


def _file_aliases(path: Path) -> QuerySet[Alias]:
    return Alias.objects.filter(kind=FILE, name__startswith=f"{path.pk}/")


def _file_key(path: Path, file: str) -> str:
    return f"{path.pk}/{hashlib.sha256(file.encode()).hexdigest()}"
