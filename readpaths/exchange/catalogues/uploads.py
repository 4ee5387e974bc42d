"""Keeps a translator's file between its preview and its import."""

import hashlib

from articles.actors import Actor
from readpaths.exchange import shelf


def keep(actor: Actor, data: bytes) -> str:
    """Returns the key to fetch it by. Each person has room for one upload."""
    shelf.put(_name(actor), data)
    return _key(data)


def fetch(actor: Actor, key: str) -> bytes:
    data = shelf.get(_name(actor))
    if _key(data) != key:
        raise shelf.Gone
    return data


def discard(actor: Actor) -> None:
    shelf.discard(_name(actor))


def _name(actor: Actor) -> str:
    return f"translations of {actor.user_id}"


def _key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
