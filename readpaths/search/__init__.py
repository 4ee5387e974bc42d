"""The search indexes: `live.search` reads that of what is live, and `library` that of drafts."""
