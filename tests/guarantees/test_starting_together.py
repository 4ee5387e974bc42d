from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

# Each waits until both have seen that the database is empty.
START = """
import pathlib
from django.db import connection
from readpaths.management import database
from tests.installation import wait_until
upgrade = database._upgrade
def together():
    pathlib.Path(%r + ".ready").touch()
    wait_until(lambda: len(list(pathlib.Path().glob("*.ready"))) == 2)
    return upgrade()
database._upgrade = together
database.prepare_database()
with connection.cursor() as cursor:
    cursor.execute("SELECT count(*) FROM django_migrations GROUP BY app, name")
    print(set(cursor.fetchall()))
"""


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite is on one machine")
def test_servers_that_share_only_the_database_migrate_it_once(installation, pytestconfig):
    def start(folder):
        root = str(pytestconfig.rootpath)
        return installation.python(START % folder, READPATHS_DATA_DIR=folder, PYTHONPATH=root)

    with ThreadPoolExecutor() as machines:
        assert list(machines.map(start, ["one", "two"])) == ["{(1,)}", "{(1,)}"]
