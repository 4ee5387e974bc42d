"""The search index. `readpaths.live.search` reads it."""
