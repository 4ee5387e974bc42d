import pytest

from articles import signals
from articles.actions.items import on_draft
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM
from articles.models import Reason
from articles.publishing.pointer import on_move
from articles.publishing.version import on_public_change
from tests.factories import fresh, make_article

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _receivers_are_taken_back(monkeypatch):
    for signal in (signals.draft_changed, signals.live_moved, signals.public_changed):
        monkeypatch.setattr(signal, "receivers", list(signal.receivers))


def test_plain_listeners_hear_each_event_once_with_its_values_in_order():
    heard = []

    def listener(*values):
        heard.append(values)

    for subscribe in (on_draft, on_move, on_public_change) * 2:
        subscribe(listener)
    article = make_article()
    draft = article.snapshot()
    publish_articles(SYSTEM, [article])
    drafted, (row, revision), announced = heard
    assert drafted == (article, draft, True)
    assert (row.item, revision.reason) == (article, Reason.PUBLISHED)
    assert announced == ([article],)


def test_a_receiver_that_raises_takes_the_write_back():
    def refuse(items, **kwargs):
        raise LookupError

    article = make_article()
    signals.public_changed.connect(refuse)
    with pytest.raises(LookupError):
        publish_articles(SYSTEM, [article])
    assert not fresh(article).is_live
