"""Replaces the site with a backup's, in one transaction.

The tables are made anew as the backup's release had them, filled, and then migrated like any
database of that release. So a later release needs no code of its own to read an old backup.
"""

from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from articles.errors import Refused
from articles.languages import stored_languages
from articles.models import ContentVersion, Image, Revision
from readpaths.actions.languages import TRANSLATED, follow_languages
from readpaths.management.backups import files, own_tables, tables
from readpaths.management.backups.archive import (
    Archive,
    Manifest,
    Progress,
    checked_archive,
    damaged,
    table_member,
    too_new,
)
from readpaths.management.copies import copy_database
from readpaths.management.database import (
    changing_schema,
    known_migrations,
    migrate_forward,
    one_process_at_a_time,
)
from readpaths.management.sequences import continue_after, last_ids
from readpaths.models import SearchEntry, Webhook
from readpaths.search import index

CONTENT: tuple[type[Model], ...] = (*TRANSLATED, Revision, Image, Webhook)
# How many rows a site can have that has only been started: its first admin.
EMPTY = {model._meta.db_table: 0 for model in CONTENT} | {"auth_user": 1}


class Restored(NamedTuple):
    manifest: Manifest
    # Of the SQLite file, if it had content.
    copy: Path | None
    # Those that a server reads only as it starts.
    changed_files: list[str]


def restore_backup(path: str, progress: Progress, *, force: bool) -> Restored:
    try:
        with checked_archive(path, progress) as archive, one_process_at_a_time():
            return _restore(archive, progress, force=force)
    except (Refused, OSError) as error:
        raise Refused(f"{path} was not restored. {error}") from error


def _restore(archive: Archive, progress: Progress, *, force: bool) -> Restored:
    own_tables.require_apps_of(archive.manifest)
    _require_known_migrations(archive.manifest)
    _require_languages(archive.manifest)
    own_tables.require_no_loss(archive.manifest)
    changed = files.differing_files(archive)
    if not force:
        _require_empty(changed)
    with (
        files.replacing_files(archive, changed),
        files.adding_images(archive, progress),
        changing_schema(),
    ):
        _lock_tables()
        # Again, since an editor may have begun while the images were written.
        own_tables.require_no_loss(archive.manifest)
        if not force:
            _require_empty(changed)
        copy = copy_database("restore") if _has_content() else None
        _replace_tables(archive, progress)
    return Restored(archive.manifest, copy, changed)


def _require_known_migrations(manifest: Manifest) -> None:
    if unknown := set(manifest.migrations) - known_migrations(MigrationLoader(None)):
        if (label := min(unknown).partition(".")[0]) in manifest.apps:
            raise Refused(
                f"It is from a newer release of the app “{label}” (with {min(unknown)}). "
                "Upgrade that first."
            )
        raise too_new(f"{manifest.version}, with {min(unknown)}")


def _require_languages(manifest: Manifest) -> None:
    if missing := {*manifest.languages, *manifest.retired_languages} - set(stored_languages()):
        variables = f"READPATHS_LANGUAGES={','.join(manifest.languages)}"
        if manifest.retired_languages:
            variables += f" and READPATHS_RETIRED_LANGUAGES={','.join(manifest.retired_languages)}"
        raise Refused(
            f"It has the language “{min(missing)}”, which this site lacks. "
            f"Set {variables}, as its site had, and try again."
        )


def _require_empty(changed_files: list[str]) -> None:
    if _has_content():
        raise Refused("This site has content already. To replace all of it, add --force.")
    for name in changed_files:
        if name != files.SECRET and (path := settings.DATA_DIR / name).exists():
            raise Refused(f"It has another version of {path}. To replace that, add --force.")


def _has_content() -> bool:
    """Plain SQL, because the tables may be of any release, or not there at all."""
    with connection.cursor() as cursor:
        for table in EMPTY.keys() & _site_tables():
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1 OFFSET {EMPTY[table]}")
            if cursor.fetchall():
                return True
    return bool(own_tables.apps_with_rows())


def _site_tables() -> list[str]:
    """By prefix too, for the search terms and a later release's tables. Others' are left alone."""
    known = {"django_migrations", *tables.tables_of(apps), *own_tables.present()}
    ours = ("articles_", "readpaths_")
    return [t for t in connection.introspection.table_names() if t in known or t.startswith(ours)]


def _lock_tables() -> None:
    """Waits for writers, starting where they start. SQLite's transaction has done so already."""
    names = sorted(_site_tables(), key=lambda name: name != ContentVersion._meta.db_table)
    if names and connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, names))}")


def _replace_tables(archive: Archive, progress: Progress) -> None:
    progress("Making the tables")
    used_here = last_ids()
    _drop_tables()
    _fill_tables(_make_tables(archive.manifest), archive, progress)
    continue_after(archive.manifest.last_ids)
    # An open form or a translator's file may name an item that came after the backup.
    continue_after(used_here)
    progress("Upgrading")
    migrate_forward()
    # Either of these builds the search index and changes the content version.
    follow_languages()
    if not SearchEntry.objects.exists():
        index.rebuild(lambda done: progress(f"Indexing: {done:,}"))


def _drop_tables() -> None:
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        # In order of name, so that SQLite's search table goes first and takes its own along.
        for table in _site_tables():
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} {cascade}")


def _make_tables(manifest: Manifest) -> Apps:
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if _was_applied(step[0], manifest)]
    state = executor.migrate([], plan)
    # On PostgreSQL this also defers them all again, so that tables can be filled in any order.
    connection.check_constraints()
    return state.apps


def _was_applied(migration: Migration, manifest: Manifest) -> bool:
    """An own app's may have been squashed since."""
    replaced = {f"{app}.{name}" for app, name in migration.replaces}
    applied = set(manifest.migrations)
    return str(migration) in applied or bool(replaced and replaced <= applied)


def _fill_tables(models: Apps, archive: Archive, progress: Progress) -> None:
    by_table, rows = tables.tables_of(models), archive.manifest.rows
    done, total = 0, sum(rows.values())
    try:
        for table in rows:
            with archive.open(table_member(table)) as lines:
                for count in tables.load(by_table[table], lines):
                    done += count
                    progress(f"Restoring rows: {done:,} of {total:,}")
        connection.check_constraints()
    except (DataError, IntegrityError, KeyError, TypeError, ValidationError, ValueError) as error:
        raise damaged(f"its rows do not fit their tables ({error})") from error
