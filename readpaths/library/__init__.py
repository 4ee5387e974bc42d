"""Helps editors to find articles, drafts included: by search, and by what a path has already."""
