"""Says what an import would do. A small one is tried and rolled back; a big one is only read."""

from dataclasses import replace
from typing import TypeVar

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from articles.actors import Actor
from articles.errors import Invalid, Refused
from readpaths.actions.documents.shape import located_steps
from readpaths.exchange import waiting
from readpaths.exchange.articles import read_collection
from readpaths.exchange.documents import name_of
from readpaths.exchange.options import Contents, Options, reading
from readpaths.exchange.paths import PROBLEMS_SHOWN
from readpaths.exchange.plans import plan_source
from readpaths.exchange.reports import (
    ROWS_KEPT,
    Report,
    Row,
    StageRows,
    report_articles,
    report_path,
)
from readpaths.formats.files import Unreadable, some
from readpaths.formats.sources import Source
from readpaths.models import Import, Path

T = TypeVar("T")  # Unused here, but a released name.

# Past either, trying an import out would keep other editors from saving for too long.
BIG_COUNT = 200
BIG_BYTES = 1024 * 1024


def preview(actor: Actor, upload: Import) -> Report:
    begun = timezone.now().isoformat()
    try:
        source = waiting.source_of(upload)
        is_big = len(waiting.content(upload)) > BIG_BYTES
        look = _articles if upload.is_articles else _path
        report = look(actor, source, Options(**upload.options), is_big)
    except (Refused, Unreadable) as refusal:
        report = Report(refusal=str(refusal))
    report.previewed_at = begun
    return report


def _articles(actor: Actor, source: Source, options: Options, is_big: bool) -> Report:
    with reading(source, options) as text:
        collection = read_collection(text)
    titles = {entry.key: entry.title or entry.place for entry in reversed(collection.entries)}
    unpacked = sum(len(entry.body) for entry in collection.entries)
    if not is_big and len(titles) <= BIG_COUNT and unpacked <= BIG_BYTES:
        return report_articles(actor, source, replace(options, dry_run=True))
    rows = [Row(title, key=key) for key, title in reversed(titles.items())][:ROWS_KEPT]
    warnings = collection.warnings + text.warnings
    return Report(is_big=True, warnings=warnings, total=len(titles), articles=rows)


def _path(actor: Actor, source: Source, options: Options, is_big: bool) -> Report:
    contents: Contents = []
    try:
        with reading(source, options) as text:
            plan = plan_source(text, options, contents)
        total = len(list(located_steps(plan.document)))
        if is_big or total > BIG_COUNT:
            title, warnings = name_of(plan.document), plan.warnings + text.warnings
            report = Report(is_big=True, title=title, warnings=warnings, total=total)
        else:
            report = _tried(actor, source, options)
    except Invalid as refusal:
        problems = (" ".join(problem).strip() for problem in refusal.problems)
        report = Report(refusal=some(problems, PROBLEMS_SHOWN, "\n"))
    except Refused as refusal:
        report = Report(refusal=str(refusal))
    # Also after a refusal, since unticking some may be the remedy.
    stages = [
        StageRows(next(iter(titles), ""), list(map(Row, steps))) for titles, steps in contents
    ]
    _mark([each for n, each in enumerate(stages, 1) if n not in options.skip_stages], report.stages)
    return replace(report, stages=stages)


@transaction.atomic
def _tried(actor: Actor, source: Source, options: Options) -> Report:
    report = report_path(actor, source, options)
    if not report.is_update:
        report.path_id, report.lookalike = None, _lookalike(report)
    transaction.set_rollback(True)
    return report


def _lookalike(report: Report) -> str:
    articles = Path.objects.filter(pk=report.path_id or 0).values("stages__steps__article")
    sharing = (
        Path.for_lists().filter(stages__steps__article__in=articles).exclude(pk=report.path_id)
    )
    most = sharing.annotate(shared=Count("stages__steps")).filter(shared__gt=report.total // 2)
    return str(most.order_by("-shared", "pk").first() or "")


def _mark(kept: list[StageRows], written: list[StageRows]) -> None:
    """Shows the file's steps as they came out, unless it is a translation of another shape."""
    if [len(stage.steps) for stage in kept] == [len(stage.steps) for stage in written]:
        for stage, result in zip(kept, written, strict=True):
            for row, outcome in zip(stage.steps, result.steps, strict=True):
                row.title, row.fate = row.title or outcome.title, outcome.fate
