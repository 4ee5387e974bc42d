"""A site of its own, run through the real command as an operator would."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

COMMAND = os.environ.get("TEST_COMMAND") or str(Path(sys.executable).with_name("readpaths"))
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR")
# Only there to end a test that hangs, so far more than a busy machine needs.
PATIENCE_SECONDS = 180
PREPARE = """
from readpaths.management.database import prepare_database
from readpaths.management.overrides import collect_static_files
prepare_database()
collect_static_files()
"""


class Installation:
    def __init__(self, folder, database_url):
        self.folder = folder
        self.variables = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.variables["DATABASE_URL"] = database_url

    @contextlib.contextmanager
    def copied_to(self, folder):
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        with new_database(copy_of=self.variables["DATABASE_URL"]) as url:
            yield Installation(folder, url)

    def run(self, *arguments, check=True, **variables):
        done = subprocess.run(
            [COMMAND, *map(str, arguments)],
            cwd=self.folder,
            env=self.variables | variables,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code, **variables):
        """What `code` prints, run against this site's database."""
        return self.run("shell", "-v0", "-c", code, **variables).stdout.strip()

    @contextlib.contextmanager
    def serve(self, *arguments, ready=None, **variables):
        port = free_port()
        log = self.folder / f"serve-{port}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [COMMAND, "serve", f"--bind=127.0.0.1:{port}", "--workers=1", *arguments],
                cwd=self.folder,
                env=self.variables | variables,
                stdout=output,
                stderr=output,
                process_group=0,
            )
        try:
            server = Server(process, port, log)
            wait_until(lambda: process.poll() is not None or (ready or Server.answers)(server))
            assert process.poll() is None, log.read_text()
            yield server
        finally:
            stop(process)


def stop(process):
    process.terminate()
    try:
        process.wait(PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        raise


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log
        self.url = f"http://127.0.0.1:{port}"

    def get(self, path, timeout=60):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(self.url + path, timeout=timeout) as response:
            return response.read().decode()

    def processes(self):
        """The ids of the living processes in its group: its own, and all that descend from it."""
        found = []
        for file in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                state, _parent, group = file.read_text().rpartition(")")[2].split()[:3]
                if int(group) == self.process.pid and state != "Z":
                    found.append(int(file.parent.name))
        return sorted(found)

    def answers(self):
        try:
            # A stopping server may accept a connection that no worker will answer.
            return bool(self.get("/healthz", timeout=3))
        except OSError:
            return False


def wait_until(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def new_database(copy_of=""):
    """The URL of a new PostgreSQL database when the suite runs on one; for SQLite, ""."""
    url = os.environ.get("TEST_DATABASE_URL")
    if not url:
        yield ""
        return
    name = f"test_{uuid.uuid4().hex}"
    template = urlsplit(copy_of).path.lstrip("/") or "template1"
    with psycopg.connect(url, dbname="postgres", autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
