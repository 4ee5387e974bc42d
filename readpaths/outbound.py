"""The one HTTP client. Editors choose the URLs, so it must not lead into the private network."""

import datetime
import ipaddress
import re
import socket
import ssl
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpcore
import httpx
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

SECONDS = 10.0
MAX_BYTES = 2 * 1024 * 1024
MAX_REDIRECTS = 5
PERMANENT = {301, 308}
REDIRECTS = {*PERMANENT, 302, 303, 307}
NO_SUCH_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}
# No compression: a small compressed body could unpack to any size.
HEADERS = {"User-Agent": "Readpaths", "Accept": "*/*", "Accept-Encoding": "identity"}
NAT64 = ipaddress.ip_network("64:ff9b::/96")


class Unreachable(Exception):
    """No answer came; `str(error)` tells an editor why."""


class UnknownHost(Unreachable):
    pass


class ResolverFault(Unreachable):
    """Which says nothing of whether the host exists."""


class PrivateAddress(Unreachable):
    pass


class InvalidAddress(Unreachable):
    pass


class TimedOut(Unreachable):
    pass


class TooManyRedirects(Unreachable):
    pass


class TlsFault(Unreachable):
    pass


@dataclass(frozen=True)
class Reply:
    status: int
    headers: httpx.Headers
    # Cut off at the size limit.
    body: bytes
    url: str
    # The status of each redirect that led here.
    redirects: tuple[int, ...]
    # Where permanent redirects led before any temporary one, or "".
    moved_to: str

    def retry_at(self, longest_seconds: int) -> datetime.datetime | None:
        """What Retry-After asks for, which is a number of seconds or a date."""
        value, now = self.headers.get("Retry-After", "").strip(), timezone.now()
        try:
            seconds = int(value) if value.isdigit() else (_date_in(value) - now).total_seconds()
        except (ValueError, OverflowError):
            return None
        return now + datetime.timedelta(seconds=max(0, min(seconds, longest_seconds)))


def _date_in(text: str) -> datetime.datetime:
    date = parsedate_to_datetime(text)
    return date if date.tzinfo else date.replace(tzinfo=datetime.UTC)


def request(
    method: str,
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    seconds: float = SECONDS,
    max_bytes: int = MAX_BYTES,
    may_be_private: bool = False,
) -> Reply:
    """`seconds` bounds it all, redirects included. Only GET and HEAD follow redirects.

    `may_be_private` is for a `url` that the operator set. It covers that host and port alone.
    """
    network = GuardedNetwork(deadline=time.monotonic() + seconds)
    sent, redirects, moved_to = {**HEADERS, **(headers or {})}, list[int](), ""
    try:
        with httpcore.ConnectionPool(_tls(), network_backend=network) as pool:
            target = httpx.URL(url)
            if may_be_private:
                origin = _plain(target).origin
                network.trusted = origin.host.decode(), origin.port
            while len(redirects) <= MAX_REDIRECTS:
                with pool.stream(method, _plain(target), **_message(target, sent, body)) as reply:
                    received = httpx.Headers(reply.headers)
                    moved = reply.status in REDIRECTS and "location" in received
                    if not moved or method not in {"GET", "HEAD"}:
                        content = _read(reply.iter_stream(), max_bytes)
                        way = str(target), tuple(redirects), moved_to
                        return Reply(reply.status, received, content, *way)
                redirects.append(reply.status)
                target = target.join(received["location"])
                moved_to = str(target) if PERMANENT.issuperset(redirects) else moved_to
    except (httpcore.TimeoutException, TimeoutError) as error:
        raise TimedOut(_("The site took too long to answer.")) from error
    except (httpx.InvalidURL, ValueError) as error:
        raise InvalidAddress(_("This is not a valid web address.")) from error
    except (httpcore.NetworkError, httpcore.ProtocolError) as error:
        is_tls = any(isinstance(each, ssl.SSLError) for each in error.args)
        fault = TlsFault if is_tls else Unreachable
        raise fault(_("The connection failed: %(why)s") % {"why": error}) from error
    raise TooManyRedirects(_("The address redirects too many times."))


