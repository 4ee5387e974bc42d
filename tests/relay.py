"""A loopback relay to the tests' PostgreSQL, which can act as if that restarted or froze."""

import contextlib
import socket
import threading
from urllib.parse import urlsplit


class Relay:
    def __init__(self, database_url):
        self.target = urlsplit(database_url)
        self.listener = socket.create_server(("127.0.0.1", 0))
        credentials, at, _host = self.target.netloc.rpartition("@")
        netloc = f"{credentials}{at}127.0.0.1:{self.listener.getsockname()[1]}"
        self.url = self.target._replace(netloc=netloc).geturl()
        self.sockets, self.lost, self.is_up = [], set(), True
        self.is_moving = threading.Event()
        self.is_moving.set()
        threading.Thread(target=self._accept, daemon=True).start()

    @contextlib.contextmanager
    def down(self):
        self.is_up = False
        _hang_up(*self.sockets)
        yield
        self.is_up = True

    @contextlib.contextmanager
    def frozen(self):
        """As after SIGSTOP, connections are accepted and stay open, but nothing is answered."""
        self.is_moving.clear()
        try:
            yield
        finally:
            self.is_moving.set()

    def freeze_open_connections(self):
        """For good, as when a proxy has lost them. New ones work."""
        self.lost = set(self.sockets)

    def close(self):
        _hang_up(self.listener, *self.sockets)

    def _accept(self):
        with contextlib.suppress(OSError):
            while client := self.listener.accept()[0]:
                if not self.is_up:
                    _hang_up(client)
                    continue
                server = socket.create_connection((self.target.hostname, self.target.port or 5432))
                self.sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                self.is_moving.wait()
                if source not in self.lost:
                    target.sendall(data)
        _hang_up(source, target)


def _hang_up(*sockets):
    for each in sockets:
        with contextlib.suppress(OSError), each:
            each.shutdown(socket.SHUT_RDWR)
