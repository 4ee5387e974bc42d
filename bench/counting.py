"""What readers' reports cost the cached pages beside them."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.peer import made_up, publish, wrk
from bench.report import Row, medians
from bench.sites import Site

PAGE, DRAFTS = "/en/guide/reference/", "/api/v1/drafts/"
TARGET = 0.9
# Both trials run it, as a script slows wrk itself. The second has a page in place of each report.
SCRIPT = """
local bodies, extras, sent = {{ {bodies} }}, {{}}, 0
function init()
  page = wrk.format()
  for n, body in ipairs(bodies) do
    extras[n] = {reports} and wrk.format("POST", "/count", {{}}, body) or page
  end
end
function request()
  sent = sent + 1
  return sent % 101 == 0 and extras[sent / 101 % #extras + 1] or page
end
"""
PREPARE = """
from django.contrib.auth.models import User
from articles.actors import SYSTEM
from readpaths.actions.site import update_site
from readpaths.models import Path
User.objects.create_superuser("admin")
update_site(SYSTEM, {"count_readers": True})
print(Path.objects.get().pk)
"""


def beside_reports(rounds: int, seconds: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        publish(site, made_up())
        path_id = int(site.run("shell", "-v0", "-c", PREPARE))
        token = site.run("create_token", "admin")
        with site.serve(cache=True) as server:
            server.headers["Authorization"] = f"Bearer {token}"
            totals = partial(server.ask, f"{DRAFTS}paths/reference/readers/")
            steps = [step["id"] for step in json.loads(totals())["steps"]]
            reports = [
                {"path": path_id, "language": "en", "facts": ["started", f"opened {step}"]}
                for step in steps
            ]
            scripts = [_script(site.folder, reports, sends) for sends in (True, False)]

            def rate(script: Path) -> float:
                measured = wrk(server.url(PAGE), seconds, f"--script={script}")
                # The last reports are written before the next trial begins.
                time.sleep(2)
                return measured

            rate(scripts[0])
            mixed, alone = medians([partial(rate, script) for script in scripts], rounds)
            if not json.loads(totals())["started"]:
                sys.exit("No report was counted.")
    pages = mixed * 100 / 101
    yield Row(
        "Cached pages beside one report for every hundred, against none",
        f"{pages:,.0f} against {alone:,.0f} pages/s",
        f"{pages / alone:.0%}",
        f"at least {TARGET:.0%}",
        pages / alone >= TARGET,
    )


def _script(folder: Path, reports: list[dict[str, object]], sends: bool) -> Path:
    file = folder / f"reports-{sends}.lua"
    bodies = ", ".join(f"'{json.dumps(report)}'" for report in reports)
    file.write_text(SCRIPT.format(bodies=bodies, reports=json.dumps(sends)))
    return file
