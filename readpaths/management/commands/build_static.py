import os
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from readpaths.management.base import ContentCommand
from readpaths.management.overrides import check_templates
from readpaths.management.static_site.crawl import render_site
from readpaths.management.static_site.folder import locked, update
from readpaths.management.static_site.folder_names import fit_names


class Command(ContentCommand):
    help = "Writes the live site as files for any static host."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER")

    def handle(self, *args: Any, **options: Any) -> None:
        folder: Path = options["folder"].resolve()
        require_apart_from_data(folder)
        check_templates()
        if not os.environ.get("READPATHS_BASE_URL", "").strip():
            self.warn(f"READPATHS_BASE_URL is not set, so absolute links say {settings.BASE_URL}.")
        try:
            with locked(folder), tempfile.TemporaryDirectory() as store:
                self.build(folder, Path(store))
        except OSError as error:
            raise CommandError(f"Cannot write the site to {folder}: {error}") from error

    def build(self, folder: Path, store: Path) -> None:
        try:
            build = render_site(store, self.show_progress)
            fit_names(build, folder)
            self.show_progress(f"Writing {len(build.digests)} files")
            written, removed, left = update(folder, build.digests, store)
        finally:
            self.show_progress("")
        for warning in build.warnings:
            self.warn(warning)
        for name in left:
            self.warn(f"{name} is no longer on the site, but was edited, so it was left there.")
        counts = f"{len(written)} written, {len(build.digests) - len(written)} unchanged"
        self.stdout.write(f"Built {folder}: {counts}, {len(removed)} removed.")

    def warn(self, text: str) -> None:
        self.stderr.write(f"Warning: {text}", style_func=self.style.WARNING)


def require_apart_from_data(folder: Path) -> None:
    if settings.DATA_DIR.resolve().is_relative_to(folder):
        raise CommandError(f"Uploading {folder} would publish the database. Choose another folder.")
