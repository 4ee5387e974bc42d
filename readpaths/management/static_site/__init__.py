"""The live site as files: `crawl` renders them, and `folder` puts them in place."""
