"""Renders every live page and all that those refer to, so a draft's image is never reached."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from django.test import override_settings

from articles.errors import Refused
from articles.languages import site_languages
from articles.publishing.version import content_version
from readpaths import live
from readpaths.live.known_addresses import every_address
from readpaths.management.static_site import references
from readpaths.management.static_site.folder import digest
from readpaths.management.static_site.redirects import redirect_pages
from readpaths.management.static_site.render import NOT_FOUND, File, render
from readpaths.web.exports import PATH_FILES
from readpaths.web.pages import TWIN

ATTEMPTS = 3
TEXT_FILES = (".html", ".md", ".xml", ".txt", ".css", ".js")
# Hashed names would need the files to be collected, under a server that may be running.
PLAIN_NAMES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}

Progress = Callable[[str], None]


@dataclass
class Build:
    """Contents wait in `store`, under their digests, until the whole site is known to be good."""

    store: Path
    digests: dict[str, str] = field(default_factory=dict)
    redirects: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)

    def add(self, name: str, file: File) -> None:
        self.digests[name] = digest(file.content)
        (self.store / self.digests[name]).write_bytes(file.content)
        if file.is_redirect:
            self.redirects.add(name)


def render_site(store: Path, progress: Progress) -> Build:
    """Starts again after a publish. One long transaction would hold up SQLite's writers."""
    with override_settings(STATIC_BUILD=True, STORAGES=settings.STORAGES | PLAIN_NAMES):
        for _attempt in range(ATTEMPTS):
            version = content_version()
            build = _crawl(Build(store), progress)
            if content_version() == version:
                return build
    raise Refused("The site kept changing during the build, so nothing was written. Try again.")


def _crawl(build: Build, progress: Progress) -> Build:
    queue = deque(dict.fromkeys(_starting_points()))
    seen, found = set(queue), set()
    needed: dict[str, str] = {}
    while queue:
        url = queue.popleft()
        progress(f"Rendering {len(seen) - len(queue)} of {len(seen)}")
        if (file := render(url)) is None:
            continue
        found.add(url)
        name = url[1:] + ("index.html" if url.endswith("/") else "")
        build.add(name, file)
        text = file.content.decode(errors="replace") if name.endswith(TEXT_FILES) else ""
        targets = references.needed_by(url, name, text)
        needed.update(dict.fromkeys(targets - needed.keys(), url))
        new = (targets | references.mentioned_in(text)) - seen
        queue.extend(sorted(new))
        seen |= new
    for name, file in redirect_pages(build.digests, build.warnings):
        build.add(name, file)
        found |= {f"/{name}", f"/{name.removesuffix('index.html')}"}
    for url, page in sorted(needed.items()):
        # Static hosts add a missing slash, as the server does.
        if not {url, f"{url}/"} & found:
            build.warnings.append(f"{page} links to {url}, which is not in the static site.")
    return build


def _starting_points() -> Iterator[str]:
    """Also what nothing links to, such as former addresses. Those that are not live drop out."""
    yield from ("/", f"/{TWIN}", NOT_FOUND, "/llms.txt", "/sitemap.xml", "/robots.txt")
    for language in site_languages():
        home = live.location(language)
        yield from (home + name for name in ("", TWIN, "llms.txt", "feed.xml"))
    for segments, is_path in every_address():
        names = ("", TWIN, *(each.file for each in PATH_FILES.values())) if is_path else ("", TWIN)
        for language in site_languages():
            yield from ("/".join(("", language, *segments, name)) for name in names)
