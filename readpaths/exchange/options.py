"""What goes into the reading of a file, and what comes out of it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import urljoin, urlsplit

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from articles.errors import Refused
from articles.languages import require_language
from articles.models.content import validate_web_url
from readpaths.actions.documents.identity import PAGE_SUFFIX, find_path
from readpaths.actions.documents.shape import Document, with_text
from readpaths.actions.outline import require_within_limits
from readpaths.formats.files import Unreadable
from readpaths.formats.sources import Source, in_utf8
from readpaths.models import Path

T = TypeVar("T")
# A file's stages, the skipped ones too: each one's titles, and the titles of its steps.
Contents = list[tuple[list[str], list[str]]]


@dataclass(frozen=True)
class Options:
    """What the person importing says, over and above the file."""

    guide: str = ""
    slug: str = ""
    title: str = ""
    language: str = ""
    link_base: str = ""
    # By title, or by number in the file, counting from 1.
    skip_stages: Sequence[str | int] = ()
    update_articles: bool = False
    publish: bool = False
    dry_run: bool = False
    # In ISO 8601. The import is refused if it would change an item that was edited after that.
    previewed_at: str = ""
    # Of the files that are not Unicode.
    encoding: str = ""
    # The content's former origin, such as https://old.example.org.
    old_site: str = ""
    # Lets the files win where both they and an editor changed something.
    overwrite: bool = False
    # Unpublishes the articles whose files have left.
    prune: bool = False
    # The keys of the articles that are to be left as they are.
    skip_articles: Sequence[str] = ()

    def resolve(self, link: str) -> str:
        """`link` under the link base, which is a folder unless it names a page, like README.md."""
        is_page = PAGE_SUFFIX.search(urlsplit(self.link_base).path)
        return urljoin(self.link_base if is_page else self.link_base.rstrip("/") + "/", link)

    def without_skipped(self, stages: Iterable[tuple[T, Iterable[str]]]) -> list[T]:
        """`stages` are a file's stages, each with its titles."""
        titled = [(stage, {title.casefold() for title in titles}) for stage, titles in stages]
        titles = [titles for _stage, titles in titled]
        skipped = {number for name in self.skip_stages for number in _numbers(name, titles)}
        return [stage for n, (stage, _titles) in enumerate(titled, 1) if n not in skipped]


@contextmanager
def reading(source: Source, options: Options) -> Iterator[Source]:
    """Goes around every import and preview: checks the options, and refuses what is unreadable."""
    if options.language:
        require_language(options.language)
    try:
        "a".encode(options.encoding or "utf-8")
        if options.link_base:
            validate_web_url(options.link_base)
    except (LookupError, ValueError) as error:
        message = _("There is no encoding “%(name)s”. Name one like windows-1250 or shift_jis.")
        raise Refused(message % {"name": options.encoding}) from error
    except ValidationError as error:
        raise Refused(f"--link-base: {error.messages[0]}") from error
    try:
        yield in_utf8(source, options.encoding)
    except Unreadable as error:
        raise Refused(str(error)) from error


def chosen_stages(stages: Sequence[T], contents: Contents, options: Options) -> list[T]:
    """Those that are not skipped, if a path has room for them. `contents` describes `stages`."""
    kept = options.without_skipped((n, titles) for n, (titles, _steps) in enumerate(contents))
    require_within_limits(stages=len(kept), steps=sum(len(contents[n][1]) for n in kept))
    return [stages[n] for n in kept]


def _numbers(name: str | int, stages: Sequence[set[str]]) -> list[int]:
    """A misspelt name is refused: going on would bring in what was meant to stay out."""
    wanted = name.strip().casefold() if isinstance(name, str) else name
    found = [n for n, titles in enumerate(stages, 1) if wanted in titles]
    found = found or [n for n in range(1, len(stages) + 1) if str(n) == str(wanted)]
    if not found:
        raise Refused(_("The file has no stage “%(name)s” to skip.") % {"name": name})
    return found


@dataclass
class Plan:
    """A file of any format, restated as a path document."""

    document: Document
    # By the pointers of stages and steps: the relative links of articles, and lines in the file.
    files: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    # An outline's language, and the source's files that its relative links lead to.
    language: str = ""
    pages: dict[str, str] = field(default_factory=dict)
    # Unused here, but a released name.
    drafts: set[str] = field(default_factory=set)


def apply_options(plan: Plan, options: Options, language: str, name: str = "") -> Path | None:
    """Puts --slug, --guide and --title in the plan, and returns the path that it then means.

    The file's `name` titles a new path that has no title, and finds that path again.
    """
    document = plan.document
    if options.slug:
        document["slug"] = options.slug
    if options.guide and options.guide != (document.get("guide") or {}).get("slug"):
        document["guide"] = {"slug": options.guide}
    if options.title:
        document["title"] = {**(document.get("title") or {}), language: options.title}
    stand_in = {"title": {language: name}} if name and not with_text(document, "title") else {}
    path = None
    # The import checks the document later, and can then name the line of a malformed link.
    with suppress(ValueError):
        path = find_path(document | stand_in, plan.files)
    if stand_in and path:
        document["slug"] = path.slug
    elif stand_in:
        document |= stand_in
        plan.warnings.append(
            _("The file has no title, so its name is used. Give one with --title.")
        )
    return path
