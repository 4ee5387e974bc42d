"""The YAML, TOML or JSON fields at the top of a Markdown file, or in a site's settings."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

import yaml

from readpaths.formats.files import Unreadable

Fields = dict[str, Any]

OPENING = re.compile(r"\s*(---|\+\+\+)[ \t]*\n")
CLOSING = {
    "---": re.compile(r"^(?:---|\.\.\.)[ \t]*$\n?", re.MULTILINE),
    "+++": re.compile(r"^\+\+\+[ \t]*$\n?", re.MULTILINE),
}
FIRST_FIELD = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*[\"']?[\w-]+[\"']?[ \t]*[:=]")
_JSON_OPENING = re.compile(r'\s*\{\s*"[\w-]+"\s*:')
MAX_LENGTH = 200_000
# An alias repeats a value, which may be made of aliases in turn.
MAX_VALUES = 20_000
MAX_DEPTH = 30
ENDLESS = "The front matter is nested too deeply, or its aliases repeat without end."


def split(text: str) -> tuple[Fields, str]:
    """The fields and the body. YAML's values stay text, so that `title: 1.10` keeps its zero."""
    if _JSON_OPENING.match(text):
        return _split_json(text.lstrip())
    if not (opening := OPENING.match(text)):
        return {}, text
    closing = CLOSING[opening[1]].search(text, opening.end())
    head = text[opening.end() : closing.start() if closing else None]
    if not FIRST_FIELD.match(head):
        # Either a rule across the page, or Jekyll's empty front matter.
        is_empty = not re.search(r"(?m)^[ \t]*[^#\s]", head)
        return {}, text[closing.end() :] if closing and is_empty else text
    if not closing:
        raise Unreadable(f"The front matter has no closing {opening[1]}. Is the file cut short?")
    if len(head) > MAX_LENGTH:
        raise Unreadable("The front matter is too long.")
    try:
        return (_yaml if opening[1] == "---" else _toml)(head), text[closing.end() :]
    except RecursionError as error:
        raise Unreadable(ENDLESS) from error


def parse(text: str, suffix: str) -> Fields:
    """A whole file of settings, by the suffix of its name. JSON is YAML too."""
    if not re.search(r"(?m)^[ \t]*[^#\s-]", text):
        return {}
    try:
        return _toml(text) if suffix == ".toml" else _yaml(text.expandtabs(2), first_line=1)
    except RecursionError as error:
        raise Unreadable(ENDLESS) from error
    except Unreadable as error:
        raise Unreadable(str(error).replace("The front matter", "The file", 1)) from error


def _split_json(text: str) -> tuple[Fields, str]:
    try:
        fields, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable("The front matter is not JSON.", getattr(error, "lineno", None)) from error
    return fields, text[end:].removeprefix("\n")


def join(fields: Mapping[str, object], body: str) -> str:
    # Of the characters that YAML would write as they are, it misreads this line end alone.
    as_is = "\\x85" not in repr(fields)
    head = yaml.safe_dump(dict(fields), allow_unicode=as_is, sort_keys=False, width=MAX_LENGTH)
    return f"---\n{head}---\n{body}"


def _toml(head: str) -> Fields:
    try:
        return tomllib.loads(head)
    except ValueError as error:
        raise Unreadable(f"The front matter is not TOML: {error}.") from error


def _yaml(head: str, first_line: int = 2) -> Fields:
    try:
        node = yaml.compose(head, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + first_line if error.problem_mark else None
        raise Unreadable(f"The front matter is not YAML ({error.problem}).", line) from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise Unreadable("The front matter holds a character that YAML forbids.") from error
    if not isinstance(fields := node and _value(node, count(), 0), dict):
        raise Unreadable("The front matter is not a list of fields, like “title: Bread”.")
    return fields


def _value(node: yaml.Node, counter: Iterator[int], depth: int) -> Any:
    if next(counter) > MAX_VALUES or depth > MAX_DEPTH:
        raise Unreadable(ENDLESS)
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, counter, depth + 1) for item in node.value]
    if isinstance(node, yaml.ScalarNode):
        return "" if not node.style and node.value in ("null", "~") else node.value
    named = ((key, value) for key, value in node.value if isinstance(key, yaml.ScalarNode))
    fields = {key.value: _value(value, counter, depth + 1) for key, value in named}
    merged = fields.pop("<<", None)
    return merged | fields if isinstance(merged, dict) else fields
