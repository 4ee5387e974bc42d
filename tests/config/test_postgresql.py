import pytest
from django.db import connection, transaction

from articles.models import Article
from tests.factories import make_article


def cursors_while_iterating():
    with connection.cursor() as cursor:
        for _article in Article.objects.iterator(1):
            cursor.execute("SELECT count(*) FROM pg_cursors")
            yield cursor.fetchone()[0]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no server")
@pytest.mark.django_db(transaction=True)
def test_no_cursor_outlasts_a_transaction_which_pgbouncer_would_lose():
    make_article()
    assert list(cursors_while_iterating()) == [0]
    with transaction.atomic():
        assert list(cursors_while_iterating()) == [1]
