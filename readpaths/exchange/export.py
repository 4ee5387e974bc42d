"""Writes a path's draft as a path document."""

from collections.abc import Iterable

from django.db.models import QuerySet

from articles.languages import site_languages
from articles.models import Article, Item, Publishable, Snapshot, Translated
from articles.models.content import without_bodies
from readpaths.actions.documents.shape import FORMAT, Document
from readpaths.actions.outline import steps_of
from readpaths.actions.restore import put_fields, stages_that_remain
from readpaths.models import Path, Stage, Step
from readpaths.models.paths import article_ids_in


def path_document(
    path: Path, *, embed_articles: bool = True, with_status: bool = False
) -> Document:
    """With its articles embedded, it holds all that an empty site needs to rebuild the draft."""
    source = path.source_language
    stages = {stage.pk: {**_part(stage, source), "steps": []} for stage in path.stages.all()}
    for step in _with_articles(steps_of(path), embed_articles):
        node = step_document(path, step, embed_articles=embed_articles, with_status=with_status)
        stages[step.stage_id]["steps"].append(node)
    return {"format": FORMAT, **_publishable(path, with_status), "stages": list(stages.values())}


def revision_document(item: Publishable, content: Snapshot) -> tuple[Document, list[str]]:
    """A snapshot of `item` as a document, and a warning for each deleted thing that it lacks.

    What it refers to, such as its guide or its articles, is named as it is today.
    """
    past = type(item)()
    past.slug, past.status = content["slug"], item.status
    past.set_texts(content["text"])
    warnings = list(put_fields(past, content))
    document = _publishable(past, with_status=True)
    if not isinstance(item, Path):
        return document, warnings
    nodes, lost = stages_that_remain(content)
    slugs = dict(Article.objects.filter(pk__in=article_ids_in(content)).values_list("pk", "slug"))
    stages = []
    for node in nodes:
        steps = [
            _past_part(Step(), step, past) | {"article": {"slug": slugs[step["article"]]}}
            for step in node["steps"]
        ]
        stages.append(_past_part(Stage(), node, past) | {"steps": steps})
    return {"format": FORMAT, **document, "stages": stages}, warnings + lost


def _past_part(part: Stage | Step, node: Snapshot, path: Publishable) -> Document:
    part.uuid = node["id"]
    part.set_texts(node["text"])
    for name in part.plain_fields:
        setattr(part, part.content_fields[name].attname, part.value_in(node, name))
    return _part(part, path.source_language)


def stage_document(
    path: Path, stage: Stage, *, embed_articles: bool, with_status: bool
) -> Document:
    steps = [
        step_document(path, step, embed_articles=embed_articles, with_status=with_status)
        for step in _with_articles(stage.steps.all(), embed_articles)
    ]
    return {**_part(stage, path.source_language), "steps": steps}


def step_document(path: Path, step: Step, *, embed_articles: bool, with_status: bool) -> Document:
    article = step.article
    node = _publishable(article, with_status) if embed_articles else {"slug": article.slug}
    return {**_part(step, path.source_language), "article": node}


def _with_articles(steps: QuerySet[Step], whole: bool) -> Iterable[Step]:
    if not whole:
        return without_bodies(steps.select_related("article"), "article__")
    rows = list(steps.select_related("article__category", "article__author"))
    Article.load_lists([step.article for step in rows])
    return rows


def _publishable(item: Publishable, with_status: bool) -> Document:
    return item_document(item) | ({"status": str(item.status)} if with_status else {})


def _part(part: Stage | Step, source: str) -> Document:
    return {"id": str(part.uuid), **_fields(part, source)}


def item_document(item: Item) -> Document:
    return _fields(item, getattr(item, "source_language", ""))


def _fields(row: Translated, source: str) -> Document:
    """Those that are not empty. A step's article is left to the caller, who may want less of it."""
    plain = {name: _plain(row, name) for name in row.plain_fields if name != "article"}
    return {k: v for k, v in plain.items() if v not in (None, "", [])} | texts_of(row, source)


def _plain(row: Translated, name: str) -> object:
    value = getattr(row, name)
    if isinstance(value, list):
        return [item_document(item) for item in row.listed(name)]
    if isinstance(value, Item):
        return item_document(value)
    return value if isinstance(value, int | None) else str(value)


def texts_of(row: Translated, source: str) -> Document:
    """Retired languages stay out, unless the text was written in one and would be lost."""
    shown = {*site_languages(), source}
    fields = {}
    for name in row.translated_fields:
        texts = row.texts(name)
        fields[name] = {code: text for code, text in texts.items() if code in shown}
        if not source and name == getattr(row, "name_field", None):
            fields[name] = fields[name] or texts
    return {name: texts for name, texts in fields.items() if texts}
