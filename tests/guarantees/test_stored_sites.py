"""What an earlier release stored opens whole, and what it offered to programs is still there."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command

from readpaths.exchange.export import path_document
from readpaths.models import Path
from tests.stored_sites import LANGUAGES, RELEASES, ROOT, migration_checksums
from tests.stored_sites.interface import accepts, breaks, parameters
from tests.stored_sites.visit import holds

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

VISIT = """
from readpaths.management.database import prepare_database
from tests.stored_sites.visit import visit
prepare_database()
visit(%r)
"""
# In a process of its own, because importing config.wsgi changes how the database is used.
BREAKS = """
from tests.stored_sites.interface import breaks
print(*breaks(open(%r).read()), sep="\\n")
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
def test_its_path_document_imports(db, release, tmp_path):
    call_command("import_path", shutil.copy(release / "path.json", tmp_path), verbosity=0)
    stored = json.loads((release / "path.json").read_text())
    now = path_document(Path.objects.get())
    assert holds(now, {key: stored[key] for key in ("slug", "title", "guide", "stages")})


@each_release
def test_its_migrations_are_as_they_were_released(release):
    """Sites have applied them, and backups name them. To change a table, add a migration."""
    released = json.loads((release / "migrations.json").read_text())
    assert released.items() <= migration_checksums().items()


@each_release
@pytest.mark.any_database
def test_its_names_commands_and_operations_take_what_they_took(installation, release):
    """Keep a moved name importable from its old place, and give a new parameter a default."""
    broken = installation.python(BREAKS % str(release / "interface.txt"), PYTHONPATH=str(ROOT))
    assert not broken, broken


@pytest.mark.parametrize(
    "line",
    [
        "articles.gone.name:",
        "articles.actors.GONE:",
        "articles.actors.Actor.gone: self *",
        "config.services.database: sqlite_file name *",
        "readpaths.history.structure.Placed: node number stage_id= *",
        "readpaths gone: *",
        "readpaths backup: file * --gone=",
        "DELETE /api/v1/paths/: *",
        "GET /api/v1/paths/: * gone=",
    ],
)
def test_a_broken_promise_is_found(line):
    [found] = breaks(line)
    assert found.startswith(line.partition(":")[0])


@pytest.mark.parametrize(
    ("later", "accepted"),
    [
        (lambda a, b=1, *, c: None, True),
        (lambda a=0, b=1, new=2, *, newer=3, c=4: None, True),
        (lambda a, b=1, *, c, new: None, False),
        (lambda a, new=2, b=1, *, c: None, False),
        (lambda a, b, *, c: None, False),
        (lambda a, *, b=1, c: None, False),
        (lambda renamed, b=1, *, c: None, False),
        (lambda a, b=1: None, False),
        ("a constant", False),
    ],
)
def test_only_optional_parameters_may_be_added_and_none_may_move(later, accepted):
    assert accepts(parameters(later), parameters(lambda a, b=1, *, c: None)) is accepted
