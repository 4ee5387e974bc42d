"""Finds out what has become of the links in paths and articles."""
