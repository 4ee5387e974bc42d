"""A static host cannot answer 301, so each old address gets a page that sends readers on."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote

from articles.languages import default_language, site_languages
from readpaths import live
from readpaths.formats.files import some
from readpaths.live.redirects import destination
from readpaths.management.static_site.render import File, signpost
from readpaths.models import Redirect
from readpaths.web.pages import Address


@dataclass(frozen=True)
class _Destination(Address):
    """Unlike a page's address, it may be any file of this site, or on another."""

    target: str = ""

    @property
    def url(self) -> str:
        return self.target

    @property
    def canonical(self) -> str:
        return live.absolute(self.target)


def redirect_pages(built: Collection[str], warnings: list[str]) -> Iterator[tuple[str, File]]:
    """Each page with its file's name. None takes the place of a file or a folder in `built`."""
    files, left_out = set(built), []
    folders = {folder for name in files for folder in _folders_of(name)}
    for address in Redirect.objects.in_force().order_by("key").values_list("address", flat=True):
        if not (url := destination(address)):
            continue
        name = _file_name(address)
        if not name or name in files or name in folders or files & _folders_of(name):
            left_out.append(address)
            continue
        files.add(name)
        folders |= _folders_of(name)
        code = url.split("/")[1]
        language = code if code in site_languages() else default_language()
        yield name, File(signpost(_Destination(language, target=url)), is_redirect=True)
    if left_out:
        names = some(sorted(left_out), 10)
        warnings.append(f"No file can stand at these old addresses, so they need a server: {names}")


def _file_name(address: str) -> str:
    """Empty if it has a query, or a part that is hidden or is no name, such as ".."."""
    name = unquote(address).removeprefix("/")
    if not name.endswith((".html", ".htm")):
        name = f"{name.rstrip('/')}/index.html"
    is_plain = all(part and not part.startswith(".") for part in name.split("/"))
    return name if is_plain and "?" not in address and "\0" not in name else ""


def _folders_of(name: str) -> set[str]:
    return {str(folder) for folder in PurePosixPath(name).parents}
