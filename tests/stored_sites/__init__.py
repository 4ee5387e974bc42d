"""A small site as each release stored it. Every later release must open all of them whole.

`scripts/store-site` writes the folder of the current version. A released one never changes.
"""

import hashlib
from pathlib import Path

FOLDER = Path(__file__).parent
ROOT = FOLDER.parent.parent
RELEASES = sorted(file.parent for file in FOLDER.glob("*/backup.zip"))
LANGUAGES = {"READPATHS_LANGUAGES": "en,id", "READPATHS_RETIRED_LANGUAGES": "ja"}


def migration_checksums():
    files = sorted(ROOT.glob("[!.]*/migrations/[0-9]*.py"))
    return {
        file.relative_to(ROOT).as_posix(): hashlib.sha256(file.read_text().encode()).hexdigest()
        for file in files
    }
