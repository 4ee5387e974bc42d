"""The tables of the operator's own apps, as those come and go."""

from pathlib import Path

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.exceptions import IrreversibleError
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from articles.errors import Refused
from readpaths.management.copies import copy_database
from readpaths.management.database import changing_schema, one_process_at_a_time


def unlisted_apps(loader: MigrationLoader) -> list[str]:
    """The labels of those that have migrated this database, and are no longer in the setting."""
    return sorted({label for label, _name in loader.applied_migrations} - loader.migrated_apps)


def unlisted_notice(label: str) -> str:
    return (
        f"The database has tables of the app “{label}”, which is not in READPATHS_APPS. Put it "
        f"back. To be rid of it, then run “readpaths migrate --drop-app {label}”."
    )


def drop_app(label: str) -> Path | None:
    """Undoes its migrations. Returns where the SQLite file was copied to."""
    with one_process_at_a_time(), changing_schema():
        plan = MigrationExecutor(connection).migration_plan([(label, None)])
        if others := {migration.app_label for migration, _backwards in plan} - {label}:
            raise Refused(f"The app “{min(others)}” depends on “{label}”. Drop that first.")
        if not plan:
            return None
        copy = copy_database("removal")
        try:
            call_command(migrate.Command(), label, "zero", verbosity=0, skip_checks=True)
        except IrreversibleError as error:
            raise Refused(f"Nothing was dropped: {error}.") from error
    return copy
