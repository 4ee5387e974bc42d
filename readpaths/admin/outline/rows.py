"""A path's draft as the outline shows it, in the language being edited."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone

from articles.actors import Actor
from articles.languages import direction, require_language, site_languages
from articles.models import Article, LiveArticle, Status, Translated
from readpaths.actions.outline import fingerprint_of, steps_of
from readpaths.models import Path, Stage, Step


@dataclass(frozen=True)
class Field:
    name: str
    text: str
    source_text: str
    label: str = ""


@dataclass(frozen=True)
class StepRow:
    id: UUID
    number: int
    article: Article
    minutes: int | None
    title: Field
    note: Field
    seen: str = ""
    others: Sequence[Field] = ()
    optional: bool = False


@dataclass(frozen=True)
class StageRow:
    id: UUID
    title: Field
    summary: Field
    steps: list[StepRow]
    seen: str = ""
    others: Sequence[Field] = ()


def editing_language(request: HttpRequest, path: Path) -> str:
    code = request.GET.get("language")
    if code is None:
        codes = site_languages()
        return path.source_language if path.source_language in codes else codes[0]
    return require_language(code, "/language")


def row_context(actor: Actor, path: Path, language: str) -> dict[str, Any]:
    """What the templates of stages and steps need besides their row."""
    may_edit = actor.may("change", Path)
    may_open = actor.may_see(Article)
    return {
        "path": path,
        "editing": language,
        "direction": direction(language),
        "may_edit": may_edit,
        "may_retitle": may_edit and actor.may("change", Article),
        "may_open": may_open,
        "may_pick": may_edit and may_open,
    }


def stage_rows(path: Path, language: str) -> list[StageRow]:
    steps = defaultdict(list)
    for number, step in enumerate(steps_of(path).select_related("article__live"), 1):
        steps[step.stage_id].append(step_row(path, step, language, number))
    return [stage_row(path, stage, language, steps[stage.pk]) for stage in path.stages.all()]


def stage_row(path: Path, stage: Stage, language: str, steps: list[StepRow]) -> StageRow:
    title, summary, *others = _fields(stage, language, path.source_language)
    return StageRow(stage.uuid, title, summary, steps, fingerprint_of(stage), others)


def step_row(path: Path, step: Step, language: str, number: int = 0) -> StepRow:
    article = step.article
    title = _field(article, "title", language, article.source_language)
    note, *others = _fields(step, language, path.source_language)
    minutes, seen = minutes_of(article, language), fingerprint_of(step)
    return StepRow(step.uuid, number, article, minutes, title, note, seen, others, step.optional)


def _fields(part: Stage | Step, language: str, source: str) -> list[Field]:
    return [_field(part, name, language, source) for name in part.translated_fields]


def _field(row: Translated, name: str, language: str, source: str) -> Field:
    texts, label = row.texts(name), str(row.content_fields[name].verbose_name)
    source_text = "" if language == source else texts.get(source, "")
    return Field(name, texts.get(language, ""), source_text, label)


def minutes_of(article: Article, language: str) -> int | None:
    """As readers will see them. Only a draft that differs from the live text is counted anew."""
    if article.status == Status.LIVE:
        return article.live.reading(language).minutes
    as_if_live = LiveArticle(published_at=timezone.now())
    as_if_live.fill(article.snapshot())
    return as_if_live.reading(language).minutes
