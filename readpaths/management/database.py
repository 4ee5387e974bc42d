"""Brings the database up to date, so that no command needs a separate set-up step."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from articles.languages.schema import match_columns_of
from readpaths.actions.languages import follow_languages
from readpaths.management.catalogues import compile_catalogues


def prepare_database() -> None:
    with one_process_at_a_time():
        compile_catalogues()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
        else:
            # A new language needs columns although no migration is pending.
            match_columns_of(apps.get_models(), connection)
        follow_languages()


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    with (settings.DATA_DIR / "setup.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
