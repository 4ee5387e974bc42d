"""The job worker under the real `serve`."""

import os
import signal
from pathlib import Path

import pytest

from tests.installation import wait_until

OVERDUE = """
from datetime import timedelta
from django.utils.timezone import now
from articles.actions.items import create
from articles.actions.schedule import schedule_publish
from articles.actors import SYSTEM
from articles.models import Article, Schedule
article = create(SYSTEM, Article, {"title": {"en": "Overdue"}, "body": {"en": "Text"}})
schedule_publish(SYSTEM, article, now() + timedelta(days=1))
Schedule.objects.update(at=now())
"""


def workers_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [
        int(c) for c in children if "worker" in Path(f"/proc/{c}/cmdline").read_text().split("\0")
    ]


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="Needs Linux's /proc.")
@pytest.mark.prepared
def test_serve_restarts_a_killed_worker_which_catches_up_and_stops_with_it(installation):
    with installation.serve() as server:
        [killed] = workers_of(server)
        os.kill(killed, signal.SIGKILL)
        installation.python(OVERDUE)
        wait_until(lambda: "Overdue" in server.get("/en/blog/"))
        [restarted] = workers_of(server)
    assert server.process.returncode == 0
    assert not Path(f"/proc/{restarted}").exists()
