"""The HTTP API. What every route shares is here; `public` reads live content."""
