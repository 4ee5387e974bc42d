"""The job worker, as a real process."""

import json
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

MUCH_AT_ONCE = """
from datetime import timedelta
from django.utils.timezone import now
from articles.actions.items import create
from articles.actions.schedule import schedule_publish
from articles.actors import SYSTEM
from articles.models import Article, Schedule
from readpaths.actions.webhooks import add_webhook
from readpaths.jobs.link_checks import check_soon
from readpaths.models import Delivery, LinkCheck
import time
add_webhook(SYSTEM, "%(hook)s", ["article.published"])
for number, url in enumerate(%(links)s):
    article = create(SYSTEM, Article, {"title": {"en": f"A{number}"}, "url": {"en": url}})
    schedule_publish(SYSTEM, article, now() + timedelta(days=1))
Schedule.objects.update(at=now())
check_soon(SYSTEM)
checks = LinkCheck.objects.filter(finished_at=None)
left = [Schedule.objects, Delivery.objects.exclude(due_at=None), checks]
deadline = time.monotonic() + 120
while any(each.exists() for each in left) and time.monotonic() < deadline:
    time.sleep(0.1)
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


def test_two_workers_fire_send_and_check_each_thing_once(installation, website):
    hook, links = website.page("/hook"), [website.page(f"/{number}") for number in range(5)]
    installation.variables["READPATHS_ALLOW_PRIVATE_HOSTS"] = website.host
    with installation.serve() as one, installation.serve() as other:
        installation.python(MUCH_AT_ONCE % {"hook": hook, "links": links})
    events = [json.loads(each.body)["data"] for each in website.requests if each.path == "/hook"]
    assert sorted(event["slug"] for event in events) == [f"a{number}" for number in range(5)]
    checked = [each.path for each in website.requests if each.path[1:].isdigit()]
    assert sorted(checked) == [f"/{number}" for number in range(5)]
    assert "ERROR" not in one.log.read_text() + other.log.read_text()
