"""A large site against a tenth of it, and its search: cache off, one request at a time."""

import itertools
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

from bench.prose import vocabulary
from bench.report import Row, medians
from bench.sites import Server, Site

PATH_PAGE = "/en/guide-0/path-0/"
PAGES = {
    "Path page": PATH_PAGE,
    "Guide page": "/en/guide-0/",
    "Home page": "/en/",
    "Articles": "/en/blog/",
    "Articles of a category": "/en/blog/category/category-0/",
    "Articles, API": "/api/v1/articles/?lang=en",
    "Articles of a category, API": "/api/v1/articles/?lang=en&category=category-0",
    "Paths, API": "/api/v1/paths/?lang=en",
    "Admin: articles": "/admin/articles/article/",
    "Admin: paths": "/admin/readpaths/path/",
}
DRAFT_PATH = "/api/v1/drafts/paths/path-0/"
DRAFT_ARTICLE = "/api/v1/drafts/articles/article-0/"
SIGN_IN = """
from django.test import Client
client = Client()
client.force_login(User.objects.get(username="admin"))
print(client.cookies.output(attrs=[], header="", sep=";"))
"""
WARM_UP, ROUNDS = 5, 41
SLOWDOWN, SEARCH_SLOWDOWN = 2, 10
# By how common they are: from a word that nearly every text has to one that a few have.
RANKS = (1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000)

Trial = Callable[[Server], float]


def compare(large: Site, small: Site) -> Iterator[Row]:
    trials: dict[str, Trial] = {name: partial(_get, path) for name, path in PAGES.items()}
    trials |= {
        "Moving a step": _move,
        "Publishing a path": _publish_path,
        "Publishing an article": _publish_article,
    }
    with _as_admin(large) as first, _as_admin(small) as second:
        for name, trial in trials.items():
            pair = [partial(trial, first), partial(trial, second)]
            medians(pair, WARM_UP)
            slow, quick = medians(pair, ROUNDS)
            yield _row(f"{name}, against a tenth", slow, quick, SLOWDOWN)


def search(site: Site) -> Iterator[Row]:
    words = vocabulary("en")
    singles = [words[rank - 1] for rank in RANKS]
    queries = [*singles, *map("+".join, itertools.pairwise(singles))]
    with site.serve(cache=False, workers=1) as server:
        paths = [PATH_PAGE, *(f"/en/search/?q={query}" for query in queries)]
        page, *searches = medians([partial(server.seconds, path) for path in paths], 7)
    yield _row("Search, against a path page", median(searches), page, SEARCH_SLOWDOWN)
    yield Row("The slowest of those searches", f"{max(searches) * 1000:.1f} ms")


@contextmanager
def _as_admin(site: Site) -> Iterator[Server]:
    with site.serve(cache=False, workers=1) as server:
        token = site.run("create_token", "admin", "--scope", "publish")
        cookies = site.run("shell", "-v0", "-c", SIGN_IN)
        server.headers = {"Authorization": f"Bearer {token}", "Cookie": cookies}
        yield server


def _get(path: str, server: Server) -> float:
    return server.seconds(path)


def _move(server: Server) -> float:
    stage = json.loads(server.ask(DRAFT_PATH))["stages"][0]
    place = {"stage": stage["id"], "position": len(stage["steps"]) - 1}
    return server.seconds(f"{DRAFT_PATH}steps/{stage['steps'][0]['id']}/move/", "POST", place)


def _publish_path(server: Server) -> float:
    return _publish_a_change(server, DRAFT_PATH)


def _publish_article(server: Server) -> float:
    return _publish_a_change(server, DRAFT_ARTICLE)


def _publish_a_change(server: Server, draft: str) -> float:
    server.ask(draft, "PATCH", {"summary": {"en": f"Edited at {time.time()}."}})
    return server.seconds(f"{draft}publish/", "POST", {})


def _row(measure: str, seconds: float, baseline: float, limit: int) -> Row:
    ratio = seconds / baseline
    figures = f"{seconds * 1000:.1f} against {baseline * 1000:.1f} ms"
    return Row(measure, figures, f"{ratio:.1f}×", f"under {limit}×", ratio < limit)
