"""Runs an import and says what it did, in plain values that outlast a rollback."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.db import transaction

from articles.actors import Actor
from articles.models import Article, Publishable, Revision
from articles.publishing.version import lock_site
from readpaths.actions.documents.baselines import Comparison
from readpaths.actions.outline import steps_of
from readpaths.exchange.articles import Progress, import_articles, no_progress
from readpaths.exchange.entry_writes import EntryImport
from readpaths.exchange.options import Options
from readpaths.exchange.overwrites import last_revision_id
from readpaths.exchange.paths import import_source
from readpaths.formats.sources import Source
from readpaths.history import Change, changes
from readpaths.models import Path

ROWS_KEPT = 500
# What most wants a look comes first.
_FATES = ("conflict", "changed", "skipped", "new", "same")


@dataclass
class Row:
    """An article, or the step that leads to one."""

    title: str
    # "new", "changed", "conflict", "skipped" or "same"; empty where only the parser has looked.
    fate: str = ""
    # What to name among `Options.skip_articles`, if it can be skipped.
    key: str = ""
    # What the import changes, and what it would if the files won each conflict.
    changes: list[Change] = field(default_factory=list)
    disputes: list[Change] = field(default_factory=list)


@dataclass
class StageRows:
    title: str
    steps: list[Row]


@dataclass
class Report:
    refusal: str = ""
    warnings: list[str] = field(default_factory=list)
    # Too big to try out: the rest is what the parser alone knows, and a job must import it.
    is_big: bool = False
    total: int = 0  # Steps or articles.
    new: int = 0
    changed: int = 0
    articles: list[Row] = field(default_factory=list)
    title: str = ""
    path_id: int | None = None
    is_update: bool = False
    stages: list[StageRows] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    # Of a preview: when it was begun, and why it is shown where an import was asked for.
    previewed_at: str = ""
    notice: str = ""
    # The title of a path that has most of the steps of the one that would be made.
    lookalike: str = ""
    # By slug: what both the files and an editor changed, and what has no file any more.
    conflicts: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    disputes: list[Change] = field(default_factory=list)  # As a row's, of the path itself.


def report_articles(
    actor: Actor, source: Source, options: Options, progress: Progress = no_progress
) -> Report:
    result = import_articles(actor, source, options, progress)
    fates = {each.pk: "changed" for each in result.changed}
    fates |= {each.pk: "new" for each in result.created}
    rows = list(_entry_rows(result.entries, fates))
    report = Report(warnings=result.warnings, articles=_first(rows))
    report.conflicts, report.left = list(result.conflicts), list(result.left)
    return _counted(report, rows, fates)


@transaction.atomic
def report_path(actor: Actor, source: Source, options: Options) -> Report:
    lock_site()
    # Under the lock, every revision after this one is the import's.
    last = last_revision_id()
    result = import_source(actor, source, replace(options, dry_run=False))
    path, pages, fates = result.path, result.pages, _fates(last)
    report = Report(warnings=result.warnings, title=str(path), path_id=path.pk)
    comparisons = filter(None, (result.comparison, pages.comparison if pages else None))
    report.stages = _stages(path, fates, {item for each in comparisons for item in each.conflicts})
    report.conflicts, report.left = list(result.conflicts), list(result.left)
    rows = list(_entry_rows(pages, fates))
    if linked := result.comparison:
        report.disputes = linked.conflicts.get(path, [])
        differing = (item for item in linked.changes | linked.conflicts if item != path)
        rows += [_row(item, linked, fates) for item in differing]
    drafts = Revision.objects.filter(kind="path", reason__in=Revision.DRAFT_REASONS)
    if before := drafts.filter(item_id=path.pk, pk__lte=last).order_by("number").last():
        report.is_update = True
        report.changes = changes("path", before.content, path.snapshot())
    # The stages show the rest. What an update adds is listed here too, so that it can be skipped.
    rest = ("same",) if report.is_update else ("new", "same")
    report.articles = _first([row for row in rows if row.fate not in rest])
    transaction.set_rollback(options.dry_run)
    return _counted(report, [row for stage in report.stages for row in stage.steps], fates)


def _first(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: _FATES.index(row.fate))[:ROWS_KEPT]


def _entry_rows(entries: EntryImport | None, fates: dict[int, str]) -> Iterator[Row]:
    if entries is None:
        return
    for key, group in entries.groups.items():
        if article := entries.articles.get(key):
            yield _row(article, entries.comparison, fates, key)
        else:
            yield Row(group[0].title or group[0].place, "skipped", key)


def _row(item: Publishable, comparison: Comparison, fates: dict[int, str], key: str = "") -> Row:
    disputes = comparison.conflicts.get(item, [])
    fate = "conflict" if disputes else fates.get(item.pk, "same")
    return Row(str(item), fate, key, comparison.changes.get(item, []), disputes)


def _fates(last_revision: int) -> dict[int, str]:
    revisions = Revision.objects.filter(kind=Article.kind(), pk__gt=last_revision)
    revisions = revisions.filter(reason__in=Revision.DRAFT_REASONS)
    numbers = revisions.order_by("-number").values_list("item_id", "number")
    return {pk: "new" if number == 1 else "changed" for pk, number in numbers}


def _stages(path: Path, fates: dict[int, str], disputed: set[Publishable]) -> list[StageRows]:
    stages = {stage.pk: StageRows("", []) for stage in path.stages.all()}
    for step in steps_of(path).select_related("article"):
        fate = "conflict" if step.article in disputed else fates.get(step.article_id, "same")
        stages[step.stage_id].steps.append(Row(str(step.article), fate))
    return list(stages.values())


def _counted(report: Report, rows: list[Row], fates: dict[int, str]) -> Report:
    report.total = len(rows)
    report.new = sum(fate == "new" for fate in fates.values())
    report.changed = len(fates) - report.new
    return report
