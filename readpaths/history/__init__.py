"""Reads an item's past, and says in words how two of its snapshots differ. It writes nothing."""

from readpaths.history.compare import changes, unpublished_changes
from readpaths.history.phrases import Change
