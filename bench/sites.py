"""Sites in folders of their own, run through the real command and asked over HTTP."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

COMMAND = Path(sys.executable).with_name("readpaths")
ROOT = Path(__file__).parent.parent
HOST = "127.0.0.1"
START_SECONDS = 300


@dataclass
class Server:
    port: int
    process: subprocess.Popen[bytes]
    headers: dict[str, str] = field(default_factory=dict)

    def url(self, path: str) -> str:
        return f"http://{HOST}:{self.port}{path}"

    def ask(self, path: str, method: str = "GET", body: object = None) -> bytes:
        """Anything but a success stops the run, as an error page would be quick."""
        connection = http.client.HTTPConnection(HOST, self.port, timeout=120)
        headers = self.headers | {"Content-Type": "application/json"}
        try:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        if response.status != 200:
            sys.exit(f"{method} {path} answered {response.status}: {content[:300]!r}")
        return content

    def seconds(self, path: str, method: str = "GET", body: object = None) -> float:
        start = time.perf_counter()
        self.ask(path, method, body)
        return time.perf_counter() - start

    def wait(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.ask("/healthz")
            except OSError:
                time.sleep(0.2)
            else:
                return
        sys.exit("The server did not start.")


@dataclass(frozen=True)
class Site:
    folder: Path
    database_url: str = ""

    def run(self, *arguments: str | Path) -> str:
        return self._output([COMMAND, *arguments])

    @contextmanager
    def serve(self, *, cache: bool, workers: int = 2) -> Iterator[Server]:
        with socket.create_server((HOST, 0)) as probe:
            port = probe.getsockname()[1]
        process = subprocess.Popen(
            [COMMAND, "serve", f"--bind={HOST}:{port}", f"--workers={workers}"],
            env=self._environment() | ({} if cache else {"READPATHS_PAGE_CACHE": "off"}),
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
        )
        try:
            server = Server(port, process)
            server.wait()
            yield server
        finally:
            process.terminate()
            process.wait()

    def _output(self, command: list[str | Path]) -> str:
        self.folder.mkdir(parents=True, exist_ok=True)
        # In its own folder, where no .env file can change the settings.
        done = subprocess.run(
            command, env=self._environment(), cwd=self.folder, stdout=subprocess.PIPE, text=True
        )
        if done.returncode:
            sys.exit(done.returncode)
        return done.stdout.strip()

    def _environment(self) -> dict[str, str]:
        ours = ("READPATHS_", "DATABASE_URL")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        own = {"READPATHS_DATA_DIR": str(self.folder), "DATABASE_URL": self.database_url}
        return kept | own | {"PYTHONPATH": str(ROOT)}

    @classmethod
    def generated(cls, home: Path, articles: int, paths: int, postgresql: str = "") -> "Site":
        """Made on the first call, and found again by its size. `postgresql` is a server's URL."""
        folder = home.resolve() / f"{articles}-{paths}{'-postgresql' if postgresql else ''}"
        name = f"readpaths_bench_{articles}_{paths}"
        url = urlsplit(postgresql)._replace(path=f"/{name}").geturl() if postgresql else ""
        if not folder.exists():
            print(f"Generating {articles:,} articles and {paths:,} paths.", file=sys.stderr)
            _execute(postgresql, f"DROP DATABASE IF EXISTS {name}", f"CREATE DATABASE {name}")
            # Generating is one transaction, so an interrupted run leaves this site empty.
            unfinished = cls(folder.with_suffix(".unfinished"), url)
            unfinished._output([sys.executable, "-m", "bench.generate", str(articles), str(paths)])
            # Autovacuum would do this in the middle of the measurements.
            _execute(url, "VACUUM ANALYZE")
            unfinished.folder.rename(folder)
        return cls(folder, url)


def _execute(database_url: str, *statements: str) -> None:
    if database_url:
        with psycopg.connect(database_url, autocommit=True) as database:
            for statement in statements:
                database.execute(statement)
