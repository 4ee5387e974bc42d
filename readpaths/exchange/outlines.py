"""Restates a Markdown outline as a path document in the outline's one language."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.utils.translation import gettext as _

from articles.errors import Refused
from articles.languages import default_language, require_language, site_languages
from articles.models import Article, Author
from articles.models.base import PROSE_LENGTH
from readpaths.actions.documents import identity
from readpaths.actions.documents.shape import Document
from readpaths.actions.documents.shared import listing
from readpaths.exchange.old_addresses import OldSite
from readpaths.exchange.options import Options, Plan, apply_options
from readpaths.exchange.translations import as_translation, mask_language
from readpaths.exchange.twins import without_echoes
from readpaths.exchange.wording import read_date, read_guide_title
from readpaths.formats.files import some
from readpaths.formats.markdown_text import absolute_links
from readpaths.formats.outline import Outline, Stage
from readpaths.formats.outline_steps import Step
from readpaths.formats.site_layout import match_language
from readpaths.models import Guide, Path

ABSOLUTE = re.compile(r"[a-zA-Z][a-zA-Z\d+.-]*:|//")
TRACKING = re.compile(r"(?:^|&)utm_[^&]*")

# Gives the file that a relative link leads to, if the source has it.
FindPage = Callable[[str], str | None]


def plan_outline(outline: Outline, options: Options, name: str, find_page: FindPage) -> Plan:
    """`name` is the file's, and serves as the title of last resort."""
    url_language, guide, slug = _address(outline.url)
    slug = options.slug or slug
    path = identity.by_slug(Path, slug) if slug else None
    language = options.language or url_language or _usual_language(path)
    plan = _Planner(options, require_language(language), find_page).read(outline, slug)
    path = apply_options(plan, options, language, name)
    # A guide in the URL line may be one that the draft has since left on purpose.
    if guide and not (path and path.guide):
        plan.document.setdefault("guide", {"slug": guide})
    _title_guide(plan, outline, path, language)
    if path and outline.url.startswith(f"{settings.BASE_URL}/"):
        without_echoes(plan.document, path, language, outline.url)
    if path and language != path.source_language:
        return as_translation(plan, path, language)
    return plan


def require_site_language(code: str) -> None:
    require_language(code)


def _usual_language(path: Path | None) -> str:
    return path.source_language if path else default_language()


def _address(url: str) -> tuple[str, str, str]:
    """The language, guide and slug in a URL like /en/baking/bread/, or as many as it has."""
    found = re.match(r"\w+://[^/]*([^?#]*)", url)
    segments = [unquote(each) for each in (found[1] if found else "").split("/") if each]
    segments = [each for each in segments if each != "index.md"]
    codes = [each.lower() for each in segments[-3:-1] if each.lower() in LANG_INFO]
    language = codes[0] if codes else ""
    names = segments[-1:] if len(segments) == 2 and language else segments
    guide, slug = ["", "", *names][-2:]
    language = match_language(language, site_languages()) or language
    return language, guide, identity.PAGE_SUFFIX.sub("", slug)


def _title_guide(plan: Plan, outline: Outline, path: Path | None, language: str) -> None:
    """The heading titles only the guide that the file speaks of, and only if that has no title."""
    named = _address(outline.url)[1]
    node = plan.document.get("guide")
    slug = node["slug"] if node else path.guide.slug if path and path.guide else ""
    guide = identity.by_slug(Guide, slug) if slug else None
    if not slug or (guide and (language in guide.texts("title") or named != slug)):
        return
    title = read_guide_title(outline.more_from, slug, language)
    if title and not (guide and title in guide.texts("title").values()):
        plan.document["guide"] = {"slug": slug, "title": {language: title}}


