"""Not every slug can be the name of a folder."""

import os
import tempfile
from pathlib import Path

from articles.errors import Refused
from readpaths.management.static_site.crawl import Build


def fit_names(build: Build, folder: Path) -> None:
    """Refuses a page that `folder` cannot hold. A redirect is dropped: no editor can mend it."""
    longest, ignores_case = os.pathconf(folder, "PC_NAME_MAX"), _ignores_case(folder)
    taken: dict[str, str] = {}
    for name in sorted(build.digests, key=lambda name: name in build.redirects):
        other = taken.setdefault(name.casefold(), name)
        if any(len(os.fsencode(part)) > longest for part in name.split("/")):
            _give_up(build, name, f"/{name} has a slug of over {longest} bytes, too long a name.")
        elif other != name and ignores_case:
            _give_up(build, name, f"/{name} and /{other} are one file on this disk.")
        elif other != name and name.endswith(".html"):
            build.warnings.append(f"/{name} and /{other} are one file on hosts that ignore case.")


def _give_up(build: Build, name: str, problem: str) -> None:
    if name not in build.redirects:
        raise Refused(f"{problem} Change the slug, and publish it. Nothing was written.")
    del build.digests[name]
    build.warnings.append(f"{problem} That former address was left out.")


def _ignores_case(folder: Path) -> bool:
    with tempfile.NamedTemporaryFile(dir=folder, prefix=".readpaths-") as probe:
        return (folder / Path(probe.name).name.upper()).exists()
