import pytest

from tests.factories import make_path
from tests.guarantees.test_api_access import NEEDS, attempt, make_site, url_of
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient

pytestmark = pytest.mark.django_db

UNITS = f"{DRAFTS}translations/path/bread/id/"


def translate(api, text, **headers):
    body = {"units": [{"field": "title", "text": text}]}
    return api.patch(UNITS, body, format="json", headers=headers)


def test_minimal_writes_are_stored_and_chain_by_their_etags(admin_user):
    make_path("Bread")
    api, minimal = TokenClient(admin_user, "write"), {"Prefer": "return=minimal"}
    first = translate(api, "Roti", **minimal)
    assert (first.status_code, first.content) == (204, b"")
    assert first["Preference-Applied"] == "return=minimal"
    # The client has no body for that tag, so a read must give one.
    read = api.get(UNITS, headers=minimal | {"If-None-Match": first["ETag"]})
    assert read.json()["units"][0]["text"] == "Roti"
    chained = minimal | {"If-Match": first["ETag"]}
    assert translate(api, "Roti enak", **chained).status_code == 204
    assert translate(api, "Roti basi", **chained).json()["status"] == 412

    made = api.post(f"{DRAFTS}paths/", {"title": {"en": "Rye"}}, format="json", headers=minimal)
    assert (made.status_code, made.content) == (201, b"")
    assert api.get(made["Location"]).json()["title"] == {"en": "Rye"}

    spellings = {
        'wait=5, Return = "minimal"; a=b': 204,
        "return=representation, return=minimal": 200,
        "return=minimalist": 200,
        "no-return=minimal": 200,
    }
    assert {
        each: translate(api, "Roti", Prefer=each).status_code for each in spellings
    } == spellings


@pytest.mark.slow
def test_every_write_follows_the_one_rule(admin_user):
    ids, api = make_site(admin_user), TokenClient(admin_user, "publish")
    for method, route in (each for each in NEEDS if each[0] != "GET"):
        api.defaults["HTTP_PREFER"] = "return=minimal"
        answer, _wrote = attempt(api, method, url_of(route, ids))
        is_success = answer.status_code in {201, 202, 204}
        assert is_success or answer.status_code >= 400, route
        assert is_success == (not answer.content) == ("Preference-Applied" in answer), route
