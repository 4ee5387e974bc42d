"""Reads mkdocs.yml, in which much can be written in two ways."""

from typing import Any

from readpaths.formats.article_fields import NO, text_of
from readpaths.formats.front_matter import Fields
from readpaths.formats.generators.base import Generator
from readpaths.formats.sources import beside

_MAX_PARENTS = 5


def inherited(site: Generator, file: str, depth: int = 0) -> Fields:
    """With what the file that it names in `INHERIT` says."""
    settings = site.settings(file)
    parent = (name := text_of(settings, "INHERIT")) and beside(file, name)
    if not parent or depth == _MAX_PARENTS:
        return settings
    return merged(inherited(site, parent, depth + 1), settings)


def merged(first: Fields, second: Fields) -> Fields:
    both = (key for key in first if isinstance(first[key], dict) and key in second)
    return first | second | {key: merged(first[key], table(second[key])) for key in both}


def table(value: Any) -> Fields:
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def enabled(value: Any) -> list[tuple[str, Fields]]:
    """Plugins or extensions with their options, from a list or a table of them."""
    entries = (item if isinstance(item, dict) else {str(item): {}} for item in items(value))
    named = ((name, table(options)) for entry in entries for name, options in entry.items())
    return [
        (name.removeprefix("material/").removeprefix("markdown.extensions."), options)
        for name, options in named
        if text_of(options, "enabled").lower() not in NO
    ]
