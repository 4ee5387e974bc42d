"""Imports a site's folder into an empty site, and counts the pages that came through whole.

python -m bench.moving FOLDER [--languages en,ja] [--pages]
"""

import argparse
import os
import tempfile
from pathlib import Path

import django


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.moving", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--languages", default="en", help="those of the site to import into")
    parser.add_argument("--pages", action="store_true", help="list the faults of each page")
    parser.add_argument("--keep", type=Path, metavar="DATA", help="keep the site in this folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            DATABASE_URL="",
            READPATHS_DATA_DIR=str(options.keep or scratch),
            READPATHS_LANGUAGES=options.languages,
        )
        django.setup()
        # Here, because they need the models, which the line above has loaded.
        from bench.moved import move, report
        from readpaths.management.database import prepare_database

        prepare_database()
        report(move(options.folder.resolve()), by_page=options.pages)


if __name__ == "__main__":
    main()
