"""Refuses a restore that would lose data because its apps are not the site's."""

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from articles.errors import Refused
from articles.own_apps import own_labels
from readpaths.management.backups.archive import Manifest
from readpaths.management.backups.tables import tables_of
from readpaths.management.database import applied_models, later_migrations
from readpaths.management.own_apps import unlisted_apps, unlisted_notice


def require_apps_of(manifest: Manifest) -> None:
    if missing := (_migrated(manifest) & manifest.apps.keys()) - set(own_labels()):
        raise Refused(
            f"It has tables of the app “{min(missing)}”, which this site lacks. Its site had "
            f"READPATHS_APPS={','.join(manifest.apps.values())}. Add the app, and try again."
        )


def require_no_loss(manifest: Manifest) -> None:
    """Even with --force. Such rows cannot be kept either, as they may refer to what is replaced."""
    loader = MigrationLoader(connection)
    # When going back from a later release, an unknown app is a library of that release.
    if (unlisted := unlisted_apps(loader)) and not later_migrations(loader):
        raise Refused(unlisted_notice(unlisted[0]))
    if lacking := apps_with_rows() - _migrated(manifest):
        raise Refused(
            f"It has nothing of the app “{min(lacking)}”, whose data here would be lost. If that "
            f"may go, take a backup, run “readpaths migrate --drop-app {min(lacking)}”, and try "
            "again."
        )


def present() -> dict[str, str]:
    """The label of each own app's table. The code may be ahead of the database."""
    if not (labels := own_labels()):
        return {}
    models = tables_of(applied_models(MigrationLoader(connection)))
    owners = {table: model._meta.app_label for table, model in models.items()}
    there = connection.introspection.table_names()
    return {table: owners[table] for table in there if owners.get(table) in labels}


def apps_with_rows() -> set[str]:
    return {label for table, label in present().items() if _has_rows(table)}


def _has_rows(table: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
        return bool(cursor.fetchall())


def _migrated(manifest: Manifest) -> set[str]:
    return {migration.partition(".")[0] for migration in manifest.migrations}
