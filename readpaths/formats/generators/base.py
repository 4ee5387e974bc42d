"""What a site generator may do in its own way. These are the ways of plain Markdown files."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from readpaths.formats import article_fields, front_matter, site_layout
from readpaths.formats.article_fields import text_of
from readpaths.formats.entries import Entry
from readpaths.formats.files import Unreadable
from readpaths.formats.markdown_code import Listing
from readpaths.formats.pages import Page, read_text
from readpaths.formats.site_layout import Place
from readpaths.formats.sources import Source

if TYPE_CHECKING:
    from readpaths.formats.generators.manuscript import Manuscript

NOTHING = re.compile("(?!)")


@dataclass
class Branch:
    """An item of a site's navigation. `target` is a file of the source, an address, or nothing.

    A folder of the source, with a slash at its end, stands for its pages in their own order.
    """

    title: str = ""
    target: str = ""
    children: list["Branch"] = field(default_factory=list)


class Generator:
    # What follows a site's top folder in the name of its settings file, or of its hidden folder.
    settings_file: ClassVar[re.Pattern[str]] = NOTHING
    # For a folder that comes without that. In the names of its files: what only it would name so.
    layout: ClassVar[re.Pattern[str]] = NOTHING
    # And in a page, outside code: what only it would understand.
    syntax: ClassVar[re.Pattern[str]] = NOTHING
    # The same, for the line that opens a fence.
    fence_syntax: ClassVar[re.Pattern[str]] = NOTHING
    # Whether it is also used to write other generators' sites, which then go first.
    is_editor: ClassVar[bool] = False
    # Whether four spaces start a block of code, and `:smile:` is an emoji.
    indents_code: ClassVar[bool] = True
    has_emoji: ClassVar[bool] = False
    # Whether it serves a page with a later date.
    shows_future: ClassVar[bool] = False
    # Whether `aliases` in front matter are former addresses, rather than other titles.
    aliases_redirect: ClassVar[bool] = True
    # What it adds to a heading's id for the first repeat, the second and so on.
    repeat: ClassVar[str] = "-{}"

    def __init__(self, source: Source, found: str = "") -> None:
        """`found` is the settings file, if the source has it."""
        self.source, self.found = source, found
        name = self.settings_file.search(found)
        # The site's top folder: "", or a name that ends in a slash.
        self.top = found[: name.start()] if name else ""

    # The site

    def settings(self, file: str) -> front_matter.Fields:
        """What a YAML, TOML or JSON file says. Nothing, if it is missing."""
        text = read_text(self.source, file) or ""
        try:
            return front_matter.parse(text, posixpath.splitext(file)[1])
        except Unreadable as error:
            raise Unreadable(f"{file}: {error}") from error

    def is_meant(self) -> bool:
        """Whether the settings file is really its own, where other programs use the same name."""
        return True

    def title(self) -> str:
        return ""

    def language(self) -> str:
        """That of the pages whose names do not say, as the settings spell it."""
        return ""

    def page_files(self, files: list[str]) -> list[str]:
        """Of the source's Markdown files, those that are pages, whether it shows them or not."""
        return site_layout.article_files(files)

    def places(self, files: Sequence[str], languages: Sequence[str]) -> dict[str, Place]:
        found = site_layout.places(files, languages, self.language_folders())
        for file in files:
            if own := self.place(file):
                code = site_layout.language_code(own.language, languages)
                found[file] = Place(own.key, code or own.language)
        return found

    def language_folders(self) -> list[str]:
        """Those that its settings name, each without a slash at its end."""
        return []

    def place(self, file: str) -> Place | None:
        """A page's key and language by the settings, where its name alone would not say."""
        return None

    def navigation(self) -> list[Branch] | None:
        """The order that its settings give. Without one, folders are ordered by `place_of`."""
        return None

    def place_of(self, folder: str) -> tuple[str, str]:
        """A folder's title and its position among its neighbours, where no page gives them."""
        return "", ""

    # A page

    def why_hidden(self, page: Page) -> str:
        """Why its site does not show it, in a few words. "" if it does."""
        folders = page.file.removeprefix(self.top).split("/")[:-1]
        private = [name for name in folders if name.startswith("_") and name != "_posts"]
        # Its settings would say whether such a folder is served.
        reason = f"in {private[0]}/" if private and not self.found else ""
        return article_fields.why_held_back(page.fields, page.file, self.shows_future) or reason

    def addresses(self, page: Page) -> list[str]:
        """Where its site served it, as a path from the site's top, and then what led there.

        `aliases` and `redirect_from` are added for every generator.
        """
        stated = (text_of(page.fields, name) for name in ("permalink", "url", "path"))
        return [path for path in stated if path and "://" not in path]

    def untitled(self, page: Page) -> str:
        """What its site calls a page that has no title of its own."""
        return ""

    def describe(self, entry: Entry, manuscript: "Manuscript") -> None:
        """Corrects what the usual names in front matter gave, such as an author's key."""

    # Its text, in the order of these steps

    def expand(self, markdown: str, manuscript: "Manuscript") -> str:
        """What it does before it reads Markdown, and so within code too, such as includes."""
        return markdown

    def listing(self, listing: Listing, manuscript: "Manuscript") -> Listing:
        return listing

    def convert(self, markdown: str, manuscript: "Manuscript") -> str:
        """The rest of its syntax. Marks stand in for code, and comments are gone."""
        return markdown

    def heading_id(self, words: str) -> str:
        """Its name for a heading, if it does not name them as GitHub does."""
        return ""
