"""What goes into the reading of a file, and what comes out of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import urljoin, urlsplit

from django.utils.translation import gettext as _

from articles.errors import Refused
from readpaths.actions.documents.identity import PAGE_SUFFIX
from readpaths.actions.documents.shape import Document

T = TypeVar("T")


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
    # The slugs of the articles that their files hold back from publishing.
    drafts: set[str] = field(default_factory=set)
