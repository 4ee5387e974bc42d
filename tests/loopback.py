"""Keeps the tests' own process off the network: samples and the demo are full of real URLs."""

import contextlib
import ipaddress
import os
import socket
from unittest import mock
from urllib.parse import urlsplit

OWN_HOSTS = {None, "localhost", urlsplit(os.environ.get("TEST_DATABASE_URL", "")).hostname}


def is_own(host):
    if host in OWN_HOSTS:
        return True
    with contextlib.suppress(OSError):
        # Also reads spellings such as 127.1.
        host = socket.inet_ntoa(socket.inet_aton(host))
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return False


@contextlib.contextmanager
def loopback_only():
    """No other host is found. Gives those asked for, since the caller may swallow the error."""
    refused, real = [], socket.getaddrinfo

    def look_up(host, *args, **kwargs):
        if not is_own(host):
            refused.append(host)
            raise socket.gaierror(socket.EAI_NONAME, "Tests stay on loopback")
        return real(host, *args, **kwargs)

    with mock.patch("socket.getaddrinfo", look_up):
        yield refused
