"""Updates a folder that may hold other people's files too.

The manifest lists the digests that each name was written with. A file is ours only while it has
one of them, so neither an interruption nor a stranger's edit can make us claim what is not.
"""

import fcntl
import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from articles.errors import Refused

MANIFEST = ".readpaths-manifest.json"
PARTIAL = ".readpaths-partial"

Manifest = dict[str, list[str]]


class Outcome(NamedTuple):
    written: list[str]
    removed: list[str]
    # No longer on the site, but changed by someone since we wrote them.
    left: list[str]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused(f"Another build is writing to {folder}.") from None
        yield
    finally:
        os.close(descriptor)


def update(folder: Path, wanted: Mapping[str, str], store: Path) -> Outcome:
    """`wanted` has a digest for each name, and `store` a file for each digest."""
    manifest = _read_manifest(folder)
    present = {name: _digest_at(folder, name) for name in {*manifest, *wanted}}
    ours = {name: [now] for name in manifest if (now := present[name]) and now in manifest[name]}
    changed = [name for name in wanted if present[name] != wanted[name]]
    stale = [name for name in ours if name not in wanted]
    _require_room(folder, [name for name in changed if name not in ours], stale)
    _write_manifest(folder, ours | {name: [*ours.get(name, []), wanted[name]] for name in changed})
    for name in stale:
        _remove(folder, name)
    # Pages last, so that none is there before its images.
    for name in sorted(changed, key=lambda name: name.endswith(".html")):
        _write(folder, name, (store / wanted[name]).read_bytes())
    _write_manifest(folder, {name: [wanted[name]] for name in wanted.keys() & {*ours, *changed}})
    left = [name for name in manifest if present[name] and name not in ours and name not in wanted]
    return Outcome(changed, stale, left)


def _steps_to(folder: Path, name: str) -> list[Path]:
    """The folders on the way to a file, from the outermost."""
    return [folder / parent for parent in reversed(PurePosixPath(name).parents[:-1])]


def _digest_at(folder: Path, name: str) -> str | None:
    file = folder / name
    if any(step.is_symlink() for step in (*_steps_to(folder, name), file)) or not file.is_file():
        return None
    return digest(file.read_bytes())


def _require_room(folder: Path, names: list[str], stale: list[str]) -> None:
    # Where case is ignored, a stale file may be what stands at a new name.
    going = {(folder / name).stat().st_ino for name in stale}
    for name in names:
        for step in (*_steps_to(folder, name), folder / name):
            is_passable = step != folder / name and step.is_dir()
            is_taken = step.exists() and not is_passable and step.stat().st_ino not in going
            if step.is_symlink() or is_taken:
                raise Refused(
                    f"{step} is in the way, and build_static did not write it as it is now. "
                    "Move it, or build into another folder. Nothing was changed."
                )


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):
        for step in reversed(_steps_to(folder, name)):
            step.rmdir()


def _write(folder: Path, name: str, content: bytes) -> None:
    """Whole or not at all."""
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / PARTIAL).unlink(missing_ok=True)
    with (folder / PARTIAL).open("xb") as file:
        file.write(content)
    (folder / PARTIAL).replace(folder / name)


def _read_manifest(folder: Path) -> Manifest:
    file = folder / MANIFEST
    if not os.path.lexists(file):
        return {}
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        files = {} if file.is_symlink() else json.loads(file.read_bytes())
        manifest = {name: list(digests) for name, digests in files["files"].items()}
        if not any({"", ".", ".."} & set(name.split("/")) or "\0" in name for name in manifest):
            return manifest
    raise Refused(f"{file} is damaged. Build into an empty folder.")


def _write_manifest(folder: Path, manifest: Manifest) -> None:
    content = json.dumps({"files": manifest}, indent=0, sort_keys=True).encode()
    if _digest_at(folder, MANIFEST) != digest(content):
        _write(folder, MANIFEST, content)
