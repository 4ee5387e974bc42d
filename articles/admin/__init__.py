"""Editors' screens for items of any kind. A project registers the ones that it wants."""
