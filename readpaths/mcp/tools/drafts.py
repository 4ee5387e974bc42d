"""The tools that find and read drafts."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from django.utils.text import Truncator
from pydantic import Field

from articles.actors import Actor
from articles.errors import Missing, invalid
from articles.languages import pick, status
from articles.models import Article, Item, Publishable
from articles.models.content import without_bodies
from readpaths.library import finding
from readpaths.library.suggestions import suggest
from readpaths.mcp.arguments import (
    Kind,
    Language,
    Query,
    Slug,
    draft_named,
    language_of,
    visible_kind,
)
from readpaths.mcp.paging import PAGE_ENTRIES, PageNumber, entries_of, rows_page
from readpaths.mcp.tool import Answer
from readpaths.models import Path, Step
from readpaths.models.paths import walk

_SUMMARY_LENGTH = 300


def search_library(
    actor: Actor,
    query: Query = "",
    kind: Annotated[
        Literal["article", "path", "guide"], Field(description="What to look for.")
    ] = "article",
    language: Language = "",
    page: PageNumber = 1,
) -> Answer:
    """Find articles to use as steps, or the paths and guides that exist, published or not.
    Articles are found by their full text in any language, and the others by a part of their title
    or slug. Without a query, it lists them all."""
    model, code, part = visible_kind(actor, kind), language_of(language), entries_of(page)
    if model is Article:
        found = finding.find(query, language=code, offset=part.start, limit=PAGE_ENTRIES + 1)
    else:
        rows = model.objects.filter(model.containing(query.strip(), "slug")).order_by("slug")
        found = rows[part.start : part.stop + 1]
    results = _cards(model, found[:PAGE_ENTRIES], code)
    return {"results": results, "next_page": page + 1 if len(found) > PAGE_ENTRIES else None}


def suggest_articles(
    actor: Actor,
    slug: Slug,
    stage: Annotated[str, Field(description="A stage's id. By default, the whole path.")] = "",
) -> Answer:
    """Suggest articles of the library that a path lacks and that may belong in it, the best
    first, each with the reason. They are judged by the words, tags and links of its steps."""
    path = draft_named(Path, slug)
    try:
        found = suggest(path, stage, language=path.source_language)
    except Missing as error:
        raise invalid("/stage", f"{error} get_draft gives the ids.") from None
    cards = _cards(Article, [article for article, _reason in found], path.source_language)
    return {"results": [c | {"reason": s.reason} for c, s in zip(cards, found, strict=True)]}


def get_draft(actor: Actor, slug: Slug, kind: Kind = "path", page: PageNumber = 1) -> Answer:
    """Read the draft of a path or an article, in its source language. A path's `parts` are
    itself, and then its stages and steps in reading order, each with its `id`.

    The first page has the `version` that add_steps, move_steps and edit_path ask for."""
    return draft_page(draft_named(visible_kind(actor, kind), slug), page)


def draft_page(item: Publishable, page: int = 1) -> Answer:
    # Only on the first, or a later page would vouch for an edit to what was read before it.
    version = {"version": version_of(item)} if page == 1 else {}
    parts = rows_page("parts", parts_of(item, [item.source_language]), page)
    return {"slug": item.slug, "status": item.status, **version, **parts}


def version_of(item: Publishable) -> str:
    """With the time, so a late repeat of a call is refused even after someone has undone it."""
    return status.digest(repr([item.pk, item.updated_at.timestamp(), item.snapshot()]))[:12]


def parts_of(item: Publishable, languages: Sequence[str]) -> Iterator[Answer]:
    """A translation of `note` is under `note.fr`."""
    source = item.source_language
    steps = Article.objects.filter(steps__stage__path=item) if isinstance(item, Path) else None
    articles = {} if steps is None else without_bodies(steps).in_bulk()
    for part in walk(item.snapshot()):
        row: Answer = {"is": str(part.model._meta.model_name)}
        row |= {"id": part.id} if part.id else _plain_fields(item)
        if part.model is Step:
            row["article"] = _card(articles[part.node["article"]], source)
            row |= {name: part.node[name] for name in Step.plain_fields if name != "article"}
        for name, texts in part.node["text"].items():
            shown = (code for code in languages if code in texts)
            row |= {name if code == source else f"{name}.{code}": texts[code] for code in shown}
        yield row


def _plain_fields(item: Publishable) -> Answer:
    def shown(value: Any) -> object:
        if isinstance(value, list):
            return [*map(shown, value)]
        return value if isinstance(value, int) else str(getattr(value, "slug", value))

    lists = item.fields_that_are("lists")
    values = {n: item.listed(n) if n in lists else getattr(item, n) for n in item.plain_fields}
    return {name: shown(value) for name, value in values.items() if value}


def _cards(model: Any, found: Sequence[Item], language: str) -> list[Answer]:
    """Lists of articles come with their titles alone, so they are read again."""
    rows = without_bodies(model.objects.all()) if model is Article else model.objects
    items = rows.in_bulk([item.pk for item in found])
    return [_card(items[item.pk], language, "summary") for item in found]


def _card(item: Any, language: str, *more: str) -> Answer:
    def text(name: str) -> str:
        return pick(item.texts(name), language, getattr(item, "source_language", None)).value

    card = {"slug": item.slug, "title": text("title"), "status": getattr(item, "status", "")}
    card |= {"url": text("url")} if isinstance(item, Article) else {}
    card |= {name: Truncator(text(name)).chars(_SUMMARY_LENGTH) for name in more}
    return {name: value for name, value in card.items() if value}
