"""The tools that build a path. Each call is applied whole or not at all."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated
from uuid import UUID

from django.db import transaction
from pydantic import Field

from articles.actions.items import lock, update
from articles.actions.values import assign
from articles.actors import Actor
from articles.errors import Invalid, Missing, Problem, Refused, invalid
from articles.languages import site_languages
from articles.models import Article
from articles.publishing.slugs import slug_from
from articles.publishing.version import lock_site
from readpaths.actions import outline
from readpaths.actions.documents.edits import save_document
from readpaths.actions.documents.identity import by_slug
from readpaths.actions.documents.shape import Document
from readpaths.actions.pasting import Pasted, article_for
from readpaths.mcp.arguments import Language, Slug, draft_named, language_of
from readpaths.mcp.tool import Answer, Arguments
from readpaths.mcp.tools.drafts import draft_page, version_of
from readpaths.models import Guide, Path, Stage
from readpaths.models.parts import as_uuid
from readpaths.models.paths import MAX_STAGES, MAX_STEPS

# Other writers wait meanwhile.
_AT_ONCE = 100
_STALE = (
    "The draft has changed since that `version`, so this call did nothing. Someone has edited or "
    "translated it, or an earlier try of this call went through. Read it with get_draft, and send "
    "what is still needed with the new `version`."
)

_Version = Annotated[
    str, Field(description="From get_draft, or from your last change to this path's outline.")
]
_StageId = Annotated[str, Field(description="The id of the stage that they go to the end of.")]
_NewStage = Annotated[str, Field(description="Instead of `stage`: the title of a stage to make.")]
_Before = Annotated[
    str,
    Field(
        description="Instead of `stage`: the id of the step that they go before. "
        "With `new_stage`: the id of the stage that it goes before."
    ),
]
_GuideSlug = Annotated[str, Field(description="Its guide's slug. It needs one to be published.")]
_NewGuide = Annotated[str, Field(description="Instead of `guide`: the title of a guide to make.")]


class _NewStep(Arguments):
    """Either `article`, or `url` and `title`."""

    article: str = Field("", description="The slug of an article in the library.")
    url: str = Field("", description="A link. If an article has it already, that is used as it is.")
    title: str = Field("", description="Of the linked page, which this site does not fetch.")
    summary: str = Field("", description="Of the linked page.")
    minutes: int | None = Field(None, description="How long the linked page takes to read.")
    note: str = Field("", description="Why to read it at this point, in Markdown.")
    optional: bool = False


class _StageOfSteps(Arguments):
    title: str = ""
    summary: str = Field("", description="What the stage is for, in Markdown.")
    steps: list[_NewStep] = Field([], max_length=_AT_ONCE)


class _PartEdit(Arguments):
    """What is left out stays as it is, and "" clears a text."""

    id: str = Field(description="Of a stage or a step.")
    title: str | None = Field(None, description="Of a stage. A step has its article's title.")
    summary: str | None = Field(None, description="Of a stage.")
    note: str | None = Field(None, description="Of a step: why to read it, in Markdown.")
    optional: bool | None = Field(None, description="Of a step.")


_Summary = Annotated[str | None, Field(description="One sentence for search engines and lists.")]
_Intro = Annotated[str | None, Field(description="What stands under the title, in Markdown.")]
_Takeaway = Annotated[str | None, Field(description="What a reader will know at the end.")]


@transaction.atomic
def create_path(
    actor: Actor,
    title: str,
    language: Language = "",
    slug: Annotated[str, Field(description="By default, made from the title.")] = "",
    guide: _GuideSlug = "",
    new_guide: _NewGuide = "",
    summary: _Summary = None,
    intro: _Intro = None,
    takeaway: _Takeaway = None,
    stages: Annotated[list[_StageOfSteps] | None, Field(max_length=MAX_STAGES)] = None,
) -> Answer:
    """Start a path as a draft, with any stages and steps that you have planned. All its text is in
    `language`, which becomes its source language. It answers as get_draft does."""
    lock_site()
    code, slug = language_of(language), slug or slug_from(title)
    if not slug:
        raise invalid("/title", "It needs a title with letters or digits, or else a `slug`.")
    # Not numbered, as in the admin: a repeat of this call would make a second path.
    if by_slug(Path, slug):
        hint = "If you have just made it, go on with get_draft. If not, send another `slug`."
        raise invalid("/slug", f"The path “{slug}” exists. {hint}")
    if sum(len(stage.steps) for stage in stages or ()) > _AT_ONCE:
        raise invalid("/stages", f"Send at most {_AT_ONCE} steps, and the rest with add_steps.")
    document = _in(code, title=title, summary=summary, intro=intro, takeaway=takeaway)
    document |= {"slug": slug, "source_language": code, "stages": []}
    problems: list[Problem] = []
    for row, stage in enumerate(stages or ()):
        try:
            steps = _steps(actor, stage.steps, code)
        except Invalid as error:
            problems += error.under(f"/stages/{row}").problems
            continue
        nodes = [step | {"article": {"slug": step["article"].slug}} for step in steps]
        texts = _in(code, title=stage.title, summary=stage.summary)
        document["stages"].append(texts | {"steps": nodes})
    if problems:
        raise Invalid(*problems)
    with _blaming(""):
        path = save_document(actor, document | _guide(guide, new_guide, code))
    return draft_page(lock(path))


@transaction.atomic
def add_steps(
    actor: Actor,
    slug: Slug,
    version: _Version,
    steps: Annotated[list[_NewStep], Field(min_length=1, max_length=_AT_ONCE)],
    stage: _StageId = "",
    before: _Before = "",
    new_stage: _NewStage = "",
) -> Answer:
    """Add steps to a path's draft, side by side: articles from the library, or new links. By
    default they go at the end. Write in the path's source language.

    It answers with the new steps' ids and the next `version`."""
    path = _as_shown(slug, version)
    values = _steps(actor, steps, path.source_language)
    home, position = _destination(actor, path, stage, before, new_stage)
    with _blaming("/steps"):
        made = outline.add_written_steps(actor, path, home, values, position)
    added = [{"id": str(step.uuid), "article": step.article.slug} for step in made]
    return _outcome(path, stage=str(home), steps=added)


