"""What programs may rely on: public names, commands and API operations, with their parameters.

A record has a line for each, as in `package.module.function: first second= * third=`. A
parameter that ends in "=" is optional, and those after "*" are given by name, in any order.
"""

import ast
import inspect
import json
import pkgutil
from contextlib import suppress
from typing import get_origin

from django.core.management import get_commands

from config.cli import Utility
from tests.stored_sites import ROOT

PACKAGES = ("articles", "config", "readpaths")


def record():
    found = {name: parameters(pkgutil.resolve_name(name)) for name in _public_names()}
    found |= _commands() | _operations()
    return "\n".join(f"{name}: {' '.join(found[name])}".strip() for name in sorted(found))


def breaks(released):
    """The lines of a release's record that the code does not honour, each with what it offers."""
    doors = _commands() | _operations()
    for line in released.splitlines():
        name, _, promised = line.partition(":")
        try:
            thing = None if " " in name else pkgutil.resolve_name(name)
            offered = doors[name] if " " in name else parameters(thing)
        except (AttributeError, ImportError, KeyError):
            yield f"{name} is gone"
            continue
        in_order = _positional(promised.split())
        if promised and not accepts(offered, promised.split()):
            yield f"{name} took ({promised.strip()}) and takes ({' '.join(offered)})"
        # Programs unpack a named tuple, so not even an optional field may be added.
        elif promised and _is_named_tuple(thing) and [*thing._fields] != in_order:
            yield f"{name} held ({promised.strip()}) and holds {thing._fields}"


def accepts(offered, promised):
    """Whether every call that fitted the promised parameters fits the offered ones."""
    in_order = _positional(promised)
    kept = all(word in offered or f"{word}=" in offered for word in promised)
    added_are_optional = all(word in promised or word.endswith("=") for word in offered)
    return kept and added_are_optional and _positional(offered)[: len(in_order)] == in_order


def _positional(words):
    return [word.rstrip("=") for word in words[: words.index("*") if "*" in words else 0]]


def parameters(thing):
    """Nothing for a constant or a property, nor for a constructor that a library wrote."""
    if inspect.isclass(thing):
        maker = next(base for base in thing.__mro__ if "__init__" in vars(base))
        if not maker.__module__.startswith(PACKAGES) and not _is_named_tuple(thing):
            return []
    elif not callable(thing) or get_origin(thing):
        return []
    positional, named = [], []
    with suppress(ValueError):  # A built-in has no signature.
        for each in inspect.signature(thing).parameters.values():
            word = {each.VAR_POSITIONAL: "*args", each.VAR_KEYWORD: "**kwargs"}.get(each.kind)
            if word or each.default is not each.empty:
                word = f"{word or each.name}="
            is_extra = _is_named_tuple(thing) and each.name not in thing._fields
            by_name = is_extra or each.kind >= each.KEYWORD_ONLY
            (named if by_name else positional).append(word or each.name)
    return [*positional, "*", *named]


def _is_named_tuple(thing):
    return inspect.isclass(thing) and issubclass(thing, tuple) and hasattr(thing, "_fields")


def _public_names():
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        if file.parent.name != "migrations":
            module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
            module = module.removesuffix(".__init__")
            tree = ast.parse(file.read_text())
            names = [*_defined(tree), *(_offered(tree, module) if file.stem == "__init__" else ())]
            yield from (f"{module}.{name}" for name in names if "._" not in f".{name}")


def _offered(tree, package):
    """What a package imports from its own modules."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.module.startswith(f"{package}."):
            yield from (alias.name for alias in node.names)


def _defined(parent):
    for node in parent.body:
        match node:
            case ast.FunctionDef(name=name):
                yield name
            case ast.ClassDef(name=name) if name != "Meta":
                yield name
                yield from (f"{name}.{member}" for member in _defined(node))
            case ast.Assign() | ast.AnnAssign() if isinstance(parent, ast.Module):
                for part in ast.walk(node):
                    stored = isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
                    if stored and part.id[0].isupper():
                        yield part.id


def _commands():
    ours = [name for name, app in get_commands().items() if app in PACKAGES]
    return {f"readpaths {name}": _arguments(Utility().fetch_command(name)) for name in ours}


def _arguments(command):
    positional, flags = [], []
    for action in command.create_parser("readpaths", "")._actions:
        if {"--help", *command.suppressed_base_arguments} & set(action.option_strings):
            continue
        mark = "" if action.required else "="
        flags += [flag + mark for flag in action.option_strings]
        positional += [] if action.option_strings else [action.dest + mark]
        # The choices of a language are the operator's.
        if "language" not in action.dest:
            flags += [f"{action.dest}/{choice}=" for choice in action.choices or []]
    return [*positional, "*", *flags]


def _operations():
    """Another test holds the committed document to the code."""
    routes = json.loads((ROOT / "docs/openapi.json").read_text())["paths"]
    return {
        f"{method.upper()} {route}": ["*"]
        + [one["name"] + ("" if one.get("required") else "=") for one in does.get("parameters", [])]
        for route, methods in routes.items()
        for method, does in methods.items()
    }
