"""Revisions, the live pointer, former slugs and the content version, for any kind of item."""
