"""Writes a path's draft as a path document."""

from articles.languages import site_languages
from articles.models import Item, Translated
from readpaths.actions.documents.shape import FORMAT, Document
from readpaths.actions.outline import steps_of
from readpaths.models import Path, Stage, Step


def path_document(path: Path, *, embed_articles: bool = True) -> Document:
    """With its articles embedded, it holds all that an empty site needs to rebuild the draft."""
    source = path.source_language
    stages = {stage.pk: {**_part(stage, source), "steps": []} for stage in path.stages.all()}
    for step in steps_of(path).select_related("article__category", "article__author"):
        article = _item(step.article) if embed_articles else {"slug": step.article.slug}
        stages[step.stage_id]["steps"].append({**_part(step, source), "article": article})
    return {"format": FORMAT, **_item(path), "stages": list(stages.values())}


def _part(part: Stage | Step, source: str) -> Document:
    return {"id": str(part.uuid), **_texts(part, source)}


def _item(item: Item) -> Document:
    plain = {name: _plain(getattr(item, name)) for name in item.plain_fields}
    texts = _texts(item, getattr(item, "source_language", ""))
    return {name: value for name, value in (plain | texts).items() if value}


def _plain(value: object) -> object:
    if isinstance(value, Item):
        return _item(value)
    return value if isinstance(value, int | None) else str(value)


def _texts(row: Translated, source: str) -> Document:
    """Retired languages stay out, unless the text was written in one and would be lost."""
    shown = {*site_languages(), source}
    fields = {}
    for name in row.translated_fields:
        texts = row.texts(name)
        fields[name] = {code: text for code, text in texts.items() if code in shown}
        if not source and name == getattr(row, "name_field", None):
            fields[name] = fields[name] or texts
    return {name: texts for name, texts in fields.items() if texts}
