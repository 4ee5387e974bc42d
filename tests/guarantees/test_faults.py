"""Real servers that are killed, stopped, locked out, cut off and left without room."""

import contextlib
import http.client
import io
import itertools
import json
import os
import re
import resource
import shutil
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest
from PIL import Image

from tests.installation import wait_until
from tests.relay import Relay

ON_POSTGRESQL = bool(os.environ.get("TEST_DATABASE_URL"))
pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="Finds processes in /proc."),
    pytest.mark.prepared,
]
once = pytest.mark.skipif(ON_POSTGRESQL, reason="Runs with SQLite.")

ARTICLE, PAGE = "/api/v1/drafts/articles/rye/", "/en/blog/rye/"
PATH = "/api/v1/drafts/paths/bread/"
# Under a limit on the size of files, Python would leave half-written .pyc files for good.
NO_BYTECODE = {"PYTHONDONTWRITEBYTECODE": "1"}
FILL = """
from django.contrib.auth.models import User
from articles.actors import SYSTEM
from readpaths.actions.tokens import create_token
print(create_token(SYSTEM, User.objects.create_superuser("admin"), "publish", "tests"))
"""


@pytest.fixture
def token(installation):
    return installation.python(FILL)


def client_of(server, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=server.url, headers=headers, timeout=60, trust_env=False)


def publish_rye(client):
    article = {"title": {"en": "Rye"}, "body": {"en": "Dark."}}
    client.post("/api/v1/drafts/articles/", json=article).raise_for_status()
    client.post(f"{ARTICLE}publish/", json={}).raise_for_status()
    assert "Dark." in client.get(PAGE).text


def rewrite(client, body):
    return client.patch(ARTICLE, json={"body": {"en": body}})


def assert_outage(response, words):
    assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
    assert response.headers["Content-Type"] == "application/problem+json"
    assert words in response.json()["detail"]


BEGIN_IMPORT = """
from django.contrib.auth.models import User
from readpaths.exchange import waiting
from readpaths.jobs.imports import settle
import io, zipfile
data = io.BytesIO()
with zipfile.ZipFile(data, "w") as archive:
    for n in range(5):
        archive.writestr(f"loaf-{n}.md", f"# Loaf {n}\\n\\nCrusty.")
upload = waiting.keep(User.objects.get(), "loaves.zip", data.getvalue(), is_pasted=False)
upload.report, upload.options = {"is_big": True}, {"publish": True}
settle(upload, begin=True)
"""
# The worker is killed between writing the articles and publishing them.
KILLED_IMPORTING = """
import os, signal
from readpaths.exchange import articles
from readpaths.jobs.worker import run_next_task
articles.EntryImport.publish = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
while run_next_task("doomed"): pass
"""
# Three minutes pass, and the state of the site is read.
INSPECT = """
import datetime, json
from django_tasks_db.models import DBTaskResult
from articles.models import Article, LiveArticle
from readpaths.models import SearchEntry, Step
DBTaskResult.objects.running().update(started_at=datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC))
live = LiveArticle.objects.all()
print(json.dumps({
    "loaves": Article.objects.filter(slug__startswith="loaf").count(),
    "orders": sorted(Step.objects.values_list("order", flat=True)),
    "matches": all(a.text["title"] == a.revision.content["text"]["title"] for a in live),
    "indexed": {a.pk for a in live} == {e.article for e in SearchEntry.objects.all()} - {None},
}))
"""


