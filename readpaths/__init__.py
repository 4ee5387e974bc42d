"""Arranges articles into reading paths, and serves the site."""
