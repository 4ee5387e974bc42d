"""The data folder and the secret in it, which only their owner may read."""

import os
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from config.environment import SHORTEST_SECRET, refuse, text


def folder(name: str, default: str) -> Path:
    path = Path(text(name, default)).expanduser().resolve()
    try:
        path.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        refuse(name, f"cannot use {path} as a folder: {error.strerror}.")
    if not os.access(path, os.W_OK):
        refuse(name, f"{path} is not writable.")
    keep_private(path)
    return path


def stored_secret(file: Path) -> str:
    """The secret in `file`, which is generated on first use and readable by its owner alone."""
    if not file.exists():
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole or fails, so processes that start together agree on one secret.
            try:
                os.link(draft.name, file)
            except FileExistsError:
                return stored_secret(file)
    keep_private(file)
    try:
        secret = file.read_text(errors="replace").strip()
    except OSError as error:
        refuse(str(file), f"cannot read the secret: {error.strerror}.")
    if len(secret) < SHORTEST_SECRET:
        remedy = "Delete the file to get a new one, which logs everyone out."
        refuse(str(file), f"the secret is empty or cut short. {remedy}")
    return secret


def keep_private(path: Path) -> None:
    """Leaves alone what is not ours to change: another's volume, or a shared folder like /tmp."""
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077 and not mode & stat.S_ISVTX:
            path.chmod(mode & 0o700)
