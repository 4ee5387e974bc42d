import pytest

from articles.actors import SYSTEM
from articles.errors import Refused
from articles.models import Companion, Revision, Schedule
from articles.publishing import formats
from readpaths.actions.schedule import schedule_path
from tests.factories import make_article, make_path
from tests.scheduling import day

pytestmark = pytest.mark.django_db


def test_stored_snapshots_pass_once_through_each_upgrade_since_their_format(monkeypatch):
    schedule_path(SYSTEM, make_path(stages=[["Flour"]]), day(2))
    steps = {
        1: lambda kind, snapshot: snapshot | {"seen": kind},
        2: lambda kind, snapshot: snapshot | {"seen": snapshot["seen"] + "!"},
    }
    monkeypatch.setattr(formats, "SNAPSHOT_FORMAT", 3)
    monkeypatch.setattr(formats, "UPGRADES", steps)

    formats.upgrade_snapshots()
    steps.clear()
    formats.upgrade_snapshots()

    seen = {(revision.format, revision.content["seen"]) for revision in Revision.objects.all()}
    assert seen == {(3, "guide!"), (3, "path!"), (3, "article!")}
    assert Schedule.objects.get().draft["seen"] == "path!"
    assert Companion.objects.get().draft["seen"] == "article!"


def test_a_snapshot_of_a_later_format_is_refused():
    make_article()
    Revision.objects.update(format=99)
    with pytest.raises(Refused, match=r"format 99.*newer release"):
        formats.upgrade_snapshots()
