"""The editors' search and suggestions on a large library against a tenth of it, in CPU time."""

import argparse
import itertools
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import django
from django.db import connection

from bench.prose import vocabulary
from bench.report import HEAD, Row, medians
from bench.scale import RANKS

SLOWDOWN, ROUNDS, PATHS = 3, 3, 5


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.library", description=__doc__)
    parser.add_argument("--articles", type=int, default=50_000, help="(default: %(default)s)")
    parser.add_argument("--sites", type=Path, metavar="FOLDER", help="keeps the generated drafts")
    options = parser.parse_args()
    if options.articles < 10:
        parser.error("it needs at least 10 articles")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"READPATHS_DATA_DIR": scratch, "DATABASE_URL": ""}
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
        django.setup()
        home, tenth = options.sites or Path(scratch), options.articles // 10
        small, large = (home / f"drafts-{tenth}-times-{copies}.sqlite3" for copies in (1, 10))
        home.mkdir(parents=True, exist_ok=True)
        if not large.exists():
            _generate(tenth, small, large)
        rows = list(_rows([large, small]))
    print(HEAD, *rows, sep="\n")
    sys.exit(not all(row.holds for row in rows))


def _generate(articles: int, small: Path, large: Path) -> None:
    # Here, because they need the models.
    from bench.content import copy_drafts, fill_drafts
    from readpaths.management.database import prepare_database

    print(f"Generating {articles:,} drafts, and copying them.", file=sys.stderr)
    scratch = Path(connection.settings_dict["NAME"])
    prepare_database()
    fill_drafts(articles, PATHS)
    connection.close()
    shutil.copy(scratch, small)
    copy_drafts(9)
    connection.close()
    shutil.move(scratch, large)


def _rows(files: list[Path]) -> Iterator[Row]:
    from readpaths import models
    from readpaths.library.finding import find
    from readpaths.library.suggestions import suggest

    def suggestion(number: int, *, for_stage: bool) -> None:
        path = models.Path.objects.get(slug=f"path-{number}")
        suggest(path, path.stages.all()[0].uuid if for_stage else None, language="en")

    known = vocabulary("en")
    words = [known[rank - 1] for rank in RANKS]
    pairs = [*map(" ".join, itertools.pairwise(words))]
    search = partial(find, language="en")
    groups: dict[str, list[Callable[[], object]]] = {
        "Search": [partial(search, query) for query in words + pairs],
        "Search while typing": [partial(search, word[:n]) for word in words for n in (2, 4)],
        "Search with filters": [partial(search, w, category=1, in_no_path=True) for w in words],
        "Suggestions for a stage": [partial(suggestion, n, for_stage=True) for n in range(PATHS)],
        "Suggestions for a path": [partial(suggestion, n, for_stage=False) for n in range(PATHS)],
    }
    for name, jobs in groups.items():
        times = [medians([partial(_cpu, file, job) for file in files], ROUNDS) for job in jobs]
        for which, pick in (("median", median), ("slowest", max)):
            large, small = (pick(column) * 1000 for column in zip(*times, strict=True))
            figures, ratio = f"{large:.1f} against {small:.1f} ms", large / small
            target = f"at most {SLOWDOWN}×"
            yield Row(f"{name}, {which}", figures, f"{ratio:.1f}×", target, ratio <= SLOWDOWN)


def _cpu(file: Path, job: Callable[[], object]) -> float:
    _open(file)
    # Once untimed, as a server's connection is open already.
    job()
    start = time.process_time()
    job()
    return time.process_time() - start


def _open(file: Path) -> None:
    connection.close()
    connection.settings_dict["NAME"] = file


if __name__ == "__main__":
    main()
