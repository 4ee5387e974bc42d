"""Parsers and writers of files. Plain Python: no database and no Django."""
