"""Where a path's translations stand, as marks on the outline's rows and as a card beside it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Count, Q, QuerySet
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.languages import column, language_name, site_languages, status
from articles.languages.status import State
from articles.models import Article, Snapshot, Todo
from readpaths.actions.outline import steps_of
from readpaths.admin.outline.marks import Mark, Marks
from readpaths.admin.translate.entries import (
    MACHINE,
    Entry,
    entries_of,
    left_by_language,
    path_sections,
)
from readpaths.models import Path, Step
from readpaths.models.paths import every_step
from readpaths.upkeep.todo import left_in

CODES_IN_A_MARK = 2


def translation_state(actor: Actor, path: Path) -> tuple[Marks, str]:
    codes = site_languages()
    if len(codes) == 1:
        return {}, ""
    entries = entries_of(path_sections(path, codes))
    begun = {entry.unit.language for entry in entries if entry.unit.text}
    return _marks(entries, begun), _card(actor, path, left_by_language(entries))


def translation_state_around(
    actor: Actor, path: Path, draft: Snapshot, step_id: str
) -> tuple[Marks, str, list[str]] | None:
    """After an edit of one step: marks for the rows that it can affect, the card, and those rows.

    They are the steps that hold its article, since the title's mark stands at the first of them.
    None if it can affect all, by being the only one that has text in some language.
    """
    codes, steps = site_languages(), every_step(draft["stages"])
    edited = next((step for step in steps if step["id"] == step_id), None)
    if len(codes) == 1 or edited is None:
        return None
    left, begun = _titles(path, codes)
    others = [draft, *draft["stages"], *(step for step in steps if step is not edited)]
    begun |= {code for code in codes if code not in begun and _translates(path, others, code)}
    if any(_translates(path, [edited], code) for code in codes if code not in begun):
        return None
    twins = [step for step in steps if step["article"] == edited["article"]]
    article = Article.for_lists().get(pk=edited["article"])
    titles = status.title_units([article], codes)[article.pk]
    excerpt = {"source_language": path.source_language, "text": {}, "steps": twins}
    entries = [Entry(article, Article, unit, twins[0]["id"]) for unit in titles]
    entries += [Entry(path, Step, u, u.part) for u in status.units_within(path, excerpt, codes)]
    own = left_in(Path, [path.pk])[path.pk]
    left.update({code: each.missing + each.outdated for code, each in own.items()})
    return _marks(entries, begun), _card(actor, path, left), [step["id"] for step in twins]


def _translates(path: Path, parts: Iterable[Snapshot], language: str) -> bool:
    source = path.source_language
    fields = (texts for part in parts for texts in part["text"].values())
    return language != source and any(language in texts and source in texts for texts in fields)


def _titles(path: Path, codes: Sequence[str]) -> tuple[Counter[str], set[str]]:
    """Of its articles' titles: how many are left by language, and the languages that have any."""
    ids = steps_of(path).values("article")
    counts = {}
    for n, code in enumerate(codes):
        is_wanted, is_there = ~Q(source_language=code), Q(**{f"{column('title', code)}__gt": ""})
        counts[f"wanted{n}"] = Count("pk", filter=is_wanted)
        counts[f"there{n}"] = Count("pk", filter=is_wanted & is_there)
    found = QuerySet(Article).filter(pk__in=ids).aggregate(**counts)
    left = Counter({code: found[f"wanted{n}"] - found[f"there{n}"] for n, code in enumerate(codes)})
    behind = Todo.objects.filter(kind=Article.kind(), item_id__in=ids, outdated__gt=0)
    suspects = list(Article.for_lists().filter(pk__in=behind.values("item_id")))
    for units in status.title_units(suspects, codes).values():
        left.update(unit.language for unit in units if unit.state == State.OUTDATED)
    return left, {code for n, code in enumerate(codes) if found[f"there{n}"]}


def _card(actor: Actor, path: Path, left: Counter[str]) -> str:
    allowed = actor.languages(Path)
    rows = [(code, language_name(code), left[code], code in allowed) for code in site_languages()]
    return render_to_string("admin/outline/languages.html", {"path": path, "languages": rows})


def _marks(entries: list[Entry], begun: set[str]) -> Marks:
    """Such as "ID outdated" and "AR, JA missing".

    Only for the languages in `begun`: another would mark every row, and so tell nothing.
    """
    found: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for entry in entries:
        if entry.needs_work and entry.unit.language in begun:
            found[entry.place][entry.state].add(entry.unit.language.upper())
    words = {
        State.OUTDATED: _("%(languages)s outdated"),
        State.MISSING: _("%(languages)s missing"),
        MACHINE: _("%(languages)s to check"),
    }
    return {
        place: [
            Mark(label=words[s] % {"languages": _listed(codes[s])}, tone="warning", url="")
            for s in words
            if s in codes
        ]
        for place, codes in found.items()
        if place
    }


def _listed(codes: set[str]) -> str:
    """Such as "AR, JA", or "AR +5" where the whole list would crowd the row."""
    if len(codes) > CODES_IN_A_MARK:
        return f"{min(codes)} +{len(codes) - 1}"
    return ", ".join(sorted(codes))
