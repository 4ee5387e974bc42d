"""Restates a CSV, TSV or XLSX reading list as a path document, or as articles."""

import datetime
import posixpath
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePath

from articles.errors import Refused
from articles.languages import default_language
from articles.link_keys import link_key
from readpaths.actions.documents import identity
from readpaths.actions.documents.shape import Document, languages_in, with_text
from readpaths.exchange.documents import listed
from readpaths.exchange.old_addresses import follow_in_steps
from readpaths.exchange.options import Contents, Options, Plan, apply_options, chosen_stages
from readpaths.exchange.path_files import missing_files
from readpaths.exchange.table_rows import language_names, names_article, read_rows, stated
from readpaths.exchange.translations import as_translation, mask_language
from readpaths.formats.article_fields import parse_date
from readpaths.formats.article_files import substack_posts
from readpaths.formats.entries import Collection, Entry
from readpaths.formats.sources import Source
from readpaths.formats.table import Table, left_out_warning, looks_like_table, read_table
from readpaths.models import Path

RELATIVE = re.compile(r"(?=.*[./])[^\s:\[\]]+")
NO_STEPS = "The table has no row with a title or a URL."


@dataclass
class _Stage:
    line: int
    node: Document
    steps: list[tuple[int, Document]] = field(default_factory=list)

    @property
    def titles(self) -> dict[str, str]:
        return with_text(self.node, "title")

    def is_named_by(self, node: Document) -> bool:
        if "number" in node and node["number"] != self.node.get("number"):
            return False
        titles = with_text(node, "title")
        # A later row may leave out a translation, or word it differently.
        shared = [code for code in titles if code in self.titles]
        return not shared or _folded(titles[shared[0]]) == _folded(self.titles[shared[0]])


def _folded(title: str) -> list[str]:
    return unicodedata.normalize("NFC", title).casefold().split()


def is_table(source: Source) -> bool:
    return looks_like_table(_data(source), language_names()) and not substack_posts(source)


def _data(source: Source) -> bytes:
    """Bookmark services send their one table in a zip, with JSON files beside it."""
    if source.data is not None:
        return source.data
    names = [name for name in source.names if not name.endswith(".json")]
    is_alone = len(names) == 1 and names[0].lower().endswith((".csv", ".tsv"))
    return (source.read(names[0]) or b"") if is_alone else b""


def plan_table(source: Source, options: Options, contents: Contents | None = None) -> Plan:
    table = read_table(_data(source), language_names())
    slug = options.slug or stated(table, "path.slug")
    path = identity.by_slug(Path, slug) if slug else None
    language = stated(table, "path.source_language") or options.language
    language = language or (path.source_language if path else default_language())
    plan = _plan(table, language, options, contents)
    document = plan.document
    plan.warnings += follow_in_steps(document, options.old_site)
    written = languages_in({"stages": document["stages"]})
    if written and language not in written and "source_language" not in document:
        language = identity.first_language(sorted(written))
    if table.title:
        document.setdefault("title", {language: table.title})
    path = apply_options(plan, options, language, PurePath(source.name).stem)
    if path and written and path.source_language not in languages_in(document):
        return as_translation(plan, path, language)
    return plan


def _plan(table: Table, language: str, options: Options, contents: Contents | None) -> Plan:
    plan, stages, left_out = Plan({}, warnings=table.warnings), list[_Stage](), []
    for line, parts in read_rows(table, language):
        _fill(plan.document, parts["path"])
        if parts["stage"] or names_article(parts):
            stage = _stage_for(stages, line, parts["stage"])
        if names_article(parts):
            stage.steps.append((line, {**parts["step"], "article": parts["article"]}))
        elif parts["step"] or parts["article"]:
            left_out.append(line)
    if not (any(stage.steps for stage in stages) or plan.document):
        raise Refused(NO_STEPS)
    if left_out:
        plan.warnings.append(left_out_warning(left_out))
    nodes = (stage.node | {"steps": [step for _line, step in stage.steps]} for stage in stages)
    stages = chosen_stages(stages, listed(nodes, contents), options)
    plan.document["stages"] = [
        _placed(plan, stage, f"/stages/{n}", options) for n, stage in enumerate(stages)
    ]
    return plan


