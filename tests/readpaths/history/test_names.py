import pytest

from articles.actions.items import delete
from articles.actors import SYSTEM
from articles.models import Article
from readpaths.history.names import Ref, names_of
from readpaths.models import Path
from tests.factories import make_article, make_path

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("direction", [1, -1])
def test_names_come_in_the_order_they_were_asked_for(direction):
    flour, salt, water = map(make_article, ["Flour", "Salt", "Water"])
    names = [
        (Ref(Article, flour.pk), "Flour"),
        (Ref(Path, make_path("Bread").pk), "Bread"),
        (Ref(Article, delete(SYSTEM, salt).item_id), "Salt"),
        (Ref(Article, water.pk), "Water"),
    ][::direction]
    assert list(names_of(ref for ref, _ in names).items()) == names
