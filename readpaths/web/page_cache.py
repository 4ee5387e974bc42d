"""Keeps public answers in each worker's memory, in front of Django.

Every request reads the content version from the database, and gets a kept answer only if that was
made under the same version. So nothing has to be cleared, and no worker can miss being told.
"""

import threading
from collections.abc import Iterable
from contextlib import closing
from functools import lru_cache
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import LRUCache
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http.request import split_domain_port
from django.utils.http import parse_etags

from articles.languages import site_languages
from articles.languages.accept import preferred_language
from articles.publishing.version import content_version
from readpaths.web.caching import MAY_STORE, READ_QUERY, accepts_gzip
from readpaths.web.negotiation import wants_markdown

Headers = list[tuple[str, str]]
Key = tuple[object, ...]

# Nothing under these is ever kept, so they are spared the look-up.
PASSED_ON = ("/admin/", "/api/v1/drafts/", "/preview/", "/static/", "/media/", "/healthz")
# What an entry costs beside its body and its URL: headers, and Python's own bookkeeping.
OVERHEAD_BYTES = 3000
# Longer headers are parsed each time: remembered, they would hold memory that no shelf counts.
REMEMBERED_HEADER_BYTES = 1000
# Of a site that nobody has written to.
NO_VERSION = "none yet"


class Reply(NamedTuple):
    """Whoever sends one with a `stream` closes that."""

    status: str
    headers: Headers
    body: bytes = b""
    stream: Any = None
    is_for_everyone: bool = False

    @property
    def etag(self) -> str:
        return dict(self.headers).get("ETag", "")


class Answer(NamedTuple):
    version: str
    headers: Headers
    body: bytes
    etag: str
    read_query: bool
    size: int


class Shelf:
    """Answers up to a total size. The one that has not been asked for the longest goes first."""

    def __init__(self, size: int) -> None:
        self.answers: LRUCache[Key, Answer] = LRUCache(size, lambda answer: answer.size)
        self.lock = threading.Lock()

    def get(self, key: Key, version: str) -> Answer | None:
        with self.lock:
            answer = self.answers.get(key)
        return answer if answer and answer.version == version else None

    def put(self, key: Key, answer: Answer) -> None:
        # One huge book must not push out everything else.
        if answer.size <= self.answers.maxsize / 4:
            with self.lock:
                self.answers[key] = answer


class PageCache:
    def __init__(self, application: WSGIApplication, size: int) -> None:
        self.application = application
        # Anyone can invent queries, so those get a shelf of their own and never push out a page.
        self.pages, self.queries = Shelf(size * 7 // 8), Shelf(size // 8)
        # With a rate limit, every request to the API has to be counted.
        self.passed_on = (*PASSED_ON, "/api/") if settings.PUBLIC_RATE_LIMIT else PASSED_ON
        self.plain_queries = {"", *(f"lang={code}" for code in site_languages())}

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        # The version comes first: a page made during a write is then kept under the old one.
        if not self.applies_to(environ) or not (version := current_version()):
            return self.application(environ, start)
        known_etags = environ.pop("HTTP_IF_NONE_MATCH", "")
        kept = self.find(key_of(environ), environ.get("QUERY_STRING", ""), version)
        reply = unless_known(kept or self.make(environ, version), known_etags)
        start(reply.status, reply.headers)
        return [reply.body] if reply.stream is None else reply.stream

    def applies_to(self, environ: WSGIEnvironment) -> bool:
        is_read = environ["REQUEST_METHOD"] in ("GET", "HEAD") and "HTTP_IF_MATCH" not in environ
        return is_read and not environ["PATH_INFO"].startswith(self.passed_on)

    def find(self, page: Key, query: str, version: str) -> Reply | None:
        answer = self._shelf(query).get((page, query), version)
        if answer is None:
            # Most pages are the same whatever a link adds to them, such as "?utm_source=…".
            answer = self.pages.get((page, ""), version)
            if answer is None or answer.read_query:
                return None
        return Reply("200 OK", answer.headers, answer.body)

    def make(self, environ: WSGIEnvironment, version: str) -> Reply:
        """Asks Django, and keeps the answer if it may. One that streams is never kept."""
        page, query = key_of(environ), environ.get("QUERY_STRING", "")
        reply = ask(self.application, environ)
        if not (environ.get(MAY_STORE) and reply.status.startswith("200") and reply.stream is None):
            return reply
        size = len(reply.body) + len(environ["PATH_INFO"]) + len(query) + OVERHEAD_BYTES
        read_query = environ.get(READ_QUERY, True)
        answer = Answer(version, reply.headers, reply.body, reply.etag, read_query, size)
        query = query if read_query else ""
        self._shelf(query).put((page, query), answer)
        return reply._replace(is_for_everyone=True)

    def _shelf(self, query: str) -> Shelf:
        return self.pages if query in self.plain_queries else self.queries


def ask(application: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    started: list[tuple[str, Headers]] = []
    response: Any = application(environ, lambda *head: started.append(head))  # type: ignore[arg-type]
    # A server that has a `wsgi.file_wrapper` gets that, in place of Django's response.
    if getattr(response, "streaming", True):
        return Reply(*started[0], stream=response)
    with closing(response):
        return Reply(*started[0], b"".join(response))


def current_version() -> str | None:
    """None if the database does not answer. Django then reconnects, or reports the fault."""
    try:
        return content_version() or NO_VERSION
    except DatabaseError:
        connection.close()
        return None


def key_of(environ: WSGIEnvironment) -> Key:
    path = environ["PATH_INFO"]
    is_api = path.startswith("/api/")
    host, encodings = environ.get("HTTP_HOST", ""), environ.get("HTTP_ACCEPT_ENCODING", "")
    accept = environ.get("HTTP_ACCEPT_LANGUAGE" if is_api else "HTTP_ACCEPT", "")
    is_short = len(host) + len(accept) + len(encodings) <= REMEMBERED_HEADER_BYTES
    variant = _remembered_variant if is_short else _variant
    return path, _is_secure(environ), variant(is_api, host, accept, encodings)


def _is_secure(environ: WSGIEnvironment) -> bool:
    """As Django will decide it."""
    forwarded = environ.get("HTTP_X_FORWARDED_PROTO") if settings.PROXIES else None
    scheme: str = environ["wsgi.url_scheme"] if forwarded is None else forwarded
    return scheme.partition(",")[0].strip() == "https"


def _variant(is_api: bool, host: str, accept: str, encodings: str) -> Key:
    """What the headers come down to: their countless spellings must not each take an entry."""
    choice = preferred_language(accept) if is_api else wants_markdown(accept)
    return split_domain_port(host)[0], choice, accepts_gzip(encodings)


_remembered_variant = lru_cache(maxsize=256)(_variant)


def unless_known(reply: Reply, known_etags: str) -> Reply:
    if not (known_etags and reply.status.startswith("20") and _is_among(reply.etag, known_etags)):
        return reply
    if reply.stream is not None:
        reply.stream.close()
    # The policy can change while a page does not, and a browser would keep the old one.
    policy = "Content-Security-Policy"
    kept = [h for h in reply.headers if h[0] == policy or not h[0].startswith("Content-")]
    return Reply("304 Not Modified", kept)


def _is_among(etag: str, known_etags: str) -> bool:
    known = {each.removeprefix("W/") for each in parse_etags(known_etags)}
    return "*" in known or etag.removeprefix("W/") in known
