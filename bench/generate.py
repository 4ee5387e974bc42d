"""Fills the empty site that READPATHS_DATA_DIR, or DATABASE_URL, names with made-up content."""

import argparse
import os
import sys

import django


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.generate", description=__doc__)
    parser.add_argument("articles", type=int, help="how many articles")
    parser.add_argument("paths", type=int, help="how many paths, of 25 steps each")
    wanted = parser.parse_args()
    if wanted.articles < 1 or wanted.paths < 0:
        parser.error("a site needs at least one article, and cannot have fewer than no paths")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    # Here, because they need the models, which the line above has loaded.
    from articles.models import Revision
    from bench.content import fill
    from readpaths.management.database import prepare_database

    prepare_database()
    if Revision.objects.exists():
        sys.exit("This site has content already. Give an empty one.")
    fill(wanted.articles, wanted.paths, show_progress)
    show_progress("")


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)


if __name__ == "__main__":
    main()
