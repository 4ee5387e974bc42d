"""Articles and what they are filed under are shared, so a document sets only empty fields."""

import enum
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from articles.actions.items import ItemT, create, update
from articles.actions.values import UNSTORABLE, image_at, leaves
from articles.actors import Actor
from articles.errors import Invalid, invalid
from articles.languages import column, default_language
from articles.models import Article, Author, Item, Publishable, Reason, Status
from articles.publishing.slugs import free_slug
from readpaths.actions.documents import identity
from readpaths.actions.documents.baselines import (
    Comparison,
    facts_of,
    imported_so_far,
    keep,
    label_of,
    taken,
)
from readpaths.actions.documents.shape import PICTURES, REFERENCES, Document, with_text
from readpaths.actions.documents.three_way import ITEM, differences, fact_name, parts_of
from readpaths.formats.files import some
from readpaths.models import Baseline

NAMED = 10

_Item = TypeVar("_Item", bound=Publishable)


class Differences(enum.Enum):
    """What happens where a document disagrees with a shared item."""

    WARN = enum.auto()
    UPDATE_ARTICLES = enum.auto()
    REFUSE = enum.auto()


@dataclass
class Sharing:
    """Who applies a document and how, and what has been met on the way."""

    actor: Actor
    differences: Differences
    language: str = field(default_factory=default_language)
    created: list[Item] = field(default_factory=list)
    filled: list[Item] = field(default_factory=list)
    untitled: list[Item] = field(default_factory=list)
    kept: dict[Item, list[str]] = field(default_factory=dict)
    # Hundreds of articles may name one category in the same words.
    met: dict[tuple[type[Item], str], Item] = field(default_factory=dict)
    # Whether each article that was there before had anything unpublished at that time.
    was_pending: dict[int, bool] = field(default_factory=dict)

    # The addresses of covers that are not among the site's images.
    unknown_images: list[str] = field(default_factory=list)
    # An import has one. What a program sends is an edit, and is compared with nothing.
    comparison: Comparison | None = None

    def warnings(self) -> Iterator[str]:
        if self.unknown_images:
            message = _("Covers that are not images of this site were left out: %(names)s.")
            yield message % {"names": listing(self.unknown_images)}
        if self.untitled:
            yield _("Titles were missing, and were made up for: %(names)s.") % {
                "names": listing(self.untitled)
            }
        for item, fields in self.kept.items():
            message = _("The %(thing)s “%(name)s” differs from the file and keeps its %(fields)s.")
            names = {"thing": item._meta.verbose_name, "name": item, "fields": ", ".join(fields)}
            yield message % names
        if any(isinstance(item, Article) for item in self.kept):
            yield _("To take articles from the file, import with --update-articles.")
        if self.comparison:
            yield from self.comparison.warnings()


def listing(things: list[Any]) -> str:
    return some((f"“{thing}”" for thing in things), NAMED)


@contextmanager
def at(pointer: str) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise error.under(pointer) from None


def own_values(sharing: Sharing, node: Document) -> Document:
    """`node` as an action's values: the objects that it refers to are found or created."""
    values = {name: value for name, value in node.items() if name not in ("stages", "format")}
    for name in values.keys() & REFERENCES.keys():
        with at(f"/{name}"):
            if isinstance(child := values[name], list):
                values[name] = _each_referred_to(sharing, REFERENCES[name], child)
            elif child is not None:
                values[name] = _referred_to(sharing, REFERENCES[name], child)
    for name in (name for name in PICTURES if values.get(name)):
        if image := image_at(values[name]):
            values[name] = image.url
        elif sharing.differences is not Differences.REFUSE:
            sharing.unknown_images.append(UNSTORABLE.sub("", values.pop(name))[:100])
    return values


def _each_referred_to(sharing: Sharing, model: type[Item], nodes: list[Document]) -> list[Item]:
    items: dict[Item, None] = {}
    for index, node in enumerate(nodes):
        with at(f"/{index}"):
            items[_referred_to(sharing, model, node)] = None
    return list(items)


def _referred_to(sharing: Sharing, model: type[Item], node: Document) -> Item:
    if (key := (model, repr(node))) not in sharing.met:
        slug = node.get("slug")
        found = identity.by_slug(model, slug) if slug else identity.by_name(model, node)
        if found and not slug:
            node = identity.without_known_names(found, node)
        sharing.met[key] = share(sharing, model, found, node)
    return sharing.met[key]