def _stage_for(stages: list[_Stage], line: int, node: Document) -> _Stage:
    """Rows keep their order: a row that names no other stage stays in the one above it."""
    follows_unnamed = stages and node.get("title") and not stages[-1].node
    if not stages or follows_unnamed or not stages[-1].is_named_by(node):
        stages.append(_Stage(line, {}))
    _fill(stages[-1].node, node)
    return stages[-1]


def _fill(node: Document, more: Document) -> None:
    for name, value in more.items():
        if isinstance(value, dict):
            _fill(node.setdefault(name, {}), value)
        else:
            node.setdefault(name, value)


def _placed(plan: Plan, stage: _Stage, pointer: str, options: Options) -> Document:
    plan.lines[pointer] = stage.line
    for n, (line, step) in enumerate(stage.steps):
        plan.lines[f"{pointer}/steps/{n}"] = line
        if file := _resolve_links(step["article"], options):
            plan.files[f"{pointer}/steps/{n}"] = mask_language(posixpath.normpath(file))
    texts = {name: value for name, value in stage.node.items() if name != "number"}
    return {**texts, "steps": [step for _line, step in stage.steps]}


def _resolve_links(article: Document, options: Options) -> str:
    """Resolves or removes the article's relative links, and gives the first of them."""
    urls = article.get("url", {})
    relative = {code: url for code, url in urls.items() if RELATIVE.fullmatch(url)}
    for code, url in relative.items():
        if options.link_base:
            urls[code] = options.resolve(url)
        else:
            del urls[code]
    return next(iter(relative.values()), "")


def table_entries(source: Source) -> Collection:
    """A step's note stands in for a missing summary, as there is no step to hold it."""
    table = read_table(_data(source), language_names())
    main = stated(table, "path.source_language")
    entries, left_out = [], []
    for line, parts in read_rows(table, main):
        if names_article(parts):
            entries += _entries(line, parts["article"], with_text(parts["step"], "note"))
        elif parts["step"] or parts["article"]:
            left_out.append(line)
    if not entries:
        raise Refused(NO_STEPS)
    if left_out:
        table.warnings.append(left_out_warning(left_out))
    texts = [[entry.summary, entry.body] for entry in entries]
    return Collection(entries, table.warnings + missing_files(texts))


def _entries(line: int, article: Document, notes: dict[str, str]) -> list[Entry]:
    titles, urls, bodies = (with_text(article, name) for name in ("title", "url", "body"))
    summaries = notes | with_text(article, "summary")
    category = article.get("category", {})
    names = with_text(category, "name")
    return [
        Entry(
            key=_key(article),
            place=f"Line {line}",
            language=code,
            title=titles.get(code, ""),
            summary=summaries.get(code, ""),
            body=bodies.get(code, ""),
            url=urls.get(code, ""),
            slug=article.get("slug", ""),
            source_language=article.get("source_language", ""),
            date=datetime.date.fromisoformat(article["date"]) if "date" in article else None,
            minutes=article.get("minutes"),
            author=article.get("author", ""),
            category=names.get("") or category or "",
            tags=[with_text(tag, "name").get("") or tag for tag in article.get("tags", ())],
            updated_on=parse_date(article.get("updated_on", "")),
            cover=article.get("cover", ""),
            fields={n: v.get(code) if isinstance(v, dict) else v for n, v in article.items()},
        )
        for code in titles | urls | bodies | summaries
    ]


def _key(article: Document) -> str:
    """The same for rows that mean one article, whatever tracking parameters they carry."""
    urls, titles = with_text(article, "url"), with_text(article, "title")
    name: str = article.get("slug") or next(iter((urls or titles).values()))
    with suppress(ValueError):
        return link_key(name) if name in urls.values() else name
    return name
