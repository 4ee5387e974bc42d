"""What an editor's browser is sent for a very long path."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.report import Row
from bench.scale import SIGN_IN
from bench.sites import Site

STEPS, MEGABYTES = 2000, 2.5
FILL = f"""
from bench.content import add_long_path
print(add_long_path({STEPS}).pk)
"""


def size() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        with site.serve(cache=False, workers=1) as server:
            path_id = site.run("shell", "-v0", "-c", FILL)
            server.headers = {"Cookie": site.run("shell", "-v0", "-c", SIGN_IN)}
            page = server.ask(f"/admin/readpaths/path/{path_id}/outline/")
    steps, megabytes = page.count(b" data-step="), len(page) / 1e6
    yield Row(
        f"The outline of {steps:,} steps",
        f"{megabytes:.1f} MB",
        target=f"under {MEGABYTES} MB",
        holds=steps == STEPS and megabytes < MEGABYTES,
    )
