"""A path's draft: as one document, and one stage or step at a time."""