def test_a_kill_loses_nothing_acknowledged_and_leaves_nothing_half_done(installation, token):
    published, added = [], []

    def keep_publishing(client):
        for n in itertools.count():
            client.patch(ARTICLE, json={"title": {"en": f"Rye v{n}x"}}).raise_for_status()
            client.post(f"{ARTICLE}publish/", json={}).raise_for_status()
            published.append(n)

    def keep_arranging(client):
        stage = client.get(PATH).json()["stages"][0]["id"]
        while True:
            step = {"stage": stage, "position": 0, "article": {"slug": "rye"}}
            added.append(client.post(f"{PATH}steps/", json=step).raise_for_status().json()["id"])

    with installation.serve() as server, client_of(server, token) as client:
        publish_rye(client)
        path = {"title": {"en": "Bread"}, "stages": [{"steps": []}]}
        client.post("/api/v1/drafts/paths/", json=path).raise_for_status()
        with ThreadPoolExecutor() as pool:
            work = [pool.submit(each, client) for each in (keep_publishing, keep_arranging)]
            wait_until(lambda: any(w.done() for w in work) or (len(published) > 3 and added))
            os.killpg(server.process.pid, signal.SIGKILL)
        for each in work:
            with pytest.raises(httpx.TransportError):
                each.result()
    killed = installation.run("shell", "-c", BEGIN_IMPORT + KILLED_IMPORTING, check=False)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    state = json.loads(installation.python(INSPECT))
    assert (state["loaves"], state["matches"], state["indexed"]) == (0, True, True)

    with installation.serve() as server, client_of(server, token) as client:
        steps = [step["id"] for step in client.get(PATH).json()["stages"][0]["steps"]]
        assert set(added) <= set(steps)
        assert state["orders"] == list(range(len(steps)))
        word, number = re.search(r"(v(\d+)x)", client.get(PAGE).text).groups()
        assert int(number) >= published[-1]
        assert client.get(f"/api/v1/search/?q={word}").json()["count"] == 1
        wait_until(lambda: client.get("/api/v1/articles/").json()["count"] == 6)
        server.process.kill()
        wait_until(lambda: not server.processes())


@once
def test_stopping_finishes_requests_and_leaves_no_process(installation, token):
    with installation.serve() as server, client_of(server, token) as client:
        publish_rye(client)
        # One connection is left idle, and another has a write that waits for the database.
        body = json.dumps({"body": {"en": "Last words."}})
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port)) as slow:
            with write_locked(installation):
                slow.request(
                    "PATCH", ARTICLE, body, {**client.headers, "Content-Type": "application/json"}
                )
                client.get(ARTICLE).raise_for_status()
                server.process.terminate()
                wait_until(lambda: not server.answers())
            assert "Last words." in slow.getresponse().read().decode()
        assert server.process.wait() == 0
        assert not server.processes()
    assert server.log.read_text().split()[::2] == ["Site:", "Admin:"]

    def is_loading(server):
        return len(server.processes()) >= 4

    for stop in (lambda pid: os.kill(pid, signal.SIGTERM), lambda p: os.killpg(p, signal.SIGINT)):
        with installation.serve(ready=is_loading) as server:
            stop(server.process.pid)
            assert server.process.wait() == 0
            assert not server.processes()
        assert not re.search("Traceback|Killing", server.log.read_text())


@contextlib.contextmanager
def write_locked(installation):
    """As a long import does."""
    if ON_POSTGRESQL:
        with psycopg.connect(installation.variables["DATABASE_URL"]) as database:
            database.execute("SELECT 1 FROM articles_contentversion FOR UPDATE")
            yield
    else:
        with contextlib.closing(sqlite3.connect(sqlite_file(installation))) as database:
            database.execute("BEGIN IMMEDIATE")
            yield


def sqlite_file(installation):
    return installation.folder / "data/readpaths.sqlite3"


def test_a_long_write_turns_other_writers_away_and_readers_are_served(installation, token):
    serving = installation.serve(READPATHS_PUBLIC_RATE_LIMIT="1000")
    with serving as server, client_of(server, token) as client, ThreadPoolExecutor(9) as pool:
        # Templates are compiled now, and not while the one patient writer's time runs out.
        client.get("/en/").raise_for_status()
        publish_rye(client)
        with write_locked(installation):
            writes = [pool.submit(rewrite, client, f"Try {n}.") for n in range(9)]
            wait_until(lambda: sum(write.done() for write in writes) >= 8)
            for url in (PAGE, "/en/", "/api/v1/articles/", ARTICLE, "/healthz"):
                assert client.get(url).status_code == 200
            [patient] = [write for write in writes if not write.done()]
        assert patient.result().status_code == 200
        for write in set(writes) - {patient}:
            assert_outage(write.result(), "busy")
        assert rewrite(client, "Free again.").status_code == 200


def noise():
    file = io.BytesIO()
    Image.effect_noise((600, 600), 100).save(file, "PNG")
    return {"file": ("noise.png", file.getvalue())}


