"""What a site has beside its database: images, the operator's own files and the secret."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from articles.images import Picture
from readpaths.management.backups.archive import Archive, Progress, Writer, checksum_of
from readpaths.management.files import replacing

OWN_FOLDERS = ("templates", "static", "locale")
# The ids in translators' files are marked with it, so those that are out need it to come back in.
SECRET = "secret"


def add_images(writer: Writer, names: Sequence[str], progress: Progress) -> list[str]:
    """Returns the names that the storage has lost. They are no reason to save nothing else."""
    lost = []
    for done, name in enumerate(names, 1):
        progress(f"Saving images: {done:,} of {len(names):,}")
        try:
            with default_storage.open(name) as file:
                writer.add(f"media/{name}", file.chunks(), compress=False)
        except FileNotFoundError:
            lost.append(name)
    return lost


def add_own_files(writer: Writer) -> None:
    for path in _own_files():
        with path.open("rb") as stream:
            writer.add(path.relative_to(settings.DATA_DIR).as_posix(), File(stream).chunks())


def _own_files() -> Iterator[Path]:
    # A secret that is set in the environment stays there.
    secret = settings.DATA_DIR / SECRET
    if secret.is_file() and secret.read_text().strip() == settings.SECRET_KEY:
        yield secret
    for top in OWN_FOLDERS:
        for folder, folders, names in os.walk(settings.DATA_DIR / top, followlinks=True):
            # The site ignores hidden files, such as .git.
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            paths = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
            yield from filter(Path.is_file, paths)


@contextmanager
def adding_images(archive: Archive, progress: Progress) -> Iterator[None]:
    """Files come before their rows, and go again if those fail.

    Our names are random, so none clash. One that an own app chose may now hold another file.
    """
    members = archive.names("media")
    with TemporaryDirectory(dir=settings.DATA_DIR) as aside, ExitStack() as undo:
        for done, member in enumerate(members, 1):
            progress(f"Restoring images: {done:,} of {len(members):,}")
            name = member.removeprefix("media/")
            if not default_storage.exists(name):
                undo.callback(default_storage.delete, name)
            elif _is_stored(archive, member, name):
                continue
            else:
                former = Path(aside, str(done))
                with default_storage.open(name) as source, former.open("wb") as target:
                    shutil.copyfileobj(source, target)
                undo.callback(_put_back, name, former)
            with archive.open(member) as stream:
                _store(name, stream)
        yield
        undo.pop_all()


def _is_stored(archive: Archive, member: str, name: str) -> bool:
    if Picture.named(name):
        return default_storage.size(name) == archive.size(member)
    with default_storage.open(name) as file:
        return checksum_of(file) == archive.manifest.checksums[member]


def _put_back(name: str, former: Path) -> None:
    with former.open("rb") as stream:
        _store(name, stream)


def _store(name: str, stream: IO[bytes]) -> None:
    default_storage.delete(name)
    default_storage.save(name, File(stream))


def differing_files(archive: Archive) -> list[str]:
    """Those of the archive's own files that the data folder lacks, or has otherwise."""
    names = archive.names(SECRET, *OWN_FOLDERS)
    return [name for name in names if _checksum(name) != archive.manifest.checksums[name]]


@contextmanager
def replacing_files(archive: Archive, names: Sequence[str]) -> Iterator[None]:
    """They are written first, when a full disk can still stop all, but take their places last."""
    with ExitStack() as drafts:
        for name in names:
            (path := settings.DATA_DIR / name).parent.mkdir(parents=True, exist_ok=True)
            draft = drafts.enter_context(replacing(path))
            with archive.open(name) as source, draft.open("wb") as target:
                shutil.copyfileobj(source, target)
            if name != SECRET:
                draft.chmod(0o644)
        yield


def _checksum(name: str) -> str | None:
    try:
        with (settings.DATA_DIR / name).open("rb") as stream:
            return checksum_of(stream)
    except FileNotFoundError:
        return None
