"""Says what an import would do. A small one is tried and rolled back; a big one is only read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from articles.actors import Actor
from articles.errors import Invalid, Refused
from readpaths.exchange import waiting
from readpaths.exchange.articles import read_collection
from readpaths.exchange.options import Options
from readpaths.exchange.paths import plan_source
from readpaths.exchange.reports import (
    ROWS_KEPT,
    Report,
    Row,
    StageRows,
    report_articles,
    report_path,
)
from readpaths.formats.files import Unreadable
from readpaths.formats.outline_steps import Step
from readpaths.formats.sources import Source
from readpaths.models import Import, Path

T = TypeVar("T")

# Past either, trying an import out would keep other editors from saving for too long.
BIG_COUNT = 200
BIG_BYTES = 1024 * 1024


def preview(actor: Actor, upload: Import) -> Report:
    begun = timezone.now().isoformat()
    try:
        source = waiting.source_of(upload)
        is_big = len(waiting.content(upload)) > BIG_BYTES
        look = _articles if upload.is_articles else _path
        report = look(actor, source, upload.options, is_big)
    except (Refused, Unreadable) as refusal:
        report = Report(refusal=str(refusal))
    report.previewed_at = begun
    return report


def _articles(actor: Actor, source: Source, options: dict[str, Any], is_big: bool) -> Report:
    collection = read_collection(source)
    titles = {entry.key: entry.title or entry.place for entry in reversed(collection.entries)}
    unpacked = sum(len(entry.body) for entry in collection.entries)
    if not is_big and len(titles) <= BIG_COUNT and unpacked <= BIG_BYTES:
        return report_articles(actor, source, Options(**options, dry_run=True))
    rows = [Row(title) for title in reversed(titles.values())][:ROWS_KEPT]
    return Report(is_big=True, warnings=collection.warnings, total=len(titles), articles=rows)


@dataclass(frozen=True)
class _Noting(Options):
    """Notes a file's stages just as they are numbered for skipping, the skipped ones too."""

    noted: list[StageRows] = field(default_factory=list)

    def without_skipped(self, stages: Iterable[tuple[T, Iterable[str]]]) -> list[T]:
        titled = [(stage, list(titles)) for stage, titles in stages]
        self.noted[:] = [StageRows(next(iter(t), ""), _rows(stage)) for stage, t in titled]
        return super().without_skipped(titled)


def _path(actor: Actor, source: Source, options: dict[str, Any], is_big: bool) -> Report:
    noting = _Noting(**options)
    try:
        report = _read(source, noting)
        report.is_big = is_big or report.total > BIG_COUNT
        if not report.is_big:
            report = _tried(actor, source, Options(**options))
            _mark(noting, report.stages)
    except Invalid as refusal:
        report = Report(refusal="\n".join(" ".join(each).strip() for each in refusal.problems[:10]))
    except Refused as refusal:
        # With the stages, since unticking some may be the remedy.
        report = Report(refusal=str(refusal))
    report.stages = noting.noted
    return report


def _read(source: Source, options: _Noting) -> Report:
    plan = plan_source(source, options)
    stages = plan.document.get("stages") or []
    if not options.noted:
        options.noted[:] = [StageRows(_text(each, "title"), _rows(each)) for each in stages]
    total = sum(len(stage.get("steps") or []) for stage in stages)
    return Report(title=_text(plan.document, "title"), warnings=plan.warnings, total=total)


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


def _mark(options: _Noting, written: list[StageRows]) -> None:
    """Shows the file's steps as they came out, unless it is a translation of another shape."""
    kept = [stage for n, stage in enumerate(options.noted, 1) if n not in options.skip_stages]
    if [len(stage.steps) for stage in kept] == [len(stage.steps) for stage in written]:
        for stage, result in zip(kept, written, strict=True):
            for row, outcome in zip(stage.steps, result.steps, strict=True):
                row.title, row.fate = row.title or outcome.title, outcome.fate


def _rows(stage: Any) -> list[Row]:
    """`stage` is a document's, an outline's or a table's."""
    steps = (stage.get("steps") or []) if isinstance(stage, dict) else stage.steps
    return [Row(_step_title(step)) for step in steps]


def _step_title(step: Any) -> str:
    match step:
        case Step():
            return step.title or step.target
        case {"article": dict(article)} | (_, {"article": dict(article)}):
            return _text(article, "title") or _text(article, "url") or article.get("slug", "")
    return ""


def _text(node: dict[str, Any], name: str) -> str:
    return next(filter(None, (node.get(name) or {}).values()), "")
