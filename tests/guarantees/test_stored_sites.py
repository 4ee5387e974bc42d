"""What an earlier release stored opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command

from readpaths.exchange.export import path_document
from readpaths.models import Path
from tests.stored_sites import LANGUAGES, RELEASES, ROOT, migration_checksums
from tests.stored_sites.visit import holds

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

VISIT = """
from readpaths.management.database import prepare_database
from tests.stored_sites.visit import visit
prepare_database()
visit(%r)
"""


@each_release
def test_its_backup_restores(installation, release):
    installation.run("restore", release / "backup.zip", **LANGUAGES)
    installation.python(VISIT % str(release), PYTHONPATH=str(ROOT), **LANGUAGES)


@each_release
@pytest.mark.any_database
def test_its_data_folder_opens(installation, release):
    data = installation.folder / "data"
    shutil.copytree(release / "media", data / "media")
    with closing(sqlite3.connect(data / "readpaths.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text())
    installation.python(VISIT % str(release), PYTHONPATH=str(ROOT), DATABASE_URL="", **LANGUAGES)


@each_release
def test_its_path_document_imports(db, release):
    call_command("import_path", release / "path.json", verbosity=0)
    stored = json.loads((release / "path.json").read_text())
    now = path_document(Path.objects.get())
    assert holds(now, {key: stored[key] for key in ("slug", "title", "guide", "stages")})


@each_release
def test_its_migrations_are_as_they_were_released(release):
    """Sites have applied them, and backups name them. To change a table, add a migration."""
    released = json.loads((release / "migrations.json").read_text())
    assert released.items() <= migration_checksums().items()
