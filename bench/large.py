"""What large things cost: books, sitemaps, search hits, images and tables. It needs Linux."""

import http.client
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PIL import Image

from bench.memory import _family
from bench.report import Row, medians
from bench.sites import HOST, Server, Site

BOOK, SITEMAP = "/en/guide-0/path-0/book.epub", "/sitemap.xml"
CROWD, ROUNDS = 16, 7
# Prints the peak memory of a process that has done this, and why it was refused.
PEAK = """
from pathlib import Path
from django.core.management import call_command
from articles.actions.images import add_image
from articles.actors import SYSTEM
try:
    {}
    outcome = "taken"
except Exception as error:
    assert "can be at most" in str(error) or "can have at most" in str(error), error
    outcome = "refused"
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0], outcome)
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.run("migrate")
        site.run("shell", "-c", "from bench.large_content import fill; fill()")
        with site.serve(cache=True, workers=1) as server:
            yield from _outputs(site, server)
        with site.serve(cache=False, workers=1) as server:
            yield _search(server)
        yield from _memory(site)


def _outputs(site: Site, server: Server) -> Iterator[Row]:
    def uncached(path: str, readers: int) -> float:
        for file in site.folder.glob("outputs/*-*"):
            file.unlink()
        start = time.perf_counter()
        with ThreadPoolExecutor(readers) as crowd:
            list(crowd.map(partial(_seconds, server), [path] * readers))
        return time.perf_counter() - start

    for name, path in (("book", BOOK), ("sitemap", SITEMAP)):
        size = len(server.ask(path)) / 1e6
        crowd, one = medians([partial(uncached, path, n) for n in (CROWD, 1)], ROUNDS)
        yield _ratio(
            f"{CROWD} readers of an uncached {name} of {size:.1f} MB, and one", crowd, one, 1.5
        )
    again = {
        "A repeat": partial(_seconds, server, BOOK),
        "HEAD": partial(_seconds, server, BOOK, "HEAD"),
        "304": partial(_seconds, server, BOOK, known="*"),
    }
    trials = [partial(uncached, BOOK, 1), *again.values()]
    first, *later = medians([partial(_cpu_seconds, server, each) for each in trials], ROUNDS)
    for name, seconds in zip(again, later, strict=True):
        yield _ratio(f"{name} of the book, and the first, in CPU", seconds, first, 0.05)


def _cpu_seconds(server: Server, trial: Callable[[], float]) -> float:
    """The server's. On a busy machine, a short transfer's time is mostly waiting for a core."""

    def used() -> int:
        tasks = (Path(f"/proc/{pid}/task") for pid in _family(server.process.pid))
        files = (file for each in tasks for file in each.glob("*/schedstat"))
        return sum(int(file.read_text().split()[0]) for file in files)

    before = used()
    trial()
    return (used() - before) / 1e9


def _seconds(server: Server, path: str, method: str = "GET", known: str = "") -> float:
    """Drops the body as it comes, or the client's own memory would be most of the time."""
    start, buffer = time.perf_counter(), bytearray(1024 * 1024)
    connection = http.client.HTTPConnection(HOST, server.port, timeout=120)
    connection.request(method, path, headers={"If-None-Match": known} if known else {})
    response = connection.getresponse()
    assert response.status == (304 if known else 200), response.status
    while response.readinto(buffer):
        pass
    connection.close()
    return time.perf_counter() - start


def _search(server: Server) -> Row:
    paths = [f"/en/search/?q={word}" for word in ("lengthy", "shorter")]
    assert all(server.ask(path).count(b"<mark>") >= 10 for path in paths)
    long, short = medians([partial(server.seconds, path) for path in paths], 21)
    return _ratio("A search whose hits are 30 KB, and 3 KB", long, short, 2)


def _memory(site: Site) -> Iterator[Row]:
    for megapixels in (50, 25):
        file = site.folder / "large.webp"
        Image.new("RGB", (megapixels * 200, 5000), "teal").save(file, method=0)
        code = f"add_image(SYSTEM, open({str(file)!r}, 'rb'))"
        yield _peak(site, f"A WebP of {megapixels} megapixels", code, 536)
    file = site.folder / "large.csv"
    file.write_bytes(
        b"title,url\r\n" + "Crème — brûlée,https://example.org/a/\r\n".encode() * 2_200_000
    )
    yield _peak(site, "A CSV of 97 MB", f"call_command('import_path', {str(file)!r})", 397)


def _peak(site: Site, name: str, code: str, most: int) -> Row:
    kilobytes, outcome = site.run("shell", "-v0", "-c", PEAK.format(code)).split()
    peak = int(kilobytes) * 1024 / 1e6
    return Row(name, f"{outcome}, {peak:.0f} MB at the peak", "", f"under {most} MB", peak < most)


def _ratio(name: str, seconds: float, base: float, most: float) -> Row:
    figures, ratio = f"{seconds * 1000:.0f} and {base * 1000:.0f} ms", seconds / base
    return Row(name, figures, f"{ratio:.3g}×", f"{most}× at most", ratio <= most)