@transaction.atomic
def move_steps(
    actor: Actor,
    slug: Slug,
    version: _Version,
    steps: Annotated[
        list[str], Field(min_length=1, max_length=MAX_STEPS, description="Their ids.")
    ],
    stage: _StageId = "",
    before: _Before = "",
    new_stage: _NewStage = "",
) -> Answer:
    """Move steps of a path's draft, with their notes and translations. They end up side by side,
    in the order in which you name them, and by default at the end of the path.

    It answers with the next `version`."""
    path = _as_shown(slug, version)
    with _blaming("/steps"):
        rows = {step.uuid: step for step in outline.find_steps(path, steps)}
    if as_uuid(before) in rows:
        raise invalid("/before", "This must not be one of the steps that move.")
    home, position = _destination(actor, path, stage, before, new_stage)
    leaving = [step for step in rows.values() if step.stage.uuid == home and step.order < position]
    outline.move_steps(actor, path, steps, home, position - len(leaving), as_named=True)
    return _outcome(path, stage=str(home))


@transaction.atomic
def edit_path(
    actor: Actor,
    slug: Slug,
    version: _Version,
    parts: Annotated[list[_PartEdit] | None, Field(max_length=_AT_ONCE)] = None,
    remove: Annotated[
        list[str] | None,
        Field(max_length=_AT_ONCE, description="Ids of steps, or of stages with all their steps."),
    ] = None,
    title: str | None = None,
    summary: _Summary = None,
    intro: _Intro = None,
    takeaway: _Takeaway = None,
    guide: _GuideSlug = "",
    new_guide: _NewGuide = "",
) -> Answer:
    """Write steps' notes, stages' titles and the path's own text, mark steps as optional, or
    remove some. Write in the path's source language. What you leave out stays as it is. A removed
    step's article stays in the library.

    It answers with the next `version`."""
    path = _as_shown(slug, version)
    code = path.source_language
    stages = set(path.stages.values_list("uuid", flat=True))
    if parts:
        with _blaming("/parts"):
            outline.update_parts(actor, path, [(part.id, _values(part, code)) for part in parts])
    removed = set(map(as_uuid, remove or ()))
    if steps := removed - stages:
        with _blaming("/remove"):
            outline.remove_steps(actor, path, steps)
    for stage in removed & stages:
        outline.remove_stage(actor, path, stage)
    with _blaming(""):
        if values := _in(code, title=title, summary=summary, intro=intro, takeaway=takeaway):
            update(actor, path, values)
        if document := _guide(guide, new_guide, code):
            save_document(actor, document, path)
    return _outcome(path)


