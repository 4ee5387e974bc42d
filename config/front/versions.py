"""Reads the content version for the event loop, which must never wait for the database."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.db import connection

from articles.publishing.version import read_version
from readpaths.web.page_cache import NO_VERSION, current_version

_SECONDS = 8.0


class Versions:
    """Requests share a read only if it begins after they have arrived, so none is stale."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "version")
        self.waiting: list[asyncio.Future[str | None]] = []
        self.reading: asyncio.Task[None] | None = None
        self.sqlite = None
        if connection.vendor == "sqlite":
            file = Path(connection.settings_dict["NAME"])
            address = f"{file.as_uri()}?mode=rw"
            self.sqlite = sqlite3.connect(address, timeout=0, uri=True, check_same_thread=False)

    def at_once(self) -> str | None:
        """On SQLite no writer blocks this read, and it is quicker than handing it to a thread.

        For one thread only: two reads that overlapped would both see what the first saw.
        """
        try:
            return (read_version(self.sqlite) or NO_VERSION) if self.sqlite else None
        except sqlite3.Error:
            return None

    async def current(self) -> str | None:
        """None if the database does not answer in time."""
        loop = asyncio.get_running_loop()
        version: asyncio.Future[str | None] = loop.create_future()
        self.waiting.append(version)
        self.reading = self.reading or loop.create_task(self._read_for_all())
        return await version

    async def _read_for_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self.waiting:
            sharing, self.waiting = self.waiting, []
            try:
                async with asyncio.timeout(_SECONDS):
                    version = await loop.run_in_executor(self.thread, _read)
            except Exception:
                version = None
            if version is None:
                # Those who came meanwhile would otherwise wait as long again.
                sharing, self.waiting = sharing + self.waiting, []
            for each in sharing:
                if not each.done():
                    each.set_result(version)
        self.reading = None


def _read() -> str | None:
    """Twice, as the first may only find that the database has restarted since the last."""
    return current_version() or current_version()
