import pytest

from articles.actions.publish import unpublish_article
from articles.actors import SYSTEM
from tests.factories import make_article, make_path


@pytest.mark.django_db
@pytest.mark.parametrize("suffix", ["", "index.md"])
def test_a_path_whose_articles_were_all_taken_down_offers_no_place_to_start(client, suffix):
    article = make_article()
    make_path(stages=[[article]], live=True)
    url = f"/en/baking/bread/{suffix}"
    assert "Start at the top" in client.get(url).text

    unpublish_article(SYSTEM, article)

    response = client.get(url)
    assert response.status_code == 200
    assert "Start at the top" not in response.text
