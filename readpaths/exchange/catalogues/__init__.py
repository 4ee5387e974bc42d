"""Translators' files: PO and XLIFF, out and back in."""
