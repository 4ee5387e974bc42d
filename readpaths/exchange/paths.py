"""Imports a path from a file of any known format, all or nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Invalid, Problem, Refused
from articles.models import Article
from articles.publishing.version import lock_site
from readpaths.actions.documents.apply import Applied, apply_checked
from readpaths.actions.documents.baselines import Comparison
from readpaths.actions.documents.identity import by_slug, find_path
from readpaths.actions.documents.publish import publish_applied, reasons_to_wait
from readpaths.actions.documents.shape import Document, checked
from readpaths.actions.documents.shared import Differences
from readpaths.actions.outline import steps_of
from readpaths.exchange.entry_writes import EntryImport
from readpaths.exchange.hosted import host_pages, pages_gone
from readpaths.exchange.options import Options, Plan, reading
from readpaths.exchange.overwrites import sparing_edits_since
from readpaths.exchange.path_files import bring_files
from readpaths.exchange.plans import LINK_ITEM as LINK_ITEM
from readpaths.exchange.plans import NOT_A_PATH as NOT_A_PATH
from readpaths.exchange.plans import plan_source as plan_source
from readpaths.formats.files import some
from readpaths.formats.sources import Source
from readpaths.models import Guide, Path

PROBLEMS_SHOWN = 10
# What an outline in the source language clears by leaving it out. A document merges instead.
_OUTLINE_PROSE = ("summary", "intro", "takeaway", "note")


@dataclass(frozen=True)
class Imported:
    """After a dry run, this describes rows that were rolled back."""

    path: Path
    stages: int
    steps: int
    new_articles: int
    warnings: list[str]
    # By slug: what both the files and an editor changed, and what has no file any more.
    conflicts: Sequence[str] = ()
    left: Sequence[str] = ()
    is_published: bool = False
    # Of the path with its linked articles, and of its hosted pages.
    comparison: Comparison | None = None
    pages: EntryImport | None = None


def import_document(actor: Actor, document: Document, *, publish: bool = False) -> Imported:
    return _import(actor, Source("", None), Plan(document), Options(publish=publish))


@transaction.atomic
def import_source(actor: Actor, source: Source, options: Options) -> Imported:
    """The format is told from the content; the name only stands in for a missing title."""
    actor.require("change", Path)
    plan = Plan({})
    with reading(source, options) as source:
        lock_site()
        try:
            plan = plan_source(source, options)
            bring_files(actor, source, plan, options)
            return _import(actor, source, plan, options)
        except Invalid as error:
            problems = (_placed(problem, plan) for problem in error.problems)
            raise Refused(some(problems, PROBLEMS_SHOWN, "\n")) from error


@transaction.atomic
def _import(actor: Actor, source: Source, plan: Plan, options: Options) -> Imported:
    lock_site()
    with sparing_edits_since(options.previewed_at):
        pages = host_pages(actor, source, plan, options)
        applied = _apply(actor, plan, options)
    warnings = list(applied.warnings)
    if plan.files and any(article.is_placeholder for article in applied.articles):
        warnings.append(_relative_links_warning())
    if options.publish:
        _require_publishable(applied, plan)
        warnings += _publish(actor, applied, pages)
    path = Path.objects.select_related("guide").get(pk=applied.path.pk)
    if pages and plan.language == path.source_language:
        folder = f"path {path.pk}" if source.data is None else ""
        pages.take_leave(pages_gone(path, applied.articles), folder)
    created = [*applied.created, *(pages.sharing.created if pages else ())]
    comparisons = filter(None, (applied.comparison, pages.comparison if pages else None))
    result = Imported(
        path,
        stages=path.stages.count(),
        steps=steps_of(path).count(),
        new_articles=sum(isinstance(item, Article) for item in created),
        warnings=[
            *dict.fromkeys(
                [*plan.warnings, *source.warnings, *(pages.warnings if pages else ()), *warnings]
            )
        ],
        conflicts=[item.slug for each in comparisons for item in each.conflicts],
        left=pages.left if pages else (),
        is_published=options.publish and not any(reasons_to_wait(actor, applied, path)),
        comparison=applied.comparison,
        pages=pages,
    )
    transaction.set_rollback(options.dry_run)
    return result


def _apply(actor: Actor, plan: Plan, options: Options) -> Applied:
    document = checked(plan.document)
    path = find_path(document, plan.files)
    if path and document.get("slug"):
        # It only served to find the path, and a former slug must not rename it back.
        del document["slug"]
    guide = document.get("guide") or {}
    if (
        guide.keys() == {"slug"}
        and (options.guide or plan.lines)
        and not by_slug(Guide, guide["slug"])
    ):
        # A guide with only a slug must exist already. With a title, even an empty one, it is made.
        guide["title"] = {}
    may_update = options.update_articles or options.overwrite
    differences = Differences.UPDATE_ARTICLES if may_update else Differences.WARN
    comparison = Comparison(
        f"outline {plan.language}" if plan.language else "document",
        options.overwrite,
        (*_OUTLINE_PROSE, "optional") if path and plan.language == path.source_language else (),
    )
    return apply_checked(actor, document, path, differences, plan.files, comparison)


def _publish(actor: Actor, applied: Applied, pages: EntryImport | None) -> list[str]:
    """Pages go by themselves, each in the languages that its own files allow."""
    if not pages:
        return publish_applied(actor, applied)
    pages.publish()
    linked = [article for article in applied.articles if article not in pages.named]
    return publish_applied(actor, replace(applied, articles=linked))


def _require_publishable(applied: Applied, plan: Plan) -> None:
    """The refusals of publishing that an option would mend, with that option."""
    if applied.path.guide_id is None and not applied.path.is_live:
        raise Refused(_("A path needs a guide to be published. Name one with --guide."))
    if plan.files and all(article.is_placeholder for article in applied.articles):
        raise Refused(f"{_('There is nothing to publish.')} {_relative_links_warning()}")


def _relative_links_warning() -> str:
    return _("Relative links became placeholders. Import with --link-base URL to fill them.")


def _placed(problem: Problem, plan: Plan) -> str:
    part = re.match(r"/stages/\d+(/steps/\d+)?", problem.pointer)
    if part and part[0] in plan.lines:
        place = _("Line %(line)s") % {"line": plan.lines[part[0]]}
        return f"{place}: {problem.detail}"
    return f"{problem.pointer}: {problem.detail}" if problem.pointer else problem.detail
