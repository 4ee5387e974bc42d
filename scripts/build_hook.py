"""Puts into the wheel what hatchling would silently leave out."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # polib rather than msgfmt, so that installing needs nothing but Python.
        for catalogue in Path(self.root, "readpaths").rglob("*.po"):
            polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))
        if version != "editable":
            # Inside a package: the wheel must not claim "templates" in site-packages.
            build_data["force_include"]["templates"] = "config/templates"
