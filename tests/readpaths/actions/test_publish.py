import pytest

from articles.models import Status
from tests.factories import make_path

pytestmark = pytest.mark.django_db


def test_publishing_a_path_takes_its_new_articles_along():
    path = make_path(live=True)
    assert path.status == Status.LIVE
    assert [step.article.status for step in path.stages.get().steps.all()] == ["live", "live"]
