"""Stores the site for the current version. Run by `scripts/store-site`."""

import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.installation import Installation
from tests.stored_sites import FOLDER, LANGUAGES, ROOT, migration_checksums

FILL = """
import json
from readpaths.management.database import prepare_database
from tests.stored_sites.content import fill
prepare_database()
print(json.dumps(fill(), indent=2))
"""
RECORD = "from tests.stored_sites.interface import record; print(record())"


def store(site, release):
    facts = site.python(FILL, READPATHS_LANGUAGES="en,id,ja", PYTHONPATH=str(ROOT))
    (release / "facts.json").write_text(facts + "\n")
    site.variables |= LANGUAGES
    site.run("export_path", "brewing", "--format=json", "--output", release / "path.json")
    # With a secret in the environment, the backup holds none.
    site.run("backup", release / "backup.zip", READPATHS_SECRET_KEY="not stored " * 5)
    (release / "database.sql").write_text(dump(site.folder / "data/readpaths.sqlite3"))
    shutil.copytree(site.folder / "data/media", release / "media")
    (release / "migrations.json").write_text(json.dumps(migration_checksums(), indent=2) + "\n")
    (release / "interface.txt").write_text(site.python(RECORD, PYTHONPATH=str(ROOT)) + "\n")


def dump(file):
    with closing(sqlite3.connect(file)) as database:
        # The search table's rows are in the tables behind it, which are dumped too.
        twice = ('INSERT INTO "readpaths_searchterms" ', 'INSERT INTO "readpaths_draftterms" ')
        return "".join(f"{line}\n" for line in database.iterdump() if not line.startswith(twice))


if __name__ == "__main__":
    release = FOLDER / version("readpaths")
    if release.exists() and sys.argv[1:] != ["--replace"]:
        sys.exit(f"{release} exists. If that version is not released yet, add --replace.")
    with tempfile.TemporaryDirectory() as scratch:
        (draft := Path(scratch, "release")).mkdir()
        store(Installation(Path(scratch), ""), draft)
        shutil.rmtree(release, ignore_errors=True)
        shutil.move(draft, release)
    print(f"Stored {release}.")