def is_web_address(url: str) -> bool:
    """Whether `request` can ask it as it is written: a name and password would not be sent."""
    try:
        parsed = httpx.URL(url)
        _plain(parsed)
    except (httpx.InvalidURL, ValueError):
        return False
    return not parsed.userinfo


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        # These carry an IPv4 address, and that is where the packets end up.
        inner = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in NAT64 else None
        if inner := inner or ip.ipv4_mapped or ip.sixtofour:
            return is_public(str(inner))
        if ip.is_site_local or ip.teredo:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


@dataclass
class GuardedNetwork(httpcore.NetworkBackend):
    """Connects to the very address that it checked, so a second look-up cannot swap it."""

    deadline: float
    trusted: tuple[str, int] | None = None

    def connect_tcp(self, host: str, port: int, *args: Any, **kwargs: Any) -> "TimedStream":
        *others, last = self._permitted_addresses(host, port)
        for address in others:
            try:
                # Half the time, so that a dead IPv6 route leaves some for IPv4.
                return self._connect(address, port, self.time_left() / 2)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return self._connect(last, port, self.time_left())

    def time_left(self) -> float:
        if (left := self.deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return left

    def _connect(self, address: str, port: int, seconds: float) -> "TimedStream":
        return TimedStream(httpcore.SyncBackend().connect_tcp(address, port, seconds), self)

    def _permitted_addresses(self, host: str, port: int) -> list[str]:
        allowed = settings.ALLOW_PRIVATE_HOSTS
        named = host.lower() in allowed or f"{host.lower()}:{port}" in allowed
        named = named or (host, port) == self.trusted
        found = _resolve(host, port, self.time_left())
        if permitted := [each for each in found if named or each in allowed or is_public(each)]:
            return permitted
        message = _("%(host)s is a private address, so it was not asked.")
        raise PrivateAddress(message % {"host": host})


@dataclass
class TimedStream(httpcore.NetworkStream):
    """Every wait ends at the deadline: a time-out per read would let a trickle go on forever."""

    stream: httpcore.NetworkStream
    network: GuardedNetwork

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self.stream.read(max_bytes, self.network.time_left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self.stream.write(buffer, self.network.time_left())

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> "TimedStream":
        self.stream = self.stream.start_tls(ssl_context, server_hostname, self.network.time_left())
        return self

    def close(self) -> None:
        self.stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self.stream.get_extra_info(info)


def _resolve(host: str, port: int, seconds: float) -> list[str]:
    # In a thread, because getaddrinfo has no time-out of its own.
    thread = ThreadPoolExecutor(1)
    try:
        found = thread.submit(socket.getaddrinfo, host, port, type=socket.SOCK_STREAM)
        return list(dict.fromkeys(str(entry[4][0]) for entry in found.result(seconds)))
    except socket.gaierror as error:
        if error.errno not in NO_SUCH_NAME:
            message = _("The name %(host)s could not be looked up just now.")
            raise ResolverFault(message % {"host": host}) from error
        raise UnknownHost(_("There is no site called %(host)s.") % {"host": host}) from error
    finally:
        thread.shutdown(wait=False)


def _plain(url: httpx.URL) -> httpcore.URL:
    has_host = re.fullmatch(rb"[\w.:-]+", url.raw_host) and 0 < (url.port or 80) < 65536
    if url.scheme not in {"http", "https"} or not has_host:
        raise ValueError(url)
    return httpcore.URL(scheme=url.scheme, host=url.raw_host, port=url.port, target=url.raw_path)


def _message(url: httpx.URL, headers: dict[str, str], body: bytes | None) -> dict[str, Any]:
    return {"headers": {"Host": url.netloc.decode(), **headers}, "content": body}


def _read(chunks: Iterable[bytes], max_bytes: int) -> bytes:
    body, remaining = bytearray(), iter(chunks)
    while len(body) < max_bytes and (chunk := next(remaining, None)) is not None:
        body += chunk
    return bytes(body[:max_bytes])


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()
