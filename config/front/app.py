"""Decides who answers: the cache on the event loop, or Django in one of two pools of threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.db import OperationalError

from config.bodies import REFUSAL, Refusal
from config.front.gateway import Message, Receive, Send, environ_of, head_of, stream
from config.front.intake import whole_body
from config.front.versions import Versions
from config.storage import static_addresses
from readpaths.api.drafts.base import READING
from readpaths.management.commands.serve import THREADS_PER_WORKER
from readpaths.web.counting import is_report, take_report
from readpaths.web.page_cache import Key, PageCache, Reply, ask, key_of, unless_known

# A request stays in the queue even if its client has gone, so connections do not bound it.
_LONGEST_QUEUE = 1000
_OVERLOADED = Refusal(503, "The site has too many requests in hand. Try again shortly.\n")
# `serve` begins each request in Granian's own thread, and its first pause takes it to the loop.
_move_to_loop = partial(asyncio.sleep, 0)


class Front:
    def __init__(self, application: WSGIApplication) -> None:
        self.cache = application if isinstance(application, PageCache) else None
        self.ask_django = partial(ask, self.cache.application if self.cache else application)
        self.versions = Versions()
        self.threads = ThreadPoolExecutor(THREADS_PER_WORKER, "django")
        # For what needs no database: static files, refusals and the pieces of a download.
        self.errands = ThreadPoolExecutor(THREADS_PER_WORKER, "errand")
        self.queued = 0
        self.under_way: dict[Key, asyncio.Future[Reply]] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        environ = environ_of(scope)
        if not (self.cache and self.cache.applies_to(environ)):
            reply = await self._uncached(environ, receive)
        else:
            known_etags = environ.pop("HTTP_IF_NONE_MATCH", "")
            reply = unless_known(await self._cached(self.cache, environ), known_etags)
        try:
            await send(head_of(reply))
            if reply.stream is None or scope["method"] == "HEAD":
                await send({"type": "http.response.body", "body": reply.body})
            else:
                await stream(iter(reply.stream), receive, send, self.errands)
        finally:
            if reply.stream is not None:
                self.errands.submit(reply.stream.close)

    async def _uncached(self, environ: WSGIEnvironment, receive: Receive) -> Reply:
        await _move_to_loop()
        if environ["REQUEST_METHOD"] in READING:
            return await self._in_thread(self.ask_django, environ)
        async with whole_body(environ, receive):
            if is_report(environ):
                return Reply(str(take_report(environ).value), [])
            return await self._in_thread(self.ask_django, environ)

    async def _cached(self, cache: PageCache, environ: WSGIEnvironment) -> Reply:
        page, query = key_of(environ), environ["QUERY_STRING"]
        if (version := self.versions.at_once()) and (reply := cache.find(page, query, version)):
            return reply
        await _move_to_loop()
        if not (version := version or await self.versions.current()):
            environ[REFUSAL] = OperationalError("The content version could not be read.")
            return await self._in_thread(self.ask_django, environ)
        if reply := cache.find(page, query, version):
            return reply
        # A crowd waits for the first of them. Most pages are the same whatever their query.
        any_query, this_query = (page, version), (page, version, query)
        if this_query not in self.under_way and any_query in self.under_way:
            await asyncio.wait([self.under_way[any_query]])
            if reply := cache.find(page, query, version):
                return reply
        if making := self.under_way.get(this_query):
            reply = await asyncio.shield(making)
            if reply.is_for_everyone:
                return reply
        making = self._in_thread(partial(cache.make, version=version), environ)
        for key in (any_query, this_query):
            if self.under_way.setdefault(key, making) is making:
                making.add_done_callback(partial(self.under_way.pop, key))
        return await asyncio.shield(making)

    def _in_thread(
        self, work: Callable[[WSGIEnvironment], Reply], environ: WSGIEnvironment
    ) -> asyncio.Future[Reply]:
        run = asyncio.get_running_loop().run_in_executor
        is_static = environ["PATH_INFO"] in static_addresses
        if self.queued >= _LONGEST_QUEUE and not is_static:
            environ[REFUSAL] = _OVERLOADED
        if is_static or REFUSAL in environ:
            return run(self.errands, work, environ)
        self.queued += 1
        reply = run(self.threads, work, environ)
        reply.add_done_callback(self._leave_queue)
        return reply

    def _leave_queue(self, _reply: object) -> None:
        self.queued -= 1
