"""Brings content in from files and writes it out again. Formats parse; actions write."""
