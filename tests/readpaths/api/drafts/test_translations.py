import pytest

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths.models import Site
from tests.factories import fresh, make_path, make_translator, make_user
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

TODO = f"{DRAFTS}translations/"
BREAD = f"{TODO}path/bread/id/"


def title(response):
    unit = response.json()["units"][0]
    return unit["state"], unit["text"]


def write(api, text, url=BREAD, **more):
    return api.patch(url, {"units": [{"field": "title", "text": text, **more}]})


def test_a_translator_works_down_the_list_until_it_is_empty():
    make_path(summary={"en": "Bake it."})
    api = TokenClient(make_translator("id"), "write")
    [path] = api.get(TODO, {"kind": "path", "language": "id", "q": "bre"}).json()["results"]
    assert (path["title"], path["left"][0]["missing"]) == ("Bread", 2)
    assert api.get(TODO, {"state": "outdated"}).json()["count"] == 0
    entries = api.get(TODO).json()["results"]
    assert {entry["kind"] for entry in entries} >= {"path", "guide", "article"}
    for entry in entries:
        url = entry["left"][0]["url"]
        missing = [unit for unit in api.get(url).json()["units"] if unit["state"] == "missing"]
        units = [{"part": u["part"], "field": u["field"], "text": "Teks"} for u in missing]
        assert {u["state"] for u in api.patch(url, {"units": units}).json()["units"]} == {"current"}
    assert api.get(TODO).json()["count"] == 0


def test_an_outdated_unit_shows_its_former_source_and_is_confirmed_by_sending_it_again():
    path, api = make_path({"en": "Bread", "id": "Roti"}), TokenClient(make_translator("id"))
    seen = api.get(BREAD)["ETag"]
    update(SYSTEM, path, {"title": {"en": "Loaves"}})
    unit = api.get(BREAD).json()["units"][0]
    assert (unit["state"], unit["former_source"], unit["source"]) == ("outdated", "Bread", "Loaves")
    assert api.patch(BREAD, {}, headers={"If-Match": seen}).status_code == 412
    assert title(write(api, "Roti", source="Bread")) == ("outdated", "Roti")
    assert title(write(api, "Roti")) == ("current", "Roti")
    cleared = write(api, "")
    assert title(cleared) == ("missing", "")
    assert cleared["ETag"] == api.get(BREAD)["ETag"]


def test_the_site_is_translated_under_the_slug_site():
    api = TokenClient(make_translator("id"))
    update(SYSTEM, Site.stored(), {"tagline": {"en": "Read on"}})
    assert write(api, "Baca", f"{TODO}site/site/id/", field="tagline").status_code == 200
    assert Site.load().texts("tagline")["id"] == "Baca"
    for absent in ("site/other/id", "path/absent/id", "path/%00/id", "step/a/id", "site/site/xx"):
        assert api.get(f"{TODO}{absent}/").status_code == 404


def test_a_token_stays_within_its_scope_and_its_users_languages():
    path, translator = make_path(), make_translator("id")
    api, reader = TokenClient(translator), TokenClient(translator, "read")
    assert reader.get(TODO).json()["count"] > 0
    assert reader.get(BREAD).status_code == 200
    refused = [
        write(reader, "Roti"),
        write(api, "Mine", f"{TODO}path/bread/en/"),
        api.get(f"{TODO}path/absent/en/"),
        api.post(f"{DRAFTS}paths/bread/publish/"),
        api.post(f"{DRAFTS}paths/bread/revisions/1/restore/"),
        TokenClient(make_user("view_path")).get(TODO),
    ]
    assert {response.status_code for response in refused} == {403}
    assert pointers(write(TokenClient(), "Mine", f"{TODO}path/bread/en/")) == ["/units/0/field"]
    assert fresh(path).texts("title") == {"en": "Bread"}


def test_one_bad_unit_is_pointed_at_and_none_is_written():
    path, api = make_path(), TokenClient()
    good, stage = {"field": "title", "text": "Roti"}, str(path.stages.get().uuid)
    cases = [
        ("x", ""),
        (good, ""),
        (good | {"part": "absent"}, "/part"),
        (good | {"field": "slug"}, "/field"),
        (good | {"state": "current"}, "/state"),
        ({"field": "title"}, "/text"),
        (good | {"text": 5}, "/text"),
        (good | {"part": stage, "text": "a" * 501}, "/text"),
    ]
    for bad, pointer in cases:
        assert pointers(api.patch(BREAD, {"units": [good, bad]})) == [f"/units/1{pointer}"]
    assert fresh(path).texts("title") == {"en": "Bread"}
    link = write(api, "javascript:alert(1)", f"{TODO}article/flour/id/", field="url")
    assert pointers(link)[0].startswith("/units/0/")
    for name in ("language", "kind", "state"):
        assert pointers(api.get(TODO, {name: "xx"})) == [f"/{name}"]
