"""Reads the plain data in JavaScript, such as a site's settings. Nothing is run."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import islice, pairwise
from typing import Any, TypeAlias, TypeVar

from readpaths.formats.files import Unreadable
from readpaths.formats.pages import read_text
from readpaths.formats.sources import Source, beside

STRING = r"""(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`(?:\\[\s\S]|[^`\\])*+`)"""
_TOKEN = re.compile(
    rf"""//.*|/\*[\s\S]*?(?:\*/|\Z)|({STRING}|\.\.\.|=>|\d+\.\d+|[\w$]+|["'].*|`[\s\S]*|\S)"""
)
_ESCAPES = {"n": "\n", "t": "\t", "\n": ""}
_OPENERS = ("(", "[", "{")
_SUFFIXES = ("", ".ts", ".mts", ".js", ".mjs")
_MAX_FILES = 30
_MAX_GLOBS = 500
_MAX_DEPTH = 40
# A name repeats a value, which may be made of names in turn.
_MAX_STEPS = 1_000_000

# A token, or a list of the opening bracket and all that it encloses.
_Node: TypeAlias = "str | list[_Node]"
_T = TypeVar("_T")


class Script:
    """Values are lists, dictionaries and text, as in front matter. None is one that is not plain.

    An imported name stands for its file's, and an unknown call for its first argument.
    """

    def __init__(self, text: str) -> None:
        self.groups = [_tree(text)]
        self.names: dict[str, list[_Node]] = {}
        self.imports: dict[str, str] = {}
        self.steps = 0
        for group in self.groups:
            self.groups += (node for node in group if isinstance(node, list))
            self._note_names(group)

    def settings(self, key: str) -> Iterator[Any]:
        """What follows `key:` anywhere, the outermost first."""
        for group in self.groups:
            for item in _items(group) if group[0] == "{" else ():
                if _key(item[0]) == key:
                    yield self._value(item[2:] or item, 0)

    def setting(self, key: str, default: _T) -> _T:
        """The first that is of the same type as `default`."""
        found = (each for each in self.settings(key) if isinstance(each, type(default)))
        return next(found, default)

    def value(self, expression: str) -> Any:
        return self._value(_tree(expression)[1:], 0)

    def _note_names(self, group: list[_Node]) -> None:
        declared = ""
        for at, (node, after) in enumerate(pairwise([*group, ""])):
            if node in ("const", "let", "var", "function") and isinstance(after, str):
                declared = after
            elif node == "default" or (node == "exports" and after == "="):
                self.names.setdefault("default", group[at + 1 + (after == "=") : at + 20])
            elif declared and (node == "=" or (isinstance(node, list) and node[0] == "{")):
                self.names.setdefault(declared, group[at + (node == "=") : at + 20])
                declared = ""
            elif node == "from" and isinstance(after, str) and after.startswith(('"', "'")):
                before = group[at - 1]
                names = before[1:] if isinstance(before, list) else [before]
                self.imports |= {name: after[1:-1] for name in names if isinstance(name, str)}

    def _value(self, nodes: list[_Node], depth: int) -> Any:
        first, second, *_ = *nodes[:2], "", ""
        self.steps += len(first) + 1
        if self.steps > _MAX_STEPS:
            raise Unreadable("Its JavaScript is too long, or its names repeat without end.")
        if depth > _MAX_DEPTH or not first:
            return None
        if second == "=>" or first in ("async", "await"):
            return self._value(nodes[1 + (second == "=>") :], depth + 1)
        if first == "function":
            bodies = [node for node in nodes if isinstance(node, list) and node[0] == "{"]
            return self._value([*bodies[:1]], depth + 1)
        if isinstance(first, list):
            return self._enclosed(first, depth + 1)
        if re.fullmatch(STRING, first):
            rest = self._value(nodes[2:], depth + 1) if second == "+" else ""
            return _key(first) + rest if isinstance(rest, str) else None
        if first in ("true", "false") or first[0].isdigit():
            return first
        return self._named(first, nodes[1:], depth + 1)

    def _named(self, name: str, rest: list[_Node], depth: int) -> Any:
        if rest[1:] and rest[0] == ".":
            owner = self._named(name, [], depth)
            if isinstance(owner, dict):
                return owner.get(_key(rest[1]))
            return owner or self._value(rest[1:], depth)
        if name in self.names:
            return self._value(self.names[name], depth)
        if rest and isinstance(rest[0], list) and rest[0][0] == "(":
            return self._enclosed(rest[0], depth)
        return self.imports.get(name)

    def _enclosed(self, group: list[_Node], depth: int) -> Any:
        if "return" in group:
            return self._value(group[group.index("return") + 1 :], depth)
        if group[0] == "(":
            return self._value(next(_items(group), []), depth)
        values: list[Any] = []
        fields: dict[str, Any] = {}
        for item in _items(group):
            if item[0] == "...":
                spread = self._value(item[1:], depth)
                values += spread if isinstance(spread, list) else []
                fields |= spread if isinstance(spread, dict) else {}
            elif group[0] == "[":
                values.append(self._value(item, depth))
            else:
                fields[_key(item[0])] = self._value(item[2:] or item, depth)
        return values if group[0] == "[" else fields


def read_script(source: Source, *files: str) -> Script:
    """Those files, and the ones beside them that they import. A name may lack its suffix."""
    wanted, texts = list(files), dict[str, str]()
    for stem in wanted:
        for file in (stem + suffix for suffix in _SUFFIXES if len(texts) < _MAX_FILES):
            with suppress(Unreadable):
                if file not in texts and (text := read_text(source, file)):
                    texts[file] = text
                    imported = re.findall(r"""\bfrom\s+["'](\./[\w./-]+)""", text)
                    stems = (posixpath.splitext(name)[0] for name in imported)
                    wanted += filter(None, (beside(file, name) for name in stems))
    return Script("\n".join(texts.values()))


def tables_in(value: object) -> list[dict[str, Any]]:
    """The dictionaries in what should be a list of them."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def texts_in(value: object) -> list[str]:
    return [
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)
    ]


def matches(file: str, globs: object) -> bool:
    """Whether any of these patterns, such as `{a,b}/**/*.md`, names `file`."""
    patterns = [glob.removeprefix("./") for glob in texts_in(globs)]
    for glob in islice(patterns, _MAX_GLOBS):
        if choice := re.search(r"\{([^{}]*)\}|\*\*/", glob):
            options = ("", "*/") if choice[1] is None else choice[1].split(",")[:_MAX_GLOBS]
            patterns += (glob[: choice.start()] + each + glob[choice.end() :] for each in options)
        elif fnmatchcase(file, glob):
            return True
    return False


def _tree(text: str) -> list[_Node]:
    stack: list[list[_Node]] = [[""]]
    for token in filter(None, _TOKEN.findall(text)):
        if token in _OPENERS:
            stack.append([token])
            stack[-2].append(stack[-1])
        elif token not in (")", "]", "}"):
            stack[-1].append(token)
        elif len(stack) > 1:
            stack.pop()
    return stack[0]


def _items(group: list[_Node]) -> Iterator[list[_Node]]:
    """What stands between its commas."""
    commas = [at for at, node in enumerate(group) if node == ","]
    spans = zip([0, *commas], [*commas, len(group)], strict=True)
    return filter(None, (group[start + 1 : end] for start, end in spans))


def _key(node: _Node) -> str:
    """A name, or what a string says."""
    if isinstance(node, list) or node[0] not in "\"'`":
        return node if isinstance(node, str) else ""
    return re.sub(r"(?s)\\(.)", lambda old: _ESCAPES.get(old[1], old[1]), node[1:-1])
