"""Turns the operator's variables into settings for the database, mail, images and translator."""

import importlib.util
import os
import re
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url

from config.data_folder import keep_private
from config.environment import refuse, service_url, switch, text

# The first with RETURNING, by which a bulk insert learns its ids.
_OLDEST_SQLITE = (3, 35)
# Left to the system, a server that has vanished would be waited for for minutes.
POSTGRESQL_TIMEOUTS = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


def database(name: str, sqlite_file: Path) -> dict[str, Any]:
    url = text(name)
    if not url:
        _require_recent_sqlite(name)
        # SQLite would make it readable by all. Its journals take the rights that it has.
        with suppress(OSError):
            sqlite_file.touch(mode=0o600, exist_ok=False)
        keep_private(sqlite_file)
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
    options = POSTGRESQL_TIMEOUTS | parsed.get("OPTIONS", {})
    return {**parsed, "ENGINE": "config.postgresql", "OPTIONS": options}


def _require_recent_sqlite(name: str) -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        oldest = ".".join(map(str, _OLDEST_SQLITE))
        problem = f"this Python has SQLite {sqlite3.sqlite_version}, and Readpaths needs {oldest}"
        refuse(name, f"{problem} or later. Upgrade it, or name a PostgreSQL database here.")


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


def translator() -> tuple[str, str, str, str]:
    """The kind of service, its URL, its key and its model. No kind, no machine translation."""
    name = "READPATHS_TRANSLATOR"
    if not (kind := text(name).lower()):
        return "", "", "", ""
    if kind not in {"deepl", "libretranslate", "openai"}:
        refuse(name, "expected deepl, libretranslate or openai.")
    url, key, model = service_url(f"{name}_URL"), text(f"{name}_KEY"), text(f"{name}_MODEL")
    if not re.fullmatch(r"[!-~]+" if kind == "deepl" else r"[!-~]*", key):
        refuse(f"{name}_KEY", "give the service's key, in ASCII and without spaces.")
    if kind == "deepl" and not url:
        url = "https://api-free.deepl.com" if key.endswith(":fx") else "https://api.deepl.com"
    if not url:
        example = "http://127.0.0.1:11434/v1" if kind == "openai" else "http://127.0.0.1:5000"
        refuse(f"{name}_URL", f"name the service, as in {example}.")
    if kind == "openai" and not model:
        refuse(f"{name}_MODEL", "name the model, as the service calls it.")
    # The services' manuals show the whole address of a request, which people then copy.
    route = r"/v2(/translate)?$" if kind == "deepl" else r"/(translate|chat/completions)$"
    return kind, re.sub(route, "", url), key, model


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
    if not (endpoint := service_url("READPATHS_S3_ENDPOINT")):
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