class _Planner:
    def __init__(self, options: Options, language: str, find_page: FindPage) -> None:
        self.options, self.language, self.find_page = options, language, find_page
        self.plan = Plan({}, language=language)
        self.placeholders: list[str] = []
        self.old_site = OldSite(options.old_site)

    def read(self, outline: Outline, slug: str) -> Plan:
        stages = [self.stage(stage, f"/stages/{n}") for n, stage in enumerate(outline.stages)]
        steps = [step for stage in stages for step in stage["steps"]]
        # In a file that knows of the mark, a step without one is required. Others leave it open.
        if outline.url or any("optional" in step for step in steps):
            for step in steps:
                step.setdefault("optional", False)
        self.plan.document = {
            **({"slug": slug} if slug else {}),
            **self.texts(title=outline.title),
            **self.prose(summary=outline.summary, intro=outline.intro, takeaway=outline.takeaway),
            **self.author(outline),
            **self.reviewed_on(outline.reviewed_on),
            "stages": stages,
        }
        if outline.left_out:
            message = _("Left out text that is not a step, at lines: %(lines)s.")
            self.warn(message % {"lines": some(outline.left_out, 20)})
        if self.placeholders:
            message = _("These link to no article here, and become placeholders: %(names)s.")
            self.warn(message % {"names": listing(self.placeholders)})
        self.plan.warnings += self.old_site.warnings()
        return self.plan

    def stage(self, stage: Stage, pointer: str) -> Document:
        self.plan.lines[pointer] = stage.line
        steps = [self.step(step, f"{pointer}/steps/{n}") for n, step in enumerate(stage.steps)]
        return {
            **self.texts(title=stage.title),
            **self.prose(summary=stage.summary),
            "steps": steps,
        }

    def step(self, step: Step, pointer: str) -> Document:
        self.plan.lines[pointer] = step.line
        try:
            article = {**self.texts(title=step.title), **self.target(step, pointer)}
        except ValueError as error:
            message = _("Line %(line)s: This link is not a valid address.")
            raise Refused(message % {"line": step.line}) from error
        mark = {"optional": True} if step.optional else {}
        return {**self.prose(note=step.note), **mark, "article": article}

    def target(self, step: Step, pointer: str) -> Document:
        parts, url = urlsplit(step.target), step.target
        if not ABSOLUTE.match(url):
            file = posixpath.normpath(unquote(parts.path))
            query = TRACKING.sub("", parts.query).lstrip("&")
            file += "".join(a + b for a, b in (("?", query), ("#", parts.fragment)) if b)
            self.plan.files[pointer] = file = mask_language(file)
            if page := self.find_page(url):
                self.plan.pages[file] = page
            url = self.options.resolve(url) if self.options.link_base else ""
        if self.plan.files.get(pointer) not in self.plan.pages:
            url = self.old_site.here(url, self.language)
        if slug := identity.own_article_slug(url):
            return self.own_article(step, slug)
        return self.texts(url=f"https:{url}" if url.startswith("//") else url)

    def own_article(self, step: Step, slug: str) -> Document:
        if identity.by_slug(Article, slug):
            return {"slug": slug}
        # As a link, it would lead from the article's own page back to that page.
        self.placeholders.append(step.title or slug)
        return {"slug": slug, **self.texts(title=step.title or slug)}

    def author(self, outline: Outline) -> Document:
        match identity.own_segments(outline.author_url):
            case ["about", slug] if author := identity.by_slug(Author, slug):
                return {"author": {"slug": author.slug}}
            case ["about", slug]:
                return {"author": {"slug": slug, "name": outline.author}}
        url = {"url": outline.author_url} if outline.author_url else {}
        return {"author": {"name": outline.author, **url}} if outline.author else {}

    def reviewed_on(self, text: str) -> Document:
        if date := read_date(text, self.language):
            return {"reviewed_on": date.isoformat()}
        if text:
            message = _("Left out the date “%(text)s”, which is unclear. Write it like 2026-03-31.")
            self.warn(message % {"text": text})
        return {}

    def texts(self, **fields: str) -> Document:
        return {name: {self.language: text} for name, text in fields.items() if text}

    def prose(self, **fields: str) -> Document:
        if self.options.link_base:
            base = self.options.resolve("")
            fields = {name: absolute_links(text, base) for name, text in fields.items()}
        fields = {name: self.old_site.relinked(fields[name], self.language) for name in fields}
        return self.texts(**{name: self.fitted(text) for name, text in fields.items()})

    def fitted(self, text: str) -> str:
        """A README may say more around its links than a path has room for."""
        if len(text) <= PROSE_LENGTH:
            return text
        self.warn(_("Shortened the long text that starts “%(text)s”.") % {"text": text[:40]})
        return text[:PROSE_LENGTH].rsplit("\n\n", 1)[0]

    def warn(self, message: str) -> None:
        self.plan.warnings.append(message)
