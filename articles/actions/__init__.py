"""Every write: one function that checks permission, locks, validates, writes and records.

An action re-reads the item that it is given under a lock, so callers may pass a stale one, and
should use the one that comes back.
"""
