import socket

import pytest

from readpaths.linkcheck import hosts


@pytest.fixture(autouse=True)
def names(db, monkeypatch):
    """No name is ever looked up: each is not found, or has the error that a test puts here."""
    errors, real = {}, socket.getaddrinfo

    def look_up(host, *args, **kwargs):
        if host == "127.0.0.1":
            return real(host, *args, **kwargs)
        raise socket.gaierror(errors.get(host, socket.EAI_NONAME), "Not found")

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(hosts, "PAUSE_SECONDS", 0)
    return errors
