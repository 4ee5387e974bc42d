"""Who sent a request, for the rate limit and the lock-out."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest

UNKNOWN = "0.0.0.0"


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy adds one address to X-Forwarded-For. The client wrote any before those."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops = [*forwarded, request.META.get("REMOTE_ADDR", "")][-1 - settings.PROXIES :]
    for hop in hops:
        try:
            return _network(hop.strip())
        except ValueError:
            continue
    return UNKNOWN


def _network(address: str) -> str:
    """An IPv6 client has a whole /64 to pick addresses from, so its first stands for them all."""
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False)[0])
    return str(ip)
