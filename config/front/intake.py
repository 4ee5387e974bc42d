"""Takes in a body on the event loop, within bounds of time, memory and disk."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from tempfile import SpooledTemporaryFile
from wsgiref.types import WSGIEnvironment

from config.bodies import CUT_SHORT, IS_WHOLE, REFUSAL, Refusal, largest_body
from config.content_type import CheckedRequest
from config.front.gateway import Receive
from readpaths.clients import client_address

# A body may fall this many seconds behind the slowest pace, in bytes a second.
_SECONDS, _SLOWEST = 30.0, 1024
# A body that fits in memory takes no room on disk, so signing in works while that is all taken.
_IN_MEMORY = 64 * 1024
# For all bodies in a worker. Nobody has signed in yet, so one address gets only half of it.
_ON_DISK = 512 * 2**20

_STALLED = Refusal(408, "The body came too slowly, so nothing was changed.\n")
_NO_ROOM = Refusal(503, "Too many uploads are under way, so nothing was changed. Try again.\n")

_held: Counter[str] = Counter()


@asynccontextmanager
async def whole_body(environ: WSGIEnvironment, receive: Receive) -> AsyncIterator[None]:
    """Puts the body in `environ`, or else the reason why `config.bodies` is to refuse it."""
    body = _Body(environ)
    try:
        if refusal := await body.fill(receive):
            environ[REFUSAL] = refusal
        environ[IS_WHOLE] = True
        yield
    finally:
        body.discard()


class _Body:
    def __init__(self, environ: WSGIEnvironment) -> None:
        self.environ, self.size, self.held = environ, 0, 0
        self.file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115

    @cached_property
    def client(self) -> str:
        """Only for a body on disk: finding it costs more than all the rest of a small one."""
        # A copy, because a request decodes the path in place, and Django is yet to make its own.
        return client_address(CheckedRequest(self.environ.copy()))

    async def fill(self, receive: Receive) -> Refusal | OSError | None:
        environ = self.environ
        largest = largest_body(environ["PATH_INFO"])
        if (declared := int(environ.get("CONTENT_LENGTH", -1))) > largest:
            return None
        now = asyncio.get_running_loop().time
        deadline, refusal, more = now() + _SECONDS, None, True
        # The end of a body is a message of its own, and waiting for it wakes the loop once more.
        while more and self.size != declared and self.size <= largest:
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                return _STALLED
            if message["type"] == "http.disconnect":
                return Refusal(400, CUT_SHORT)
            piece, more = message.get("body", b""), message.get("more_body", False)
            deadline = min(now() + _SECONDS, deadline + len(piece) / _SLOWEST)
            self.size += len(piece)
            # The rest of a refused body is still read: most clients would not hear why otherwise.
            if not refusal and (refusal := self._keep(piece)):
                self.discard()
        # A chunked body has a length now. One that is too large is refused by it.
        environ["CONTENT_LENGTH"] = str(self.size)
        if not refusal:
            self.file.seek(0)
            environ["wsgi.input"] = self.file
        return refusal

    def discard(self) -> None:
        if self.held:
            _held[self.client] -= self.held
            self.held = 0
            if not _held[self.client]:
                del _held[self.client]
        # On a full disk, it tries once more to write what it could not.
        with suppress(OSError):
            self.file.close()

    def _keep(self, piece: bytes) -> Refusal | OSError | None:
        if self.size > _IN_MEMORY:
            _held[self.client] += self.size - self.held
            self.held = self.size
            if _held[self.client] > _ON_DISK / 2 or _held.total() > _ON_DISK:
                return _NO_ROOM
        try:
            self.file.write(piece)
            self.file.flush()
        except OSError as error:
            return error
        return None
