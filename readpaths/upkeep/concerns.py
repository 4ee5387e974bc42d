"""What an editor may want to mend before publishing. None of it stops a publish."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from django.db.models import Q
from django.utils.translation import ngettext

from articles import markdown
from articles.languages import on_site, site_languages
from articles.languages.status import units_by_item
from articles.models import Article, Publishable, Snapshot, Status, Todo
from readpaths.library.links import links_from
from readpaths.models import Mention, Path, Stage, Step, Thread, Verdict
from readpaths.models.paths import MARKDOWN_FIELDS, walk


class Code(StrEnum):
    """In the order in which they are listed: what readers would miss most comes first."""

    HIDDEN_STEPS = "hidden_steps"
    DEAD_LINKS = "dead_links"
    FAULTY_FORMULAS = "faulty_formulas"
    OPEN_COMMENTS = "open_comments"
    MACHINE_TEXT = "machine_text"
    EMPTY_STAGES = "empty_stages"
    REPEATED_ARTICLES = "repeated_articles"
    FORWARD_LINKS = "forward_links"
    MISSING_NOTES = "missing_notes"
    MISSING_ALT_TEXT = "missing_alt_text"


@dataclass(frozen=True)
class Place:
    """The item itself, or one of a path's stages or steps."""

    # A JSON pointer into the item's document.
    pointer: str = ""
    id: str | None = None
    stage: int | None = None
    # Step numbers run through the whole path.
    step: int | None = None
    article: str | None = None
    # For a link, image, formula or diagram: the text that has it, which `in_article` says is the
    # step's article's.
    url: str | None = None
    field: str | None = None
    language: str | None = None
    in_article: bool = False
    # Of the formula or the diagram.
    source: str | None = None
    # The number of a later step that this one links to.
    later_step: int | None = None
    # The id of an open thread of comments.
    thread: int | None = None


@dataclass(frozen=True)
class Concern:
    code: Code
    places: list[Place]

    @property
    def detail(self) -> str:
        return _sentence(self.code, len(self.places)) % {"count": len(self.places)}


Parts = list[tuple[Place, Snapshot]]
Found = Iterator[tuple[Code, Place]]


def concerns(item: Publishable, along: Collection[Article] = ()) -> list[Concern]:
    """If the draft of `item` were published now, a path's with the articles `along`."""
    draft = item.snapshot()
    found = _of_path(item, draft, along) if isinstance(item, Path) else _of_article(item, draft)
    places = defaultdict(list)
    in_texts = (*_in_prose(item, draft, along), *_unchecked(item, draft, along))
    for code, place in dict.fromkeys((*found, *in_texts)):
        places[code].append(place)
    return [Concern(code, places[code]) for code in Code if code in places]


def diagram_places(item: Publishable, along: Collection[Article] = ()) -> list[Place]:
    """Every diagram that would go live. Only Mermaid, in a browser, can tell which are faulty."""
    return [
        replace(place, source=source)
        for place, text in _prose(item, item.snapshot(), along)
        for source in markdown.diagrams(text)
    ]


def _of_article(article: Publishable, draft: Snapshot) -> Found:
    yield from _in_own_texts([(Place(), draft)], Q(article=article.pk))
    yield from _open_threads(Q(article=article.pk), {})


def _of_path(path: Path, draft: Snapshot, along: Collection[Article]) -> Found:
    articles = Article.objects.filter(steps__stage__path=path)
    stages, steps = _parts(path, draft)
    going = {article.pk: article for article in along if not article.is_placeholder}
    staying = {*articles.exclude(status=Status.DRAFT).values_list("pk", flat=True)} - going.keys()
    yield from ((Code.EMPTY_STAGES, place) for place, stage in stages if not stage["steps"])
    yield from _in_steps(steps, draft["source_language"], shown=staying | going.keys())
    yield from _in_own_texts([(Place(), draft), *stages, *steps], Q(path=path))
    # Readers get the drafts of those that go along, and what is live of the others.
    versions = Q(article__in=going, is_live=False) | Q(article__in=staying, is_live=True)
    yield from _in_articles(steps, versions)
    yield from _forward_links(steps, versions, shown=staying | going.keys())
    places = {place.id: place for place, _node in (*stages, *steps)} | _articles_of(steps)
    yield from _open_threads(Q(path=path.pk) | Q(article__in=articles), places)


