"""Finds the operator's own Django apps, which READPATHS_APPS names."""

import re
import sys
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path

from config.environment import refuse, text


def find_apps(variable: str, folder: Path, taken: list[str]) -> list[str]:
    """Each is a package in `folder`, or one that is installed."""
    names = [name for name in re.split(r"[,\s]+", text(variable)) if name]
    if names and str(folder) not in sys.path:
        # Last, so that nothing in it can take the place of a library.
        sys.path.append(str(folder))
    for name in names:
        if names.count(name) > 1:
            refuse(variable, f"“{name}” is listed twice.")
        if name in taken:
            refuse(variable, f"“{name}” is part of Readpaths already.")
        if problem := _problem(name, folder):
            refuse(variable, problem)
    return names


def _problem(name: str, folder: Path) -> str:
    try:
        spec = find_spec(name) if all(map(str.isidentifier, name.split("."))) else None
    except ModuleNotFoundError:
        spec = None
    if spec is None:
        packages = [path.name for path in folder.glob("*") if path.name.isidentifier()]
        hint = "".join(f" Did you mean “{each}”?" for each in get_close_matches(name, packages, 1))
        return f"there is no package “{name}” in {folder}, and none is installed.{hint}"
    places = map(Path, spec.submodule_search_locations or ())
    if (folder / name).is_dir() and folder / name not in places:
        return f"Python has another “{name}” ({spec.origin}). Rename {folder / name}."
    return ""
