"""The tools that show what a publish would do, and then do just that."""

import datetime
import difflib
from collections.abc import Iterator, Sequence
from typing import Annotated

from django.db import transaction
from django.utils import timezone
from pydantic import Field

from articles.actions.items import lock, lock_all
from articles.actors import Actor
from articles.errors import Refused, invalid
from articles.languages import status
from articles.models import Article, Publishable, Status
from articles.publishing.pointer import languages_for, languages_going_live
from articles.publishing.schedules import cancellations
from articles.publishing.shown import Shown
from articles.publishing.version import lock_site
from readpaths import live
from readpaths.actions import publish as actions
from readpaths.actions.outline import steps_of
from readpaths.actions.sharing import share
from readpaths.api.drafts.publication import ScheduleSerializer
from readpaths.history import Change, unpublished_changes
from readpaths.mcp.arguments import Kind, Slug, draft_named, visible_kind
from readpaths.mcp.paging import PageNumber, rows_page
from readpaths.mcp.tool import Answer
from readpaths.mcp.tools.drafts import parts_of
from readpaths.models import Path, ShareLink
from readpaths.models.paths import MAX_STEPS
from readpaths.models.sharing import LIFETIME
from readpaths.upkeep.concerns import Concern, concerns

_PLACES_NAMED = 20
# A longer text is shown by the lines that differ.
_SHOWN_WHOLE = 2000
_LINK_REUSED_FOR = datetime.timedelta(days=1)
_UNSEEN = (
    "This is not what that review showed, so nothing was published. Something has changed since, "
    "an earlier try of this call went through, or `languages` or `articles` differ. Call "
    "review_changes, read it, and send its `review` with the same arguments."
)

_Languages = Annotated[
    list[str] | None,
    Field(max_length=200, description="Codes. By default all, but for those that were withdrawn."),
]
_Articles = Annotated[
    list[str] | None,
    Field(
        max_length=MAX_STEPS,
        description="The slugs of all the path's articles to publish with it. By default, those on "
        "this site that are published already stay behind, with any new translations of them. To "
        "take those too, add them to the `articles` that review_changes gave.",
    ),
]


def review_changes(
    actor: Actor,
    slug: Slug,
    kind: Kind = "path",
    languages: _Languages = None,
    articles: _Articles = None,
    page: PageNumber = 1,
) -> Answer:
    """See what `publish` would do with the same arguments, and change nothing. `findings` has any
    `blocker` to mend first; the concerns, such as dead links or steps without notes, none of which
    stops a publish; the articles that would stay behind; and then all that would go live, by
    whomever it was written.

    The first page has the `review` that `publish` asks for."""
    item = draft_named(visible_kind(actor, kind), slug)
    codes, along = _plan(item, languages, articles)
    first = {
        "review": _review_of(item, codes, along),
        "languages": languages_going_live(item, item.snapshot(), codes),
        "articles": [article.slug for article in along],
        "scheduled": list(ScheduleSerializer(item.schedules, many=True).data),
    }
    findings = rows_page("findings", _findings(item, codes, along), page)
    return {"slug": item.slug, "status": item.status, **(first if page == 1 else {}), **findings}


@transaction.atomic
def preview_link(actor: Actor, slug: Slug, kind: Kind = "path") -> Answer:
    """Get a link that shows the draft as readers would see it. Anyone who has the link can open
    it, for up to seven days and with no account, so give it only to the person you work for."""
    model = visible_kind(actor, kind)
    actor.require("change", model)
    item = lock(draft_named(model, slug))
    recent = timezone.now() + LIFETIME - _LINK_REUSED_FOR
    own = ShareLink.of(item).filter(maker=actor.user_id, expires_at__gt=recent)
    # Not one that allows comments, which would show its threads to whoever is given it.
    link = own.filter(allows_comments=False).first() or share(actor, item)
    url = live.absolute(link.address)
    return {"url": url, "expires_at": link.expires_at.isoformat(timespec="seconds")}


