import pytest
from django.core.management import call_command
from django.db import connection

from articles import signals
from articles.actions.withdraw import withdraw_language
from articles.actors import SYSTEM
from articles.errors import Refused
from readpaths.actions.publish import hand_over, publish, unpublish
from readpaths.jobs.schedules import fire_next
from tests.factories import fresh, make_article, make_path
from tests.scheduling import day, reach

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def heard():
    events = []
    names = {getattr(signals, name): name for name in ("published", "unpublished", "handed_over")}

    def receiver(signal, item, revision=None, ready=None, **kwargs):
        if not connection.in_atomic_block:
            events.append((names[signal], item.slug, revision.reason if revision else ready))

    for signal in names:
        signal.connect(receiver)
    yield events
    for signal in names:
        signal.disconnect(receiver)


def test_a_schedule_tells_when_it_fires_and_not_when_it_is_rehearsed(heard):
    path = make_path(stages=[["Flour"]])
    publish(SYSTEM, path, at=day(1))
    unpublish(SYSTEM, path, at=day(2))
    assert heard == []
    reach(day(2))
    while fire_next():
        pass
    assert heard == [
        ("published", "flour", "published"),
        ("published", "bread", "published"),
        ("unpublished", "bread", "unpublished"),
    ]


def test_an_import_tells_once_and_a_dry_run_never(heard, tmp_path):
    (file := tmp_path / "rye.md").write_text("# Rye\n\nDark.\n")
    call_command("import_articles", file, "--publish", "--dry-run")
    assert heard == []
    for _again in range(2):
        call_command("import_articles", file, "--publish")
    assert heard == [("published", "rye", "published")]


def test_a_hand_over_and_a_withdrawn_language_tell(heard, admin_client):
    article = make_article({"en": "Flour", "id": "Tepung"})
    hand_over(SYSTEM, article, ready=False)
    admin_client.post(f"/admin/articles/article/{article.pk}/ready/")
    hand_over(SYSTEM, article, ready=False)
    publish(SYSTEM, article)
    withdraw_language(SYSTEM, article, "id")
    assert [(name, detail) for name, _slug, detail in heard] == [
        ("handed_over", True),
        ("handed_over", False),
        ("published", "published"),
        ("unpublished", "withdrawn"),
    ]


def test_only_a_receiver_inside_the_transaction_can_stop_a_publish(heard, caplog):
    def refuse(**kwargs):
        raise Refused("Not today.")

    article = make_article()
    signals.live_moved.connect(refuse)
    with pytest.raises(Refused):
        publish(SYSTEM, article)
    signals.live_moved.disconnect(refuse)
    assert heard == []

    signals.published.connect(refuse)
    publish(SYSTEM, article)
    signals.published.disconnect(refuse)
    assert fresh(article).is_live
    assert "Not today." in caplog.text
