"""Reads the operator's variables. A bad value stops start-up with a message that names it."""

import os
import re
import zoneinfo
from typing import NoReturn
from urllib.parse import urlsplit

from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured

SHORTEST_SECRET = 50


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
    if value and not _is_origin(value):
        refuse(name, f"“{value}” is not an origin like https://example.org, with no path.")
    return value


def origins(name: str) -> list[str]:
    """For a content security policy, which cannot name an IPv6 address."""
    listed = [word.removesuffix("/") for word in words(name)]
    for value in listed:
        if not (_is_origin(value) and re.fullmatch(r"\w+://[\w-]+(\.[\w-]+)*(:\d+)?", value)):
            refuse(name, f"“{value}” is not an origin like https://example.org, with no path or *.")
    return listed


def service_url(name: str) -> str:
    """As `origin`, but a path may follow, which keeps its case."""
    value = text(name).rstrip("/")
    shape = re.fullmatch(r"(\w+://[^/]+)((?:/[\w.~%:@+=-]+)*)", value, re.ASCII)
    if value and not (shape and _is_origin(shape[1].lower())):
        refuse(name, "expected an address like https://example.org or https://example.org/s3.")
    return shape[1].lower() + shape[2] if shape else ""


def _is_origin(value: str) -> bool:
    shape = re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?", value)
    return shape is not None and int(shape[2] or 0) <= 65535


def host_of(url: str) -> str:
    return re.sub(r":\d+$", "", urlsplit(url).netloc)
