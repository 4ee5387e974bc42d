"""Applies a path document to the draft. Imports and the editing API both come through here."""
