"""The reference page and its API document under wrk, against another CMS that is running."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from bench.prose import Writer
from bench.report import Row, medians
from bench.sites import Site

RELATED = 4
TARGETS = {True: 4.9, False: 4.0}

Document = dict[str, Any]


def compare(
    document: Document, peers: dict[bool, Sequence[str] | None], rounds: int, seconds: int
) -> Iterator[Row]:
    """`peers` holds the URLs of a page and an API document, by whether that peer has a cache."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        slug = publish(site, document)
        for number in range(RELATED):
            publish(site, made_up(f"related-{number}", 1) | {"guide": document["guide"]})
        page = f"/en/{document['guide']['slug']}/{slug}/"
        paths = {"Reference page": page, "Its API document": f"/api/v1/paths/{slug}/?lang=en"}
        for cache, theirs in peers.items():
            with site.serve(cache=cache) as server:
                for index, (name, path) in enumerate(paths.items()):
                    urls = [server.url(path), *([theirs[index]] if theirs else [])]
                    measure = f"{name}, cache {'on' if cache else 'off'}"
                    yield _row(measure, _rates(urls, rounds, seconds), TARGETS[cache])


def made_up(slug: str = "reference", stages: int = 4) -> Document:
    """A path document with six linked steps in each stage."""
    writer = Writer("en", seed=slug)

    def both(text: str) -> dict[str, str]:
        return {"en": text, "id": text}

    def step(name: str) -> Document:
        url = {"en": f"https://example.org/{name}/"}
        article = {"slug": name, "title": both(writer.title()), "url": url, "minutes": 9}
        return {"note": both(writer.sentence()), "article": article}

    def stage(number: int) -> Document:
        steps = [step(f"{slug}-{number}-{each}") for each in range(6)]
        return {"title": both(writer.title()), "summary": both(writer.sentence()), "steps": steps}

    return {
        "format": "readpaths/1",
        "slug": slug,
        "guide": {"slug": "guide", "title": both("Guide")},
        "title": both(writer.title()),
        "summary": both(writer.sentence()),
        "intro": both(writer.paragraph()),
        "takeaway": both(writer.paragraph()),
        "stages": [stage(number) for number in range(stages)],
    }


def publish(site: Site, document: Document) -> str:
    file = site.folder / "path.json"
    file.write_text(json.dumps(document))
    return str(json.loads(site.run("import_path", file, "--publish", "--json"))["slug"])


def _rates(urls: Sequence[str], rounds: int, seconds: int) -> list[float]:
    for url in urls:
        # Warms every worker.
        wrk(url, 2)
    return medians([partial(wrk, url, seconds) for url in urls], rounds)


def wrk(url: str, seconds: int, *options: str) -> float:
    command = ["wrk", "-t1", "-c8", f"-d{seconds}s", *options, url]
    done = subprocess.run(command, capture_output=True, text=True)
    rate = re.search(r"Requests/sec:\s*([\d.]+)", done.stdout)
    if not rate or not float(rate[1]) or "Non-2xx" in done.stdout:
        sys.exit(f"{url} did not answer properly:\n{done.stdout}{done.stderr}")
    return float(rate[1])


def _row(measure: str, rates: Sequence[float], target: float) -> Row:
    figures = " against ".join(f"{rate:,.0f}" for rate in rates) + " requests/s"
    if len(rates) == 1:
        return Row(measure, figures)
    ratio = rates[0] / rates[1]
    return Row(measure, figures, f"{ratio:.1f}×", f"at least {target}×", ratio >= target)
