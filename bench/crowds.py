"""How long a reader waits for a cached page beside clients that are slow, idle or costly."""

import resource
import socket
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

from bench.peer import Document, made_up, publish
from bench.prose import Writer
from bench.report import Row
from bench.sites import HOST, Server, Site

PAGE, BOOK = "/en/guide/reference/", "/en/guide/long/book.epub"
READERS, TARGET = 41, 10
POST = "POST {} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n"
FORM = POST.format("/admin/login/", 200).encode() + b"username=a"
UPLOAD = POST.format("/api/v1/drafts/images/", 20_000_000).encode() + bytes(500_000)
# How many connect, what each sends at once, and what before every reader.
CLIENTS = {
    "32 half-sent forms": (32, FORM, b""),
    "12 slow uploads": (12, UPLOAD, bytes(4096)),
    "1,100 idle connections": (1100, b"", b""),
}


def beside_others() -> Iterator[Row]:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        publish(site, made_up())
        publish(site, _long_path())
        with site.serve(cache=False) as uncached, site.serve(cache=True) as server:
            for _ in range(READERS):
                uncached.ask(PAGE)
                server.ask(PAGE)

            def row(name: str, waits: list[float]) -> Row:
                return _row(name, waits, median(uncached.seconds(PAGE) for _ in range(READERS)))

            for name, clients in CLIENTS.items():
                yield row(name, _beside_slow_clients(server, *clients))
            yield row("16 readers of an uncached book", _beside_a_book(server))


def _long_path() -> Document:
    document, writer = made_up("long", stages=10), Writer("en", seed="book")
    for stage in document["stages"]:
        for step in stage["steps"]:
            del step["article"]["url"]
            step["article"]["body"] = {"en": "\n\n".join(writer.paragraph() for _ in range(100))}
    return document


def _beside_slow_clients(server: Server, count: int, start: bytes, more: bytes) -> list[float]:
    with ExitStack() as stack:
        address = (HOST, server.port)
        clients = [stack.enter_context(socket.create_connection(address)) for _ in range(count)]
        for client in clients:
            client.sendall(start)
        waits = []
        for _ in range(READERS):
            for client in clients if more else []:
                client.sendall(more)
            waits.append(_wait(server))
        return waits


def _beside_a_book(server: Server) -> list[float]:
    """Only while it is being made."""
    with ThreadPoolExecutor(16) as pool:
        books = [pool.submit(server.ask, BOOK) for _ in range(16)]
        waits = [_wait(server)]
        while not any(book.done() for book in books):
            waits.append(_wait(server))
        for book in books:
            book.result()
    return waits


def _wait(server: Server) -> float:
    time.sleep(0.005)
    with suppress(OSError):
        return server.seconds(PAGE)
    return float("inf")


def _row(name: str, waits: list[float], uncached: float) -> Row:
    answered, ratio = sum(wait < float("inf") for wait in waits), median(waits) / uncached
    times = f"{median(waits) * 1000:.1f} against {uncached * 1000:.1f} ms"
    return Row(
        f"A cached page beside {name}, against an uncached one",
        f"{answered} of {len(waits)} answered, {times}",
        f"{ratio:.1f}×",
        f"all, within {TARGET}×",
        answered == len(waits) and ratio <= TARGET,
    )