def _open_threads(owners: Q, places: Mapping[Any, Place]) -> Found:
    """`places` go by the ids of parts and articles. A removed part's thread is the item's own."""
    for pk, part, article in (
        Thread.objects.open().filter(owners).values_list("pk", "part", "article")
    ):
        yield Code.OPEN_COMMENTS, replace(places.get(part or article, Place()), thread=pk)


def _parts(path: Path, draft: Snapshot) -> tuple[Parts, Parts]:
    slugs = dict(Article.objects.filter(steps__stage__path=path).values_list("pk", "slug"))
    parts: dict[object, Parts] = defaultdict(list)
    for part in walk(draft):
        step = (part.number, slugs.get(part.node["article"])) if part.model is Step else ()
        parts[part.model].append(
            (Place(part.pointer, part.id, part.stage_number, *step), part.node)
        )
    return parts[Stage], parts[Step]


def _in_steps(steps: Parts, source_language: str, shown: set[int]) -> Found:
    uses = Counter(step["article"] for _place, step in steps)
    for place, step in steps:
        if step["article"] not in shown:
            yield Code.HIDDEN_STEPS, place
        if uses[step["article"]] > 1:
            yield Code.REPEATED_ARTICLES, place
        if source_language not in step["text"].get("note", {}):
            yield Code.MISSING_NOTES, place


def _in_own_texts(parts: Parts, owner: Q) -> Found:
    dead = _dead_links(owner & Q(is_live=False), by="part")
    for place, _node in parts:
        for code, field, language, url in dead[place.id or ""]:
            yield code, replace(_text_of(place, field, language), url=url)


def _in_articles(steps: Parts, versions: Q) -> Found:
    dead = _dead_links(versions, by="article")
    for pk, place in _articles_of(steps).items():
        for code, field, language, url in dead[pk]:
            yield code, replace(_text_of(place, field, language), url=url)


def _forward_links(steps: Parts, versions: Q, shown: set[int]) -> Found:
    """Each step once, with the furthest that it links to: a book has links ahead by the dozen."""
    places = _articles_of(steps)
    numbers = {pk: place.step or 0 for pk, place in places.items() if pk in shown}
    furthest = dict(numbers)
    for source, target in links_from(versions):
        if source in numbers:
            furthest[source] = max(furthest[source], numbers.get(target, 0))
    for pk, number in numbers.items():
        if furthest[pk] > number:
            yield Code.FORWARD_LINKS, replace(places[pk], later_step=furthest[pk])


def _articles_of(steps: Parts) -> dict[int, Place]:
    """Each at the first step that has it."""
    places: dict[int, Place] = {}
    for place, step in steps:
        inside = replace(place, pointer=f"{place.pointer}/article", in_article=True)
        places.setdefault(step["article"], inside)
    return places


def _text_of(place: Place, field: str, language: str) -> Place:
    pointer = place.pointer if place.in_article else f"{place.pointer}/{field}/{language}"
    return replace(place, pointer=pointer, field=field, language=language)


# Its code, and its field, language and URL.
Flaw = tuple[Code, str, str, str]


def _dead_links(owners: Q, by: str) -> dict[object, list[Flaw]]:
    mentions = Mention.objects.found(Verdict.GONE).filter(owners).order_by("pk")
    flaws = defaultdict(list)
    for key, field, language, url in mentions.values_list(by, "field", "language", "url"):
        flaws[key].append((Code.DEAD_LINKS, field, language, url))
    return flaws