@transaction.atomic
def publish(
    actor: Actor,
    slug: Slug,
    review: Annotated[str, Field(description="From review_changes, with the same arguments.")],
    kind: Kind = "path",
    languages: _Languages = None,
    articles: _Articles = None,
) -> Answer:
    """Make a draft public, now, exactly as review_changes showed it. If anything has changed
    since, nothing is published. `published` is false if all was live already. `stayed_behind` names
    the articles whose changes readers still lack, and `cancelled` the schedules that this replaces.
    """
    model = visible_kind(actor, kind)
    actor.require("publish", model)
    lock_site()
    item = lock(draft_named(model, slug))
    codes, along = _plan(item, languages, articles)
    along = lock_all(Article, (article.pk for article in along))
    with cancellations() as cancelled:
        # A repeat finds nothing left to publish, which is no error.
        has_news = any(each.status != Status.LIVE for each in (item, *along))
        if review == _review_of(item, codes, along):
            actions.publish(actor, item, codes, along)
        elif has_news:
            raise Refused(_UNSEEN)
        item = lock(item)
        find = live.find_path if model is Path else live.find_article
        url = live.absolute(find(item.live.slug, item.source_language).url)
        return {
            "published": has_news,
            "status": item.status,
            "url": url,
            "stayed_behind": [each.article.slug for each in actions.pending_articles(item, codes)],
            "cancelled": cancelled,
        }


def _plan(
    item: Publishable, languages: list[str] | None, slugs: list[str] | None
) -> tuple[list[str], list[Article]]:
    """The languages, and the articles that go along."""
    if slugs and not isinstance(item, Path):
        raise invalid("/articles", "Only a path takes articles along.")
    chosen = [draft_named(Article, slug, f"/articles/{n}") for n, slug in enumerate(slugs or ())]
    along = actions.articles_going_along(item, languages, None if slugs is None else chosen)
    return languages_for(item, languages), list(dict.fromkeys(along))


def _review_of(item: Publishable, languages: Sequence[str], along: Sequence[Article]) -> str:
    versions = Shown.of([item, *along]).versions
    return status.digest(repr([languages, sorted(versions.items())]))[:12]


def _findings(item: Publishable, codes: list[str], along: list[Article]) -> Iterator[Answer]:
    # Without its source language, a live path keeps the guide and the steps that it has.
    if isinstance(item, Path) and (item.source_language in codes or not item.is_live):
        yield from ({"blocker": each} for each in _blockers(item, along))
    yield from map(_concern, concerns(item, along))
    for pending in actions.pending_articles(item, codes):
        if pending.article not in along:
            yield {"stays_behind": pending.article.slug, "status": pending.article.status}
    for each in (item, *along):
        if not each.is_live:
            going = languages_going_live(each, each.snapshot(), codes)
            yield from ({"new": part.pop("is"), **part} for part in parts_of(each, going))
        for change in unpublished_changes(each):
            for told in (change, *change.text_changes):
                if told.language in ("", *codes):
                    yield {"in": f"{each.kind()} {each.slug}", **_change(told)}


def _blockers(path: Path, along: list[Article]) -> Iterator[str]:
    if path.guide_id is None:
        yield "A path needs a guide to be published. Give it one with edit_path."
    if not (along or steps_of(path).filter(article__live__isnull=False).exists()):
        yield "A path needs a step whose article is published, or is among `articles`."


def _concern(concern: Concern) -> Answer:
    names = ("id", "article", "url", "field", "language")
    places = [
        {name: value for name in names if (value := getattr(place, name))}
        for place in concern.places[:_PLACES_NAMED]
    ]
    return {"concern": concern.code.value, "detail": concern.detail, "places": places}


def _change(change: Change) -> Answer:
    texts = {"before": change.before, "after": change.after}
    if len(change.before) > _SHOWN_WHOLE:
        lines = difflib.unified_diff(
            change.before.split("\n"), change.after.split("\n"), lineterm=""
        )
        texts = {"diff": "\n".join(list(lines)[2:])}
    return {"change": change.sentence, **{name: text for name, text in texts.items() if text}}
