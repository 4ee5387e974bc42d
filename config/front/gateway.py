"""Turns an ASGI request into a WSGI one, and sends the reply at the pace of its reader."""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from readpaths.web.page_cache import Reply

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_PIECE_BYTES = 128 * 1024
# For a reader to take one piece.
_READER_SECONDS = 120


def environ_of(scope: Message) -> WSGIEnvironment:
    path = scope["raw_path"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": (unquote_to_bytes(path) if b"%" in path else path).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, raw in scope["headers"]:
        # Or a client's X_Forwarded_For would pass for the proxy's X-Forwarded-For.
        if b"_" in name:
            continue
        key, value = name.decode("latin-1").upper().replace("-", "_"), raw.decode("latin-1")
        if key not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            key = f"HTTP_{key}"
        if key in environ and key != "CONTENT_LENGTH":
            value = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + value
        environ[key] = value
    return environ


def head_of(reply: Reply) -> Message:
    headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in reply.headers]
    return {"type": "http.response.start", "status": int(reply.status[:3]), "headers": headers}


async def stream(pieces: Iterator[bytes], receive: Receive, send: Send, threads: Executor) -> None:
    """A thread is taken only to read the next piece, never to wait for the reader."""
    loop = asyncio.get_running_loop()
    gone = asyncio.ensure_future(_disconnection(receive))
    try:
        with suppress(TimeoutError):
            while not gone.done():
                piece = await loop.run_in_executor(threads, _next_piece, pieces)
                more = len(piece) >= _PIECE_BYTES
                message = {"type": "http.response.body", "body": piece, "more_body": more}
                await asyncio.wait_for(send(message), _READER_SECONDS)
                if not more:
                    return
    finally:
        gone.cancel()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _next_piece(pieces: Iterator[bytes]) -> bytes:
    """Short only at the end. Django reads a file 4 KB at a time."""
    gathered, size = [], 0
    for piece in pieces:
        gathered.append(piece)
        if (size := size + len(piece)) >= _PIECE_BYTES:
            break
    return b"".join(gathered)
