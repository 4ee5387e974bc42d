"""The memory of one worker that has served a whole site, with the cache on. It needs Linux."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

from bench.report import Row
from bench.sites import Server, Site

LIMIT_MB = 250
CRAWLERS = 4
UNLISTED = ["/llms.txt", "/en/feed.xml", "/openapi.json", "/api/v1/articles/", "/admin/login/"]


def after_a_crawl(site: Site) -> Iterator[Row]:
    with site.serve(cache=True, workers=1) as server, ThreadPoolExecutor(CRAWLERS) as crawlers:
        paths = [*UNLISTED, *_listed_in(server, "/sitemap.xml")]
        count = len(list(crawlers.map(server.seconds, paths)))
        # Of the server's processes, the one that serves the pages is the largest.
        peak = max(map(_peak_mb, _family(server.process.pid)))
    figures = f"{peak:.0f} MB at its peak, over {count:,} pages"
    yield Row("A worker's memory", figures, "", f"under {LIMIT_MB} MB", peak < LIMIT_MB)


def _listed_in(server: Server, sitemap: str) -> Iterator[str]:
    for url in re.findall(r"<loc>(.*?)</loc>", server.ask(sitemap).decode()):
        path = urlsplit(url).path
        yield from _listed_in(server, path) if path.endswith(".xml") else [path]


def _family(pid: int) -> Iterator[int]:
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from _family(int(child))


def _peak_mb(pid: int) -> float:
    status = dict(
        line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines()
    )
    return int(status["VmHWM"].split()[0]) * 1024 / 1e6
