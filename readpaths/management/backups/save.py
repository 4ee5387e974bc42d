"""Writes a backup of the database as it is, whether or not it has been upgraded yet."""

from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from django.apps.registry import Apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import FileField, Model
from django.utils import timezone

from articles.errors import Refused
from articles.images import Picture
from articles.languages import retired_languages, site_languages
from articles.languages.schema import column_changes
from articles.own_apps import own_apps
from readpaths.faults.reading import one_moment
from readpaths.management.backups import files, tables
from readpaths.management.backups.archive import MEMBER, Manifest, Progress, Writer, table_member
from readpaths.management.database import applied_models, migrations
from readpaths.management.files import replacing
from readpaths.management.sequences import last_ids


class Saved(NamedTuple):
    manifest: Manifest
    lost_images: list[str]


def save_backup(path: Path, progress: Progress) -> Saved:
    try:
        target = path.resolve()
        _require_safe_place(target)
        with replacing(target) as draft, ZipFile(draft, "w") as file:
            return _write(Writer(file), progress)
    except OSError as error:
        reason = error.strerror or error
        if error.filename and not str(error.filename).endswith(".partial"):
            reason = f"{error.filename}: {reason}"
        raise Refused(f"{path} was not written: {reason}.") from error


def _require_safe_place(path: Path) -> None:
    data = settings.DATA_DIR.resolve()
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not a file. Name one, such as site.zip.")
    if path.parent == data and path.name.startswith(("readpaths.sqlite3", files.SECRET)):
        raise Refused(f"{path} is part of the site. Name another file.")
    folders = (settings.MEDIA_ROOT, settings.STATIC_ROOT, *(data / f for f in files.OWN_FOLDERS))
    if any(path.is_relative_to(Path(folder).resolve()) for folder in folders):
        raise Refused(f"{path} is among the files that the site serves. Name another folder.")


def _write(writer: Writer, progress: Progress) -> Saved:
    with one_moment():
        created_at, loader = timezone.now(), migrations()
        apps = applied_models(loader)
        # Refuses if the tables hold a language that the setting lacks, which would be left out.
        column_changes(apps.get_models(), connection)
        kept = {name: m for name, m in tables.tables_of(apps).items() if tables.is_kept(m)}
        rows = {name: _add_table(writer, model, progress) for name, model in kept.items()}
        used, images = last_ids(), _image_names(apps)
        images = list(dict.fromkeys([*images, *_own_uploads(kept.values())]))
    # An image never changes, so the database need not be held while they are read.
    lost = files.add_images(writer, images, progress)
    files.add_own_files(writer)
    applied = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
    manifest = Manifest(
        version=version("readpaths"),
        created_at=created_at.isoformat(),
        languages=site_languages(),
        retired_languages=retired_languages(),
        migrations=[f"{app}.{name}" for app, name in applied if app not in tables.PASSING_APPS],
        rows=rows,
        last_ids={name: last for name, last in used.items() if name in kept},
        checksums=writer.checksums,
        apps={app.label: app.name for app in own_apps()},
    )
    writer.finish(manifest)
    return Saved(manifest, lost)


def _add_table(writer: Writer, model: type[Model], progress: Progress) -> int:
    table, count = model._meta.db_table, model._base_manager.count()

    def lines() -> Iterator[bytes]:
        for done, line in enumerate(tables.dump(model)):
            if done % 1000 == 0:
                progress(f"Saving {table}: {done:,} of {count:,}")
            yield line

    writer.add(table_member(table), lines())
    return count


def _own_uploads(models: Iterable[type[Model]]) -> Iterator[str]:
    """What the operator's file fields hold. A storage of their own is theirs to back up."""
    for model in models:
        for field in model._meta.local_fields:
            if isinstance(field, FileField) and field.storage is default_storage:
                names = model._base_manager.values_list(field.name, flat=True)
                yield from (name for name in names if name and MEMBER.fullmatch(f"media/{name}"))


def _image_names(apps: Apps) -> list[str]:
    images = apps.get_model("articles", "Image")._base_manager
    rows = images.values_list("token", "width", "height", "extension")
    return [name for row in rows for name in Picture(*row).files.values()]
