"""What a write costs in large surroundings, against the same write in small ones."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from bench.report import Row
from bench.sites import ROOT

TEN_LANGUAGES = "en,id,de,es,fr,it,nl,pt,sv,tr"


def compare() -> Iterator[Row]:
    # A process for each, since the languages are columns.
    for trials, languages in (("shared_article", TEN_LANGUAGES), ("long_path", "en,id")):
        for measure, large, small, limit in _run(trials, languages):
            figures, ratio = f"{large * 1000:.1f} against {small * 1000:.1f} ms", large / small
            target = f"at most {limit}×" if limit else ""
            yield Row(measure, figures, f"{ratio:.1f}×", target, not limit or ratio <= limit)


def _run(trials: str, languages: str) -> list[tuple[str, float, float, int | None]]:
    ours = ("READPATHS_", "DATABASE_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    # As a web worker loads it, which also sets how often garbage is collected.
    script = f"import config.wsgi; from bench import write_trials as w; w.report(w.{trials})"
    with tempfile.TemporaryDirectory() as scratch:
        site = {"READPATHS_DATA_DIR": scratch, "READPATHS_LANGUAGES": languages}
        code = {"PYTHONPATH": str(ROOT), "DJANGO_SETTINGS_MODULE": "config.settings"}
        output = subprocess.check_output(
            [sys.executable, "-c", f"import django; django.setup(); {script}"],
            env=kept | site | code,
            cwd=scratch,
        )
    return list(json.loads(output.splitlines()[-1]))
