"""Reads the operator's variables. A bad value stops start-up with a message that names it."""

import importlib.util
import os
import re
import secrets
import stat
import tempfile
import zoneinfo
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured

SHORTEST_SECRET = 50
# Left to the system, a server that has vanished would be waited for for minutes.
POSTGRESQL_TIMEOUTS = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


def refuse(name: str, problem: str) -> NoReturn:
    raise ImproperlyConfigured(f"{name}: {problem}")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return [word for word in re.split(r"[,\s]+", text(name, default).lower()) if word]


def hosts(name: str) -> list[str]:
    for host in (listed := words(name)):
        if re.search(r"[/*@]", host):
            refuse(name, "list hosts one by one, as in wiki.internal,10.0.0.5:8080.")
    return listed


def secret(name: str) -> str:
    if 0 < len(value := text(name)) < SHORTEST_SECRET:
        refuse(name, f"use {SHORTEST_SECRET} characters or more, as from: openssl rand -hex 32")
    return value


def switch(name: str, *, default: bool) -> bool:
    value = text(name, "on" if default else "off").lower()
    if value not in {"on", "1", "true", "yes", "off", "0", "false", "no"}:
        refuse(name, f"“{value}” is neither on nor off.")
    return value in {"on", "1", "true", "yes"}


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", value):
        refuse(name, f"“{value}” is not a whole number.")
    return int(value)


def languages(name: str, default: str = "") -> list[str]:
    codes = [code.replace("_", "-") for code in words(name, default)]
    if default and not codes:
        refuse(name, f"name at least one language, as in {default}.")
    for code in codes:
        if code not in LANG_INFO:
            refuse(name, f"“{code}” is not a known language code. Use codes like en, ja or pt-br.")
        if codes.count(code) > 1:
            refuse(name, f"“{code}” is listed twice.")
    return codes


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    try:
        zoneinfo.ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        refuse(name, f"“{value}” is not a time zone. Use a name like Asia/Jakarta.")
    return value


def origin(name: str) -> str:
    """A scheme and a host with no trailing slash, or "" if the variable is not set."""
    value = text(name).rstrip("/").lower()
    shape = re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?", value)
    if value and (not shape or int(shape[2] or 0) > 65535):
        refuse(name, f"“{value}” is not an origin like https://example.org, with no path.")
    return value


def host_of(url: str) -> str:
    return re.sub(r":\d+$", "", urlsplit(url).netloc)


def folder(name: str, default: str) -> Path:
    path = Path(text(name, default)).expanduser().resolve()
    try:
        path.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        refuse(name, f"cannot use {path} as a folder: {error.strerror}.")
    if not os.access(path, os.W_OK):
        refuse(name, f"{path} is not writable.")
    _keep_private(path)
    return path


def _keep_private(path: Path) -> None:
    """Leaves alone what is not ours to change: another's volume, or a shared folder like /tmp."""
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077 and not mode & stat.S_ISVTX:
            path.chmod(mode & 0o700)


def database(name: str, sqlite_file: Path) -> dict[str, Any]:
    url = text(name)
    if not url:
        # SQLite would make it readable by all. Its journals take the rights that it has.
        with suppress(OSError):
            sqlite_file.touch(mode=0o600, exist_ok=False)
        _keep_private(sqlite_file)
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": sqlite_file,
            "CONN_MAX_AGE": None,
            # IMMEDIATE makes writers queue, where the default would fail them mid-transaction.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    # The value may hold a password, so the message does not repeat it.
    expected = "expected postgres://USER:PASSWORD@HOST:PORT/NAME. Leave it unset for SQLite."
    if not url.startswith(("postgres://", "postgresql://")):
        refuse(name, expected)
    try:
        parsed = dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    except ValueError:
        refuse(name, expected)
    return {**parsed, "OPTIONS": POSTGRESQL_TIMEOUTS | parsed.get("OPTIONS", {})}


def smtp(name: str) -> dict[str, Any]:
    """The mail server's host, port, user, password and kind of encryption. No host, no mail."""
    try:
        url = urlsplit(text(name))
        port = url.port or (465 if url.scheme == "smtps" else 587)
        if text(name) and (url.scheme not in {"smtp", "smtps"} or not url.hostname):
            raise ValueError
    except ValueError:
        refuse(name, "expected smtp://USER:PASSWORD@HOST:PORT, or the same with smtps.")
    return {
        "host": url.hostname or "",
        "port": port,
        "user": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "ssl": url.scheme == "smtps",
        "starttls": url.scheme == "smtp" and url.hostname not in {"localhost", "127.0.0.1", "::1"},
    }


def image_storage() -> dict[str, Any]:
    """The data folder, unless a bucket is named."""
    if not (bucket := text("READPATHS_S3_BUCKET")):
        if stray := [key for key in os.environ if key.startswith("READPATHS_S3_") and text(key)]:
            refuse("READPATHS_S3_BUCKET", f"name the bucket, or unset {stray[0]}.")
        return {"BACKEND": "django.core.files.storage.FileSystemStorage"}
    if not re.fullmatch(r"[\w.-]{3,255}", bucket, re.ASCII):
        refuse("READPATHS_S3_BUCKET", "expected a bucket's name alone, as in my-images.")
    if not all(map(importlib.util.find_spec, ["boto3", "storages"])):
        refuse("READPATHS_S3_BUCKET", "this needs the extra s3. Install readpaths[s3].")
    if not (endpoint := origin("READPATHS_S3_ENDPOINT")):
        refuse("READPATHS_S3_ENDPOINT", "name the service, as in https://s3.example.org.")
    region = text("READPATHS_S3_REGION", "us-east-1")
    if not re.fullmatch(r"[A-Za-z0-9]+(-[A-Za-z0-9]+)*", region):
        refuse("READPATHS_S3_REGION", f"“{region}” is not a region like eu-west-1.")
    prefix = text("READPATHS_S3_PREFIX").strip("/")
    if prefix and not all(re.fullmatch(r"\w[\w.-]*", part) for part in prefix.split("/")):
        refuse("READPATHS_S3_PREFIX", f"“{prefix}” is not a folder like site/images.")
    place = {"bucket_name": bucket, "endpoint_url": endpoint, "region_name": region}
    options = {**place, "location": prefix, **_s3_keys()}
    return {"BACKEND": "config.s3.BucketStorage", "OPTIONS": options}


def _s3_keys() -> dict[str, str | None]:
    """Given none, boto3 goes looking for some, even at the cloud's metadata address."""
    names = {"access_key": "READPATHS_S3_ACCESS_KEY", "secret_key": "READPATHS_S3_SECRET_KEY"}
    may_look = switch("READPATHS_S3_AWS_CREDENTIALS", default=False)
    for name in names.values():
        if may_look and text(name):
            refuse(name, "unset either this or READPATHS_S3_AWS_CREDENTIALS.")
        if not may_look and not re.fullmatch(r"[!-~]+", text(name)):
            refuse(name, "the bucket needs this key, in ASCII and without spaces.")
    if may_look:
        return {}
    # django-storages would take these two from AWS_ variables that are meant for something else.
    unused = {"security_token": None, "session_profile": None}
    return {**{option: text(name) for option, name in names.items()}, **unused}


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
    _keep_private(file)
    try:
        secret = file.read_text(errors="replace").strip()
    except OSError as error:
        refuse(str(file), f"cannot read the secret: {error.strerror}.")
    if len(secret) < SHORTEST_SECRET:
        remedy = "Delete the file to get a new one, which logs everyone out."
        refuse(str(file), f"the secret is empty or cut short. {remedy}")
    return secret