def _as_shown(slug: str, version: str) -> Path:
    """Locked. Even adding asks for the version, since its answer vouches for the whole draft."""
    lock_site()
    path = lock(draft_named(Path, slug))
    if version != version_of(path):
        raise Refused(_STALE)
    return path


def _outcome(path: Path, **more: object) -> Answer:
    return {"version": version_of(lock(path)), **more}


def _in(language: str, **texts: str | None) -> Document:
    return {name: {language: text} for name, text in texts.items() if text is not None}


def _values(part: _PartEdit, language: str) -> Document:
    texts = _in(language, title=part.title, summary=part.summary, note=part.note)
    return texts | ({} if part.optional is None else {"optional": part.optional})


def _guide(slug: str, title: str, language: str) -> Document:
    if slug and title:
        raise invalid("/new_guide", "Send either this or `guide`.")
    if slug:
        return {"guide": {"slug": draft_named(Guide, slug, "/guide").slug}}
    return {"guide": {"title": {language: title}}} if title else {}


def _steps(actor: Actor, steps: list[_NewStep], language: str) -> list[Document]:
    """Names every step whose article is faulty, so that one more call can mend them all."""
    values, problems = [], list[Problem]()
    for index, step in enumerate(steps):
        try:
            with _blaming(f"/steps/{index}"):
                article = _article(actor, step, language)
        except Invalid as error:
            problems += error.problems
            continue
        note = _in(language, note=step.note)
        values.append({"article": article, "optional": step.optional, **note})
    if problems:
        raise Invalid(*problems)
    return values


def _article(actor: Actor, step: _NewStep, language: str) -> Article:
    if step.article and not (step.url or step.title or step.summary or step.minutes):
        return draft_named(Article, step.article, "/article")
    if step.article or not (step.url.strip() and step.title.strip()):
        raise invalid("", "Send either `article` alone, or else `url` and `title`.")
    # Only a valid address can be looked up.
    assign(spare := Article(), _in(language, url=step.url))
    link = Pasted(spare.texts("url")[language], step.title, step.summary, step.minutes)
    return article_for(actor, link, language)


def _destination(
    actor: Actor, path: Path, stage: str, before: str, new_stage: str
) -> tuple[UUID, int]:
    """A stage's id, and an index among the steps that it has now."""
    home: Stage | None
    if stage and new_stage:
        raise invalid("/new_stage", "Send either this or `stage`.")
    if new_stage:
        with _blaming("/before"):
            position = outline.find_stage(path, before).order if before else None
        with _blaming("/new_stage"):
            values = _in(path.source_language, title=new_stage)
            return outline.add_stage(actor, path, values, position).uuid, 0
    with _blaming("/stage"):
        home = outline.find_stage(path, stage) if stage else path.stages.last()
    if before:
        with _blaming("/before"):
            step = outline.find_step(path, before)
        if stage and step.stage != home:
            raise invalid("/before", "That step is not in `stage`. Send only one of the two.")
        return step.stage.uuid, step.order
    home = home or outline.add_stage(actor, path)
    return home.uuid, home.steps.count()


@contextmanager
def _blaming(pointer: str) -> Iterator[None]:
    """Makes an action's refusal point at the argument, which has no level for a language."""
    try:
        yield
    except Missing as error:
        raise invalid(pointer, f"{error} get_draft gives the ids.") from None
    except Invalid as error:
        ending = re.compile(f"(?<=[a-z])/({'|'.join(site_languages())})$")
        problems = (Problem(pointer + ending.sub("", at), why) for at, why in error.problems)
        raise Invalid(*problems) from None
