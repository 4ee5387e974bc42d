"""Measures Readpaths against its speed targets, and prints them as one table."""

import argparse
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from bench import counting, crowds, large, memory, outline, peer, scale, writes
from bench.report import HEAD, Row
from bench.sites import Site

PARTS = ("peer", "crowds", "counting", "scale", "search", "outline", "writes", "large", "memory")
ARTICLES, PATHS = 50_000, 2_000


def main() -> None:
    options = _options()
    print(HEAD, flush=True)
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for row in _rows(options, options.sites or Path(scratch)):
            print(row, flush=True)
            missed |= not row.holds
    sys.exit(missed)


def _rows(options: argparse.Namespace, home: Path) -> Iterator[Row]:
    def site(divisor: int = 1) -> Site:
        size = options.articles // divisor, options.paths // divisor
        return Site.generated(home, *size, options.postgresql)

    def against_peers() -> Iterator[Row]:
        document = json.load(options.reference) if options.reference else peer.made_up()
        peers = {True: options.cached_peer, False: options.uncached_peer}
        return peer.compare(document, peers, options.rounds, options.seconds)

    parts: dict[str, Callable[[], Iterable[Row]]] = {
        "peer": against_peers,
        "crowds": crowds.beside_others,
        "counting": lambda: counting.beside_reports(options.rounds, options.seconds),
        "scale": lambda: scale.compare(site(), site(10)),
        "search": lambda: scale.search(site()),
        "outline": outline.size,
        "writes": writes.compare,
        "large": large.rows,
        "memory": lambda: memory.after_a_crawl(site()),
    }
    for name in PARTS:
        if name in options.only:
            yield from parts[name]()


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.run", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run (default: all)")
    add(
        "--reference",
        type=argparse.FileType("rb"),
        metavar="FILE",
        help="a path document with a guide",
    )
    for kind in ("cached", "uncached"):
        add(
            f"--{kind}-peer",
            nargs=2,
            metavar=("PAGE_URL", "API_URL"),
            help=f"a running, {kind} peer",
        )
    add("--rounds", type=int, default=5, help="runs of wrk for each URL (default: %(default)s)")
    add("--seconds", type=int, default=3, help="the length of each (default: %(default)s)")
    add("--sites", type=Path, metavar="FOLDER", help="keeps the generated sites for the next run")
    add(
        "--postgresql",
        default="",
        metavar="URL",
        help="generates the sites on this server, in databases named readpaths_bench_…",
    )
    add("--articles", type=int, default=ARTICLES, help="on the large site (default: %(default)s)")
    add("--paths", type=int, default=PATHS, help="on the large site (default: %(default)s)")
    options = parser.parse_args()
    if min(options.rounds, options.seconds, options.articles // 10, options.paths // 10) < 1:
        parser.error("it needs at least 1 round, 1 second, 10 articles and 10 paths")
    if {"peer", "counting"} & set(options.only) and not shutil.which("wrk"):
        parser.error("peer and counting need wrk. Install it, or leave them out with --only")
    return options


if __name__ == "__main__":
    main()