def share(
    sharing: Sharing, model: type[ItemT], item: ItemT | None, node: Document, link: str = ""
) -> ItemT:
    """Fills the empty fields of `item`, or creates it if there is none."""
    if item is not None:
        if isinstance(item, Article):
            sharing.was_pending.setdefault(item.pk, item.status != Status.LIVE)
        node = {name: value for name, value in node.items() if name != "slug"}
        if node and sharing.comparison and isinstance(item, Article):
            return _follow(sharing, sharing.comparison, item, node)
        return _fill(sharing, item, own_values(sharing, node))
    if node.keys() == {"slug"}:
        message = _("There is no %(thing)s “%(slug)s”. Give it a title or a name to create it.")
        raise invalid("/slug", message % {"thing": model._meta.verbose_name, "slug": node["slug"]})
    values = own_values(sharing, node)
    item = create_named(sharing, model, values, link)
    if sharing.comparison and isinstance(item, Article):
        sharing.comparison.said[item] = said = {ITEM: facts_of(item, values)}
        source, references = sharing.comparison.source, _references(node)
        Baseline.objects.create(article=item, source=source, said=said, references=references)
    return item


def create_named(sharing: Sharing, model: type[ItemT], values: Document, link: str = "") -> ItemT:
    """Makes up what is missing of the title and the slug, from the link if there is one."""
    name, segments = model.name_field, identity.name_segments(link)
    is_named = values.get(name) if model is Author else with_text(values, name)
    if not is_named and (hint := segments[-1] if segments else values.get("slug")):
        values = {**values, name: _made_up(sharing, model, values, hint)}
    if segments and not values.get("slug"):
        values = {**values, "slug": identity.slug_for(link) or free_slug(model(), segments[-1])}
    item = create(sharing.actor, model, values)
    sharing.created.append(item)
    if not is_named:
        sharing.untitled.append(item)
    return item


def _made_up(sharing: Sharing, model: type[Item], values: Document, hint: str) -> Any:
    words = re.sub(r"[-_\s]+", " ", hint).strip()[:200] or hint
    title = words[0].upper() + words[1:]
    written = [*with_text(values, "body"), *with_text(values, "url")] or [sharing.language]
    language = values.get("source_language") or identity.first_language(written)
    return title if model is Author else {language: title}


def _follow(sharing: Sharing, comparison: Comparison, article: _Item, node: Document) -> _Item:
    """Takes what the file has changed since its last import, unless an editor changed that too."""
    baseline, draft = comparison.baseline(article), article.snapshot()
    before, ours = baseline.said.get(ITEM, {}), parts_of(draft)
    # The same words mean what they meant last time, whatever that is called by now.
    same = {n for n, words in _references(node).items() if baseline.references.get(n) == words}
    values = own_values(sharing, {name: value for name, value in node.items() if name not in same})
    said = facts_of(article, values) | {name: before.get(name) for name in same}
    is_guessed = not baseline.said and article.pk in comparison.known
    guessed = imported_so_far(article) if is_guessed else ours
    merge = comparison.merge(article, baseline.said, guessed, ours, {ITEM: said})
    article = _fill(sharing, article, taken(article, values, ours[ITEM], merge.draft[ITEM]))
    comparison.note_change(article, draft, written := article.snapshot())
    # What `_fill` would not overwrite is news again next time.
    refused = differences(merge.draft, parts_of(written))
    base = merge.base[ITEM] | {name: ours[ITEM].get(name) for _key, name in refused}
    settled = {n: words for n, words in _references(node).items() if base.get(n) == said.get(n)}
    keep(baseline, said={ITEM: base}, references=settled)
    return article


def _references(node: Document) -> Document:
    return {name: value for name, value in node.items() if name in REFERENCES}


def _fill(sharing: Sharing, item: ItemT, values: Document) -> ItemT:
    changes: Document = {}
    for name, language, value in leaves(item, values):
        current = getattr(item, column(name, language) if language else name)
        if isinstance(current, list):
            current = item.listed(name)
        if (current or None) == (value or None):
            continue
        if current and not _may_overwrite(sharing, item, name, language):
            continue
        changes[name] = {**changes.get(name, {}), language: value} if language else value
    if changes:
        item = update(sharing.actor, item, changes, Reason.IMPORTED)
        sharing.filled.append(item)
    return item


def _may_overwrite(sharing: Sharing, item: Item, name: str, language: str | None) -> bool:
    if sharing.differences is Differences.REFUSE:
        message = _("“%(name)s” is shared, so a path document cannot change it. Edit it by itself.")
        raise invalid(f"/{name}/{language}" if language else f"/{name}", message % {"name": item})
    if sharing.differences is Differences.UPDATE_ARTICLES and isinstance(item, Article):
        return True
    fields, label = sharing.kept.setdefault(item, []), label_of(fact_name(name, language))
    if label not in fields:
        fields.append(label)
    return False