def _in_prose(item: Publishable, draft: Snapshot, along: Collection[Article]) -> Found:
    for place, text in _prose(item, draft, along):
        for source in markdown.faulty_formulas(text):
            yield Code.FAULTY_FORMULAS, replace(place, source=source)
        # Spares parsing the many texts that cannot have an image.
        if "![" in text or "<img" in text.lower():
            bare = (each.url for each in markdown.references(text) if each.alt == "")
            yield from ((Code.MISSING_ALT_TEXT, replace(place, url=url)) for url in bare)


def _prose(
    item: Publishable, draft: Snapshot, along: Collection[Article]
) -> Iterator[tuple[Place, str]]:
    """Each Markdown text that the publish would put live."""
    own, going = _going_live(item, draft, along)
    parts = own + [(place, article.snapshot()) for article, place in going.items()]
    for place, node in parts:
        for field, texts in node["text"].items():
            for language in on_site(texts) if field in MARKDOWN_FIELDS else ():
                yield _text_of(place, field, language), texts[language]


def _unchecked(item: Publishable, draft: Snapshot, along: Collection[Article]) -> Found:
    marked = {*Todo.objects.filter(machine__gt=0).values_list("kind", "item_id")}
    if not marked:
        return
    own, going = _going_live(item, draft, along)
    places: dict[Publishable, dict[str, Place]] = {item: {p.id or "": p for p, _node in own}}
    places |= {article: {"": place} for article, place in going.items()}
    for items in ([item], list(going)):
        suspects = [each for each in items if (each.kind(), each.pk) in marked]
        found = units_by_item(suspects, site_languages())
        for each in suspects:
            for unit in (unit for unit in found[each] if unit.machine):
                place = places[each][unit.part]
                yield Code.MACHINE_TEXT, _text_of(place, unit.field, unit.language)


def _going_live(
    item: Publishable, draft: Snapshot, along: Collection[Article]
) -> tuple[Parts, dict[Publishable, Place]]:
    """The item with its parts, and the articles whose drafts go along."""
    if not isinstance(item, Path):
        return [(Place(), draft)], {}
    going = {article.pk: article for article in along if not article.is_placeholder}
    stages, steps = _parts(item, draft)
    places = _articles_of(steps).items()
    return [(Place(), draft), *stages, *steps], {going[pk]: p for pk, p in places if pk in going}


def _sentence(code: Code, count: int) -> str:
    return {
        Code.HIDDEN_STEPS: ngettext(
            "Readers will not see %(count)d step, as its article is not live.",
            "Readers will not see %(count)d steps, as their articles are not live.",
            count,
        ),
        Code.DEAD_LINKS: ngettext("%(count)d link is gone.", "%(count)d links are gone.", count),
        Code.FAULTY_FORMULAS: ngettext(
            "%(count)d formula has a fault, so readers will see its source.",
            "%(count)d formulas have faults, so readers will see their source.",
            count,
        ),
        Code.OPEN_COMMENTS: ngettext(
            "%(count)d comment is not resolved.", "%(count)d comments are not resolved.", count
        ),
        Code.MACHINE_TEXT: ngettext(
            "%(count)d text has a machine’s translation that nobody has checked.",
            "%(count)d texts have a machine’s translation that nobody has checked.",
            count,
        ),
        Code.EMPTY_STAGES: ngettext(
            "%(count)d stage has no steps, and will be left out.",
            "%(count)d stages have no steps, and will be left out.",
            count,
        ),
        Code.REPEATED_ARTICLES: ngettext(
            "%(count)d step has the same article as another.",
            "%(count)d steps have the same article as another.",
            count,
        ),
        Code.FORWARD_LINKS: ngettext(
            "%(count)d step links to a later step, so the order may be wrong.",
            "%(count)d steps link to later steps, so the order may be wrong.",
            count,
        ),
        Code.MISSING_NOTES: ngettext(
            "%(count)d step has no note.", "%(count)d steps have no note.", count
        ),
        Code.MISSING_ALT_TEXT: ngettext(
            "%(count)d image has no alt text.", "%(count)d images have no alt text.", count
        ),
    }[code]
