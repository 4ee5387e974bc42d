"""The settings that mypy's Django plugin loads."""

import os

os.environ["READPATHS_DATA_DIR"] = ".mypy_cache/data"

from config.settings import *  # noqa: F403

# modeltranslation swaps managers for classes made at run time, which mypy cannot follow.
MODELTRANSLATION_ENABLE_REGISTRATIONS = False
