"""The tool that translates. The agent takes the place of the site's translation service."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from django.db import transaction
from pydantic import Field

from articles.actions.items import lock
from articles.actors import Actor
from articles.errors import Invalid, Problem, invalid
from articles.languages import require_language, status
from articles.models import Item
from articles.publishing.version import lock_site
from readpaths.actions import translate as actions
from readpaths.exchange.catalogues.units import Placed, placed_units, short_digest
from readpaths.exchange.drafting.plan import draftable_units, items_under, plan_drafts
from readpaths.faults.reading import one_moment
from readpaths.mcp.arguments import Kind, Slug, draft_named, visible_kind
from readpaths.mcp.paging import PageNumber, rows_page
from readpaths.mcp.tool import Answer, Arguments
from readpaths.models import glossary_for

_AT_ONCE = 500
_UNKNOWN = "No text has this id now. Its source may have changed: call without `texts` to see it."


class _Translated(Arguments):
    id: str = Field(description="As in `to_translate`.")
    text: str = Field(min_length=1, description="It keeps the source's Markdown, links and code.")


def translate(
    actor: Actor,
    slug: Slug,
    language: Annotated[str, Field(description="The code of the language to translate into.")],
    texts: Annotated[list[_Translated] | None, Field(max_length=_AT_ONCE)] = None,
    kind: Kind = "path",
    titles_only: Annotated[
        bool, Field(description="Of a path's articles, list only the titles.")
    ] = False,
    page: PageNumber = 1,
) -> Answer:
    """Translate the draft of a path with its articles, or of one article. Call it first without
    `texts`: `to_translate` has what is missing or outdated, with long texts by paragraph. Send your
    translations of those as `texts`, and it answers with the next, until `left` is 0. Use the
    terms in `glossary`. To correct one of your own, send its id again.

    What you write is marked as a machine's until a person checks it. It never replaces a person's
    text: `kept` has the ids for which theirs stayed, and `for_people` counts what only they can
    update. Saving changes the path's `version`. A guide's title is left to people too."""
    model, code = visible_kind(actor, kind), require_language(language.lower(), "/language")
    actor.require_language(code, model)
    if texts and page > 1:
        raise invalid("/page", "Leave this out with `texts`: what is left moves to the first page.")
    item = draft_named(model, slug)
    if item.source_language == code and not _has_other_source(item, code):
        raise invalid(
            "/language", f"It is written in “{code}”. Name the language to translate into."
        )
    kept = _save(actor, item, code, texts) if texts else []
    with one_moment():
        items = items_under(draft_named(model, slug))
        work = plan_drafts(actor, items, code, titles_only=titles_only and kind == "path")
        listed = rows_page("to_translate", map(_row, work.wanted), page)
        sources, terms = str(listed).casefold(), glossary_for(code).items()
    return {
        "saved": len(texts or ()) - len(kept),
        "kept": kept,
        "left": work.total,
        "for_people": work.spared + len(work.left) + len(work.lagging),
        "glossary": {term: wording for term, wording in terms if term.casefold() in sources},
        **listed,
    }


def _has_other_source(item: Item, language: str) -> bool:
    """A path's articles may be written in another language than the path."""
    return any(getattr(each, "source_language", "") != language for each in items_under(item))


def _id_of(placed: Placed) -> str:
    """It changes with the source, so no translation is stored for a text that was not seen."""
    return f"{placed.address}.{short_digest(placed.unit.source)}"


def _row(placed: Placed) -> Answer:
    row = {"id": _id_of(placed), "where": placed.label, "source": placed.unit.source}
    return row | ({"outdated": placed.unit.text} if placed.unit.text else {})


@transaction.atomic
def _save(actor: Actor, item: Item, language: str, texts: Sequence[_Translated]) -> list[str]:
    """Returns the ids for which a person's text stands."""
    lock_site()
    named = {tuple(each.id.split(".")[:2]) for each in texts}
    items = [each for each in items_under(lock(item)) if (each.kind(), str(each.pk)) in named]
    fields = (field for each in items for field in placed_units([each], language))
    units = {_id_of(placed): placed for placed in draftable_units(fields)}
    if unknown := [n for n, each in enumerate(texts) if each.id not in units]:
        raise Invalid(*(Problem(f"/texts/{n}/id", _UNKNOWN) for n in unknown[:20]))
    kept = [each.id for each in texts if _is_by_person(units[each.id])]
    by_item: dict[Item, dict[int, actions.Translation]] = defaultdict(dict)
    for index, each in enumerate(texts):
        placed = units[each.id]
        by_item[placed.item][index] = actions.Translation(
            placed.unit.part, placed.unit.field, each.text, machine=True, paragraph=placed.key
        )
    for owner, translations in by_item.items():
        try:
            actions.translate(actor, owner, language, list(translations.values()))
        except actions.BadTranslation as error:
            raise invalid(f"/texts/{list(translations)[error.index]}/text", str(error)) from None
    return kept


def _is_by_person(placed: Placed) -> bool:
    if placed.paragraph:
        return placed.paragraph.by_person
    return bool(placed.unit.text) and status.marks_of(placed.unit).by_person
