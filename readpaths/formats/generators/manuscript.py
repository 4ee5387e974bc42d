"""Takes one file's Markdown through the steps that turn its generator's dialect into ours."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from urllib.parse import quote

from readpaths.formats import site_links
from readpaths.formats.files import Unreadable
from readpaths.formats.generators import plain
from readpaths.formats.generators.base import Generator
from readpaths.formats.markdown_code import Listing, Shelf, continued, outdented, without_code
from readpaths.formats.pages import MAX_LENGTH, Page, read_text
from readpaths.formats.problems import NOT_INCLUDED, UNCONVERTED, Problems
from readpaths.formats.sources import is_hidden

MAX_INCLUDES = 1000
_MAX_DEPTH = 10
_MAX_REPORTS = 500
_QUOTED_LISTING = re.compile(r"(?m)^([ \t]*+>[ \t>]*+)(\x01\d+\x02(?:\n[ \t]*+\x01\d+\x02)+)$")


@dataclass
class Manuscript:
    """The text of a page, or of a file that it includes. Generators do their work through it."""

    # The site's own comes first. The others are tried on the texts that have their syntax.
    generators: Sequence[Generator]
    page: Page
    file: str
    # The whole file, with its front matter.
    written: str
    problems: Problems
    # The address that a local link in this file gets, or None if it leads to nothing.
    resolve: Callable[["Manuscript", str], str | None]
    # These are shared with what it includes.
    shelf: Shelf = field(default_factory=Shelf)
    included: list[int] = field(default_factory=list)
    reported: set[tuple[str, str]] = field(default_factory=set)
    within: tuple[str, ...] = ()

    def converted(self, markdown: str) -> str:
        """`markdown` in our dialect, with its links read as they are meant in this file."""
        site, *others = self.generators
        prose = f"{self.file}\n{without_code(markdown)}" if others else ""
        used = (g for g in others if g.syntax.search(prose) or g.fence_syntax.search(markdown))
        generators = [site, *used]

        def restate(listing: Listing) -> Listing:
            listing = listing._replace(code=self.shelf.restore(listing.code))
            for each in generators:
                listing = each.listing(listing, self)
            return plain.listing(listing)

        for each in generators:
            markdown = each.expand(markdown, self)
        indents_code = all(each.indents_code for each in generators) and not self.is_mdx
        markdown = self.shelf.put_aside(markdown, is_mdx=not indents_code, restate=restate)
        markdown = _QUOTED_LISTING.sub(self._requoted, markdown)
        for each in generators:
            markdown = each.convert(markdown, self)
        markdown = plain.convert(markdown, self)
        markdown = site_links.rewrite_targets(markdown, lambda link: self.resolve(self, link))
        return re.sub(r"\A\s*\n", "", self.shelf.restore(self.shelf.tidy(markdown))).rstrip()

    def _requoted(self, listing: re.Match[str]) -> str:
        """With each `>` outside its line's mark, so that a tag around it can move it."""
        lead, code = listing[1], self.shelf.restore(listing[2])
        if re.search(r"\n(?![ \t]*>)", code):
            return listing[0]
        return lead + continued(self.hold(outdented(code, lead)), lead)

    @property
    def is_mdx(self) -> bool:
        return self.file.lower().endswith(".mdx")

    def hold(self, markdown: str) -> str:
        """Marks that stand for finished text, which no later step touches."""
        return self.shelf.hold(markdown)

    def include(self, asked: str, *files: str | None, part: str = "") -> "Manuscript | None":
        """The first of `files` that is there. Otherwise None, and `asked` is reported.

        `part` names a section, since a file may include one of its own without a cycle.
        """
        source = self.generators[0].source
        chain = self.within or (f"{self.file}#",)
        for file in files:
            if not file or is_hidden(file) or f"{file}#{part}" in chain:
                continue
            try:
                written = read_text(source, file)
            except Unreadable:
                break
            if written is not None:
                self.included.append(len(written))
                is_large = len(self.included) > MAX_INCLUDES or sum(self.included) > 10 * MAX_LENGTH
                if is_large or len(chain) > _MAX_DEPTH:
                    raise Unreadable("It includes too much from other files.")
                return replace(self, file=file, written=written, within=(*chain, f"{file}#{part}"))
        self.report(asked, NOT_INCLUDED)
        return None

    def report(self, what: str, problem: str = UNCONVERTED) -> None:
        """`what` is as the file has it, so that its line can be found."""
        what = self.shelf.restore(what).strip()
        if (self.file, what) not in self.reported:
            self.reported.add((self.file, what))
            is_many = len(self.reported) > _MAX_REPORTS
            self.problems.add(problem, self.file, what, [] if is_many else self._lines_of(what))

    def _lines_of(self, what: str) -> list[int]:
        start = what.partition("\n")[0][:200]
        for piece in filter(None, (start, quote(start), start.split(" ")[0], start.split("/")[-1])):
            for text in (self._prose, self.written):
                found = islice(re.finditer(rf"{re.escape(piece)}(?!-?\w)", text, re.ASCII), 11)
                if lines := {self.written.count("\n", 0, each.start()) + 1 for each in found}:
                    return sorted(lines)
        return []

    @cached_property
    def _prose(self) -> str:
        return without_code(self.written)
