"""The editing API: drafts in all languages at once, for those who hold a token."""
