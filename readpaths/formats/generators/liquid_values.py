"""Liquid's values, filters and conditions. None stands for what cannot be told."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from readpaths.formats.front_matter import Fields
from readpaths.formats.generators.templating import dashed, look_up

_TERM = r"""(?:"[^"]*"|'[^']*'|[\w.-]++)"""
_START = re.compile(rf"\s*({_TERM})\s*")
_FILTER = re.compile(rf"\|\s*(\w+)(?::\s*({_TERM}))?\s*")
_FILTERS: dict[str, Callable[[str, str], Any]] = {
    "append": lambda text, other: (text + other)[:100_000],
    "prepend": lambda text, other: (other + text)[:100_000],
    "default": lambda text, other: text or other,
    "split": lambda text, other: text.split(other or None),
    "downcase": lambda text, _: text.lower(),
    "upcase": lambda text, _: text.upper(),
    "capitalize": lambda text, _: text.capitalize(),
    "slugify": lambda text, _: dashed(text),
    "strip": lambda text, _: text.strip(),
    **dict.fromkeys(("escape", "xml_escape"), lambda text, _: text.replace("<", "&lt;")),
    **dict.fromkeys(("markdownify", "smartify"), lambda text, _: text),
    **dict.fromkeys(
        ("relative_url", "absolute_url"),
        lambda text, _: text if "://" in text else "/" + text.lstrip("/"),
    ),
}
# What only a build of the site would know.
_BUILT = re.compile(
    r"site\.(posts|pages|tags|categories|collections|documents|static_files|github|time)\b"
    r"|page\.(url|content|excerpt|next|previous|id|path)\b|.*\.(size|first)$"
)


@dataclass
class Scope:
    # Gives what `site` has under a name, or None.
    site: Callable[[str], Any]
    # The folder of the site's includes.
    includes: str
    variables: Fields

    def value(self, expression: str) -> Any:
        if not (start := _START.match(expression)):
            return None
        value, done = self._term(start[1]), start.end()
        if value is None and start[1].startswith("include."):
            value = ""
        while (found := _FILTER.match(expression, done)) and found[1] in _FILTERS:
            if isinstance(value, list | dict) or (value is None and found[1] != "default"):
                return None
            other = _text(self._term(found[2])) if found[2] else ""
            value, done = _FILTERS[found[1]](_text(value), other), found.end()
        return value if done == len(expression) else None

    def text(self, expression: str) -> str | None:
        value = self.value(expression)
        return None if isinstance(value, list | dict | None) else str(value)

    def holds(self, condition: str) -> bool | None:
        if not (found := re.fullmatch(rf"({_TERM})(?:\s*([=!])=\s*({_TERM}))?", condition)):
            return None
        is_known = found[1].partition(".")[0] in (*self.variables, "site", "true", "false")
        if not is_known or (self._term(found[1]) is None and _BUILT.match(found[1])):
            return None
        value = self._term(found[1])
        if found[2]:
            return (_text(value) == _text(self._term(found[3]))) == (found[2] == "=")
        return value not in (None, "", "false")

    def arguments(self, text: str) -> Fields:
        named = re.findall(rf"(?<![\w-])([\w-]++)\s*=\s*({_TERM})", text)
        return {name: self._term(term) for name, term in named}

    def _term(self, term: str) -> Any:
        if term[0] in "\"'":
            return term[1:-1]
        if re.fullmatch(r"true|false|[\d.-]+", term):
            return term
        first, _dot, rest = term.partition(".")
        if first == "site":
            return self.site(rest)
        return look_up(self.variables, term.lower() if first == "page" else term)


def _text(value: object) -> str:
    return "" if value is None else str(value)
