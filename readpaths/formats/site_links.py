"""Finds the articles and files that a static site's links mean."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import unquote

from readpaths.formats.site_layout import DATED, INDEX, MARKDOWN, language_code
from readpaths.formats.sources import ATTACHMENT, beside

TARGET = re.compile(
    r"""(?P<lead>\]\([ \t]*|^[ ]{0,3}\[(?!\^)[^\]\n]{1,999}\]:[ \t]*)
        (?P<target><[^<>\n]+>|(?:[^\s()<>]|\([^\s()]*\))++)
      | (?P<tag><(?:a|img|video|source)\b[^<>]{0,999}?\s(?:href|src)=["'])(?P<value>[^"'<>\n]+)""",
    re.VERBOSE | re.MULTILINE,
)
# Apart, because `TARGET` finds one address in each tag.
_POSTER = re.compile(r"""(?P<tag><video\b[^<>]{0,999}?\sposter=["'])(?P<value>[^"'<>\n]+)""")
ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//|[#?]", re.IGNORECASE)
IMAGE = re.compile(r"\.(png|jpe?g|gif|webp|avif)$", re.IGNORECASE)
UPLOAD = re.compile(rf"{IMAGE.pattern}|\.svg$|{ATTACHMENT.pattern}", re.IGNORECASE)
# Folders that a generator leaves out of a page's address.
UNSERVED = re.compile(r"^(.*?/)??(src/content/docs|src/content|src/pages|content)(/|$)|_posts/")
NUMBERED = re.compile(r"(?:^|(?<=/))\d{1,3}[-_](?=[^\W\d])")
ALIAS = re.compile(r"^(@site|@|~)/")
SERVED_FROM = ("static", "public", "", "assets", "src", "content")


def rewrite_targets(text: str, rewrite: Callable[[str], str | None]) -> str:
    """Offers `rewrite` each local link, image and video. A link keeps its fragment."""

    def replace(link: re.Match[str]) -> str:
        target = (link["value"] or link["target"]).strip("<>")
        path, mark, fragment = target.partition("#")
        new = None if ELSEWHERE.match(target) else rewrite(unquote(path.partition("?")[0]))
        kept = "" if IMAGE.search(path) else mark + fragment.replace(" ", "%20")
        return f"{link['tag'] or link['lead']}{new}{kept}" if new else link[0]

    return _POSTER.sub(replace, TARGET.sub(replace, text))


def image_places(file: str, link: str) -> Iterator[str]:
    """Where the image that `file` links to may lie, the likeliest first."""
    link = ALIAS.sub("/", link)
    if not link.startswith("/"):
        # Hugo serves a page as a folder, so its links climb one level too many.
        yield from filter(None, (beside(file, link), beside(f"{MARKDOWN.sub('', file)}/", link)))
    folders = file.split("/")[:-1]
    for depth in range(len(folders) + 1):
        for served in SERVED_FROM:
            if place := beside(posixpath.join(*folders[:depth], served, ""), link.lstrip("/")):
                yield place


def site_paths(own: list[str], aliases: list[str]) -> list[str]:
    """Each starts with a slash. An alias without one lies beside the page's own address."""
    paths = ["/" + address.lstrip("/") for address in own]
    folder = posixpath.dirname(paths[0].rstrip("/")) if paths else "/"
    paths += (posixpath.join(folder, alias) for alias in aliases if not ELSEWHERE.match(alias))
    return list(dict.fromkeys(paths))


class Routes:
    """The keys of articles, by every name under which another file may link to them."""

    def __init__(self, top: str = "") -> None:
        self.top = top
        self.files: dict[str, str] = {}
        self.addresses: dict[str, str] = {}
        self.names: dict[str, set[str]] = defaultdict(set)
        # What its generator says: each file's own address, and the key at each address.
        self.served_at: dict[str, str] = {}
        self.served: dict[str, str] = {}

    def add(self, file: str, key: str, path: str, stated: Iterable[str] = ()) -> None:
        """`path` is the file's without its language, and `stated` are its slug and permalinks."""
        self.files[file] = key
        self.addresses[_address(path)] = key
        self.names[posixpath.basename(path)].add(key)
        folder = posixpath.dirname(path)
        others = (_address(posixpath.join(folder, name)) for name in stated)
        for address in (*others, *_usual_addresses(_address(path))):
            self.addresses.setdefault(address, key)

    def serve(self, file: str, key: str, addresses: list[str]) -> None:
        for address in reversed(addresses):
            self.served_at[file] = address
            self.served.setdefault(_address(address), key)

    def find(self, file: str, path: str, link: str) -> str | None:
        if key := self.files.get(beside(file, link) or "") or self.files.get(link.lstrip("/")):
            return key
        if here := self.served_at.get(file):
            address = _address(posixpath.join(posixpath.dirname(here), link))
            if address in self.served and not MARKDOWN.search(link):
                return self.served[address]
        folders = (path, posixpath.dirname(path), "")
        if not INDEX.search(MARKDOWN.sub("", file)):
            folders = (folders[1], folders[0], "")
        addresses = (_address(posixpath.join(folder, link)) for folder in folders)
        found = (self.addresses.get(tail) for each in addresses for tail in self._tails(each))
        return next(filter(None, found), None) or self._by_name(link)

    def _tails(self, address: str) -> Iterator[str]:
        """An address may start with a language, a base URL, or folders above those imported."""
        parts = address.split("/")
        yield address
        for start in range(1, min(len(parts), 6)):
            above = parts[start - 1]
            is_prefix = above == self.top or (start == 1 and language_code(above, ()))
            if is_prefix or len(parts) - start > 1:
                yield "/".join(parts[start:])

    def _by_name(self, link: str) -> str | None:
        """Hugo and Jekyll accept a file's bare name, if no other has it."""
        keys = self.names.get(MARKDOWN.sub("", link), set())
        return next(iter(keys)) if len(keys) == 1 else None


def _address(path: str) -> str:
    page = re.sub(r"\.html?$", "", MARKDOWN.sub("", posixpath.normpath(path))).strip("/")
    return UNSERVED.sub("", INDEX.sub("", page)).lower().removeprefix("_")


def _usual_addresses(address: str) -> Iterator[str]:
    yield NUMBERED.sub("", address)
    if date := DATED.search(address):
        for lead in ("/".join(date.groups()) + "/", f"{date[1]}/{date[2]}/", ""):
            yield address[: date.start()] + lead + address[date.end() :]
