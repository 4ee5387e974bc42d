"""Readers' reports to real servers."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.installation import Server, free_port, stop, wait_until

pytestmark = pytest.mark.prepared
SET_UP = """
import json
from django.contrib.auth.models import User
from tests.factories import make_path
from tests.readers import count_readers, step_ids
User.objects.create_superuser("admin")
count_readers()
path = make_path(stages=[["Flour", "Water"], ["Salt", "Yeast"]], live=True)
print(json.dumps([path.pk, step_ids(path)]))
"""
TOTALS = """
from readpaths.models import Path
from tests.readers import totals
print(totals(Path.objects.get()))
"""
# How many steps each of twenty readers gets through. All but the last five open one more.
STOPS = [0] * 2 + [1] * 3 + [2] * 8 + [3] * 2 + [4] * 5
EXPECTED = (20, 5, [(20, 18, 0), (18, 10, 5), (15, 7, 0), (7, 5, 0)])


@pytest.fixture
def site(installation, pytestconfig):
    installation.variables["PYTHONPATH"] = str(pytestconfig.rootpath)
    installation.path_id, installation.steps = json.loads(installation.python(SET_UP))
    return installation


def send(site, server, *facts, status=204, **options):
    """On a connection of its own, so that reports spread over the workers."""
    body = {"path": site.path_id, "language": "en", "facts": facts}
    response = httpx.post(f"{server.url}/count", json=body, trust_env=False, timeout=60, **options)
    assert response.status_code == status
    assert "set-cookie" not in response.headers


def twenty_readers(site, server):
    def read(stop):
        send(site, server, "started")
        for place, step in enumerate(site.steps[: stop + 1]):
            send(site, server, f"opened {step}")
            if place < stop:
                send(site, server, f"{'skipped' if (place, stop) == (1, 4) else 'read'} {step}")
        if stop == len(site.steps):
            send(site, server, "finished")

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(read, STOPS))


def test_twenty_readers_give_exactly_their_counts_with_two_workers(site, tmp_path):
    headers = {"Authorization": f"Bearer {site.run('create_token', 'admin').stdout.strip()}"}
    with site.serve("--workers=2") as server:

        def api(route):
            url = f"{server.url}/api/v1/drafts/{route}"
            return httpx.get(url, headers=headers, trust_env=False, timeout=60).json()

        send(site, server, "started", headers={"Sec-GPC": "1"})
        send(site, server, *["started"] * 1000, status=413)
        twenty_readers(site, server)
        started, finished, steps = EXPECTED
        rows = [
            {"id": id_, "opened": opened, "read": read, "skipped": skipped}
            for id_, (opened, read, skipped) in zip(site.steps, steps, strict=True)
        ]
        answer = {"started": started, "finished": finished, "steps": rows}
        wait_until(lambda: api("paths/bread/readers/") == answer)
        assert api("paths/bread/readers/?language=id")["started"] == 0
        assert api("paths/bread/readers/?since=2999-01-01")["started"] == 0
        assert api("reviews/")["results"] == []
        # These are still in memory when the server is told to stop.
        twenty_readers(site, server)
    doubled = (40, 10, [tuple(2 * count for count in step) for step in steps])
    assert site.python(TOTALS) == str(doubled)
    assert "/count" not in server.log.read_text()

    site.run("backup", tmp_path / "backup.zip")
    elsewhere = {"READPATHS_DATA_DIR": "restored", "DATABASE_URL": ""}
    site.run("restore", tmp_path / "backup.zip", **elsewhere)
    assert site.python(TOTALS, **elsewhere) == str(doubled)


def test_another_wsgi_server_counts_them_too(site):
    port = free_port()
    command = [sys.executable, "-m", "granian", "--interface=wsgi", f"--port={port}"]
    options = ["--workers=2", "--blocking-threads=2", "config.wsgi:application"]
    process = subprocess.Popen([*command, *options], cwd=site.folder, env=site.variables)
    try:
        server = Server(process, port, None)
        wait_until(server.answers)
        twenty_readers(site, server)
    finally:
        stop(process)
    assert site.python(TOTALS) == str(EXPECTED)