@once
def test_a_full_disk_is_named_and_a_lost_database_fails_the_health_check(installation, token):
    def limit_files(server, size):
        for pid in server.processes():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with installation.serve(**NO_BYTECODE) as server, client_of(server, token) as client:
        publish_rye(client)
        limit_files(server, 40_000)
        assert_outage(rewrite(client, "Crumb. " * 20_000), "disk is full")
        assert_outage(client.post("/api/v1/drafts/images/", files=noise()), "disk is full")
        assert not [file for file in installation.folder.glob("data/media/**/*") if file.is_file()]
        assert all("Dark." in client.get(url).text for url in (PAGE, f"{PAGE}index.md", ARTICLE))
        limit_files(server, resource.RLIM_INFINITY)
        assert rewrite(client, "Room again.").status_code == 200
        assert client.post("/api/v1/drafts/images/", files=noise()).status_code == 201
        assert "Traceback" not in server.log.read_text()

        health = client.get("/healthz", headers={"Host": "10.1.2.3:8000"})
        assert (health.text, "no-store" in health.headers["Cache-Control"]) == ("ok\n", True)
        file = sqlite_file(installation)
        original = file.rename(file.with_name("original"))
        shutil.copy(original, file)
        assert_outage(rewrite(client, "Into the void."), "cannot be used")
        assert client.get("/healthz").status_code == 503
        original.replace(file)
        file.write_bytes(b"junk" * (file.stat().st_size // 4))
        assert client.get("/healthz").status_code == 503
        file.unlink()
        assert client.get("/healthz").status_code == 503


@once
def test_a_command_says_that_the_disk_is_full(installation, token):
    (installation.folder / "long.md").write_text("# Long\n\n" + "Crumb. " * 20_000)
    code = """
import resource
from django.core.management import call_command
resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))
call_command("import_articles", "long.md")
"""
    said = installation.run("shell", "-c", code, check=False, **NO_BYTECODE).stderr
    assert said.startswith("CommandError: The server's disk is full.")


@pytest.mark.skipif(not ON_POSTGRESQL, reason="Runs with PostgreSQL.")
def test_everything_recovers_when_postgresql_comes_back(installation, token):
    with (
        contextlib.closing(Relay(installation.variables["DATABASE_URL"])) as relay,
        installation.serve(DATABASE_URL=relay.url) as server,
        client_of(server, token) as client,
    ):
        publish_rye(client)
        with relay.down():
            for url in (PAGE, "/healthz"):
                assert client.get(url).status_code == 503
            assert client.get("/admin/", headers={"Cookie": "sessionid=" + "a" * 32}).json()
            assert_outage(client.get("/api/v1/articles/"), "database")
            assert_outage(rewrite(client, "Lost."), "database")
        with ThreadPoolExecutor(8) as pool:
            answers = pool.map(client.get, [PAGE, ARTICLE, "/healthz", "/admin/login/"] * 8)
            assert {answer.status_code for answer in answers} == {200}
        installation.python(BEGIN_IMPORT)
        wait_until(lambda: client.get("/api/v1/articles/").json()["count"] == 6)


@pytest.mark.skipif(not ON_POSTGRESQL, reason="Runs with PostgreSQL.")
def test_a_frozen_postgresql_is_an_outage_and_a_slow_one_is_not(installation, token):
    with (
        contextlib.closing(Relay(installation.variables["DATABASE_URL"])) as relay,
        installation.serve(DATABASE_URL=relay.url) as server,
        client_of(server, token) as client,
        ThreadPoolExecutor(100) as pool,
    ):

        def statuses(urls):
            return {answer.status_code for answer in pool.map(client.get, urls)}

        publish_rye(client)
        style = re.search(r'"(/static/[^"]+\.css)"', client.get(PAGE).text)[1]
        urls = [PAGE, "/en/", ARTICLE, "/api/v1/articles/", "/healthz"]
        with write_locked(installation):
            slow = pool.submit(rewrite, client, "Worth the wait.")
            # The server is asked twice whether it is still working on that.
            before = len(relay.sockets)
            wait_until(lambda: slow.done() or len(relay.sockets) >= before + 6)
        assert slow.result().status_code == 200

        with write_locked(installation):
            cut = pool.submit(rewrite, client, "Lost.")
            assert statuses(urls) == {200}
            with relay.frozen():
                # If each waited its turn for a time-out, the client would give up on the last.
                queue = [pool.submit(client.get, url) for url in urls * 19]
                assert client.get(style).status_code == 200
                assert {each.result().status_code for each in queue} == {503}
                assert_outage(cut.result(), "database")
        wait_until(server.answers)
        assert statuses(urls * 4) == {200}
        assert "Worth the wait." in client.get(ARTICLE).text

        relay.freeze_open_connections()
        assert statuses(urls * 2) <= {200, 503}
        assert rewrite(client, "Thawed.").status_code == 200
        assert "Traceback" not in server.log.read_text()
