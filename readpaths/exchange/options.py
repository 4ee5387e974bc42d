"""What goes into the reading of a file, and what comes out of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urljoin, urlsplit

from readpaths.actions.documents.identity import PAGE_SUFFIX
from readpaths.actions.documents.shape import Document


@dataclass(frozen=True)
class Options:
    """What the person importing says, over and above the file."""

    guide: str = ""
    slug: str = ""
    title: str = ""
    language: str = ""
    link_base: str = ""
    skip_stages: Sequence[str] = ()
    update_articles: bool = False
    publish: bool = False
    dry_run: bool = False

    def resolve(self, link: str) -> str:
        """`link` under the link base, which is a folder unless it names a page, like README.md."""
        is_page = PAGE_SUFFIX.search(urlsplit(self.link_base).path)
        return urljoin(self.link_base if is_page else self.link_base.rstrip("/") + "/", link)


@dataclass
class Plan:
    """A file of any format, restated as a path document."""

    document: Document
    # By the pointers of stages and steps: the relative links of articles, and lines in the file.
    files: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
