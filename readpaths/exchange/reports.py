"""Runs an import and says what it did, in plain values that outlast a rollback."""

from dataclasses import dataclass, field

from django.db import transaction

from articles.actors import Actor
from articles.models import Article, Revision
from articles.publishing.version import lock_site
from readpaths.actions.outline import steps_of
from readpaths.exchange.articles import Progress, import_articles, no_progress
from readpaths.exchange.options import Options
from readpaths.exchange.overwrites import last_revision_id
from readpaths.exchange.paths import import_source
from readpaths.formats.sources import Source
from readpaths.history import Change, changes
from readpaths.models import Path

ROWS_KEPT = 500


@dataclass
class Row:
    """An article, or the step that leads to one."""

    title: str
    fate: str = ""  # "new", "changed" or "same"; empty where only the parser has looked.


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


def report_articles(
    actor: Actor, source: Source, options: Options, progress: Progress = no_progress
) -> Report:
    result = import_articles(actor, source, options, progress)
    fates = {each.pk: "changed" for each in result.changed}
    fates |= {each.pk: "new" for each in result.created}
    rows = [Row(str(each), fates.get(each.pk, "same")) for each in result.by_key.values()]
    rows.sort(key=lambda row: row.fate == "same")
    return _counted(Report(warnings=result.warnings, articles=rows[:ROWS_KEPT]), rows, fates)


@transaction.atomic
def report_path(actor: Actor, source: Source, options: Options) -> Report:
    lock_site()
    # Under the lock, every revision after this one is the import's.
    last = last_revision_id()
    result = import_source(actor, source, options)
    path, fates = result.path, _fates(last)
    report = Report(warnings=result.warnings, title=str(path), path_id=path.pk)
    report.stages = _stages(path, fates)
    drafts = Revision.objects.filter(kind="path", reason__in=Revision.DRAFT_REASONS)
    if before := drafts.filter(item_id=path.pk, pk__lte=last).order_by("number").last():
        report.is_update = True
        report.changes = changes("path", before.content, path.snapshot())
    return _counted(report, [row for stage in report.stages for row in stage.steps], fates)


def _fates(last_revision: int) -> dict[int, str]:
    revisions = Revision.objects.filter(kind=Article.kind(), pk__gt=last_revision)
    numbers = revisions.order_by("-number").values_list("item_id", "number")
    return {pk: "new" if number == 1 else "changed" for pk, number in numbers}


def _stages(path: Path, fates: dict[int, str]) -> list[StageRows]:
    stages = {stage.pk: StageRows("", []) for stage in path.stages.all()}
    for step in steps_of(path).select_related("article"):
        stages[step.stage_id].steps.append(
            Row(str(step.article), fates.get(step.article_id, "same"))
        )
    return list(stages.values())


def _counted(report: Report, rows: list[Row], fates: dict[int, str]) -> Report:
    report.total = len(rows)
    report.new = sum(fate == "new" for fate in fates.values())
    report.changed = len(fates) - report.new
    return report
