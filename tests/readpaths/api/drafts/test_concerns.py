import pytest

from readpaths.actions.outline import steps_of
from tests.factories import make_article, make_path
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("when", [{}, {"at": "2100-01-01T00:00:00Z"}])
def test_warnings_follow_the_articles_that_go_along_and_stop_nothing(when):
    path, client = make_path("Bread", [["Flour", "Water"]]), TokenClient()
    assert client.get(f"{DRAFTS}paths/bread/status/").json()["concerns"] == []
    answer = client.post(f"{DRAFTS}paths/bread/publish/", {"articles": ["flour"], **when})
    place = {"pointer": "/stages/0/steps/1", "id": str(steps_of(path)[1].uuid), "article": "water"}
    assert answer.status_code == 200
    assert answer.json()["concerns"] == [
        {
            "code": "hidden_steps",
            "detail": "Readers will not see 1 step, as its article is not live.",
            "places": [place | {"url": None, "field": None, "language": None}],
        }
    ]


def test_an_article_is_warned_of_its_images():
    make_article("Flour", body={"en": "![](/sack.png)"})
    (warning,) = TokenClient().get(f"{DRAFTS}articles/flour/status/").json()["concerns"]
    (place,) = warning["places"]
    assert (warning["code"], place["pointer"]) == ("missing_alt_text", "/body/en")
