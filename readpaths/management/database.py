"""Brings the database up to date, so that no command needs a separate set-up step."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from articles.errors import Refused
from articles.languages.schema import column_changes
from articles.own_apps import own_apps, own_labels
from articles.publishing.formats import upgrade_snapshots
from readpaths.actions.languages import follow_languages
from readpaths.management.catalogues import compile_catalogues
from readpaths.management.copies import copy_database
from readpaths.management.sequences import continue_after, last_ids

# PostgreSQL names an advisory lock by a number, which every release must agree on.
SCHEMA_LOCK = int.from_bytes(b"readpath")


def prepare_database() -> Path | None:
    """Returns where the SQLite file was copied to, if its tables had to change."""
    with one_process_at_a_time():
        compile_catalogues()
        copy = _upgrade() if _is_behind(migrations()) else None
        follow_languages()
    return copy


def _upgrade() -> Path | None:
    with changing_schema():
        # A server on another machine may have done it while this one waited.
        if not _is_behind(loader := migrations()):
            return None
        copy = copy_database("upgrade") if loader.applied_migrations else None
        migrate_forward()
    return copy


def _is_behind(loader: MigrationLoader) -> bool:
    if loader.graph.nodes.keys() - loader.applied_migrations.keys():
        # Not for its answer: a language that is missing is refused before anything is copied.
        column_changes(applied_models(loader).get_models(), connection)
        return True
    return any(column_changes(apps.get_models(), connection))


def migrations() -> MigrationLoader:
    """This release's migrations, and those applied. Refuses a database of a later release."""
    loader = MigrationLoader(connection)
    _require_own_migrations(loader)
    if later := later_migrations(loader):
        label = later[0].partition(".")[0]
        code = f"the app “{label}”" if label in own_labels() else "Readpaths"
        raise Refused(
            f"This database was upgraded by a newer release of {code} (it has {later[0]}). "
            "Install that release again, or go back to a backup with “restore FILE --force”."
        )
    return loader


def known_migrations(loader: MigrationLoader) -> set[str]:
    """As "app.name". Those that were squashed count, though their files may be gone."""
    replaced = (key for each in loader.disk_migrations.values() for key in each.replaces)
    return {f"{app}.{name}" for app, name in (*loader.disk_migrations, *replaced)}


def later_migrations(loader: MigrationLoader) -> list[str]:
    applied = {f"{app}.{n}" for app, n in loader.applied_migrations if app in loader.migrated_apps}
    return sorted(applied - known_migrations(loader))


def _require_own_migrations(loader: MigrationLoader) -> None:
    for app in own_apps():
        needs_tables = any(m._meta.managed and not m._meta.proxy for m in app.get_models())
        if needs_tables and not loader.graph.leaf_nodes(app.label):
            raise Refused(
                f"The app “{app.label}” has models but no migrations. "
                f"Run “readpaths makemigrations {app.label}”."
            )


def applied_models(loader: MigrationLoader) -> Apps:
    """The models as the tables are now, which is not as the code has them until it migrates."""
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    return loader.project_state(applied).apps


def migrate_forward() -> None:
    """Also matches the language columns to the setting. The caller is `changing_schema`."""
    # SQLite alters a table by copying it, and the copy forgets the ids of rows that were deleted.
    used = last_ids()
    call_command(_Migrate(), interactive=False, verbosity=0, skip_checks=True)
    continue_after(used)
    upgrade_snapshots()


class _Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # PostgreSQL alters no table whose rows still wait to have their foreign keys checked.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()


@contextmanager
def changing_schema() -> Iterator[None]:
    """One transaction, and one at a time among all the machines that share the database."""
    # SQLite alters tables only with foreign keys off, and cannot switch them in a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [SCHEMA_LOCK])
        yield
        connection.check_constraints()


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    with (settings.DATA_DIR / "setup.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
