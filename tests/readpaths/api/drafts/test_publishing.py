import datetime

import pytest
from django.utils import timezone

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.models import Schedule
from tests.factories import fresh, make_article, make_member, make_path
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

BREAD = f"{DRAFTS}paths/bread/"
TITLE = {"en": "Bread", "id": "Roti"}


def in_days(days):
    zone = datetime.timezone(datetime.timedelta(hours=7))
    return (timezone.now() + datetime.timedelta(days=days)).astimezone(zone).isoformat()


def slugs(rows):
    return [row["slug"] for row in rows]


def test_an_empty_body_publishes_a_path_with_its_articles_and_unpublishes_it_alone(client):
    make_path(TITLE)
    api = TokenClient()
    answer = api.post(f"{BREAD}publish/").json()
    assert (answer["status"], answer["live"]["languages"]) == ("live", ["en", "id"])
    assert answer["pending_articles"] == answer["scheduled"] == answer["cancelled"] == []
    assert client.get("/api/v1/paths/bread/").json()["article_count"] == 2
    answer = api.post(f"{BREAD}unpublish/").json()
    assert (answer["status"], answer["live"]) == ("draft", None)
    assert client.get("/api/v1/paths/bread/").status_code == 404
    assert client.get("/api/v1/articles/flour/").status_code == 200


def test_only_the_named_languages_and_articles_go_live_or_come_down(client):
    make_path(TITLE)
    api = TokenClient()
    answer = api.post(f"{BREAD}publish/", {"languages": ["en"], "articles": ["flour"]}).json()
    assert (answer["live"]["languages"], slugs(answer["pending_articles"])) == (["en"], ["water"])
    answer = api.post(f"{BREAD}publish/", {"languages": ["id"], "articles": []}).json()
    assert answer["live"]["languages"] == ["en", "id"]
    assert client.get("/api/v1/articles/water/").status_code == 404
    assert pointers(api.post(f"{BREAD}unpublish/", {"languages": ["id", "en"]})) == ["/languages"]
    answer = api.post(f"{BREAD}unpublish/", {"languages": ["id"]}).json()
    assert answer["live"]["languages"] == ["en"]
    assert api.post(f"{BREAD}unpublish/", {"languages": ["id"]}).status_code == 409
    assert api.post(f"{BREAD}unpublish/", {"articles": ["flour", "flour"]}).status_code == 200
    assert client.get("/api/v1/articles/flour/").status_code == 404


@pytest.mark.parametrize("route", ["paths/bread/", "articles/flour/"])
def test_schedules_are_set_seen_and_cancelled(route):
    make_path(TITLE)
    api, url, soon = TokenClient(), DRAFTS + route, in_days(1)
    answer = api.post(f"{url}publish/", {"at": soon}).json()
    assert answer["live"] is None
    api.post(f"{url}unpublish/", {"at": in_days(2)})
    up, down = api.get(f"{url}schedule/").json()["scheduled"]
    assert (up["action"], down["action"]) == ("publish", "unpublish")
    assert datetime.datetime.fromisoformat(up["at"]) == datetime.datetime.fromisoformat(soon)
    assert up["articles"] == (["flour", "water"] if "paths" in route else [])
    answer = api.post(f"{url}publish/").json()
    assert (len(answer["cancelled"]), answer["scheduled"]) == (1, [down])
    assert api.delete(f"{url}schedule/{down['id']}/").status_code == 204
    assert api.delete(f"{url}schedule/{down['id']}/").status_code == 404
    assert api.post(f"{url}unpublish/", {"at": in_days(3)}).json()["scheduled"]
    assert api.delete(f"{url}schedule/").status_code == 204
    assert not Schedule.objects.exists()


def test_only_what_was_seen_goes_live():
    path, api = make_path(), TokenClient()
    seen = api.get(f"{BREAD}status/")["ETag"]
    update(SYSTEM, path, {"title": {"en": "Unseen"}})
    for verb in ("publish", "unpublish"):
        assert api.post(f"{BREAD}{verb}/", headers={"If-Match": seen}).status_code == 412
    assert not fresh(path).is_live
    seen = api.get(f"{BREAD}status/")["ETag"]
    assert api.post(f"{BREAD}publish/", headers={"If-Match": seen}).json()["status"] == "live"


@pytest.mark.parametrize("is_later", [False, True])
def test_if_match_covers_the_articles_that_go_along_and_no_others(is_later):
    flour, water, api = make_article("Flour"), make_article("Water"), TokenClient()
    make_path(stages=[[flour, water]])
    when = {"at": in_days(1)} if is_later else {}
    seen = {"If-Match": api.get(f"{BREAD}status/")["ETag"]}
    update(SYSTEM, water, {"title": {"en": "Unseen"}})
    for body in (when, when | {"articles": ["water"]}):
        assert api.post(f"{BREAD}publish/", body, headers=seen).status_code == 412
    assert not fresh(water).is_live
    assert not Schedule.objects.exists()
    assert (
        api.post(f"{BREAD}publish/", when | {"articles": ["flour"]}, headers=seen).status_code
        == 200
    )


def test_neither_a_write_token_nor_a_writer_changes_what_readers_see():
    make_path(live=True)
    [schedule] = TokenClient().post(f"{BREAD}unpublish/", {"at": in_days(1)}).json()["scheduled"]
    for api in (TokenClient(scope="write"), TokenClient(make_member("Writer"))):
        refused = [
            api.post(f"{BREAD}reviewed/"),
            api.delete(f"{BREAD}schedule/{schedule['id']}/"),
            api.post(f"{BREAD}unpublish/", {"languages": ["id"]}),
        ]
        for url in (BREAD, f"{DRAFTS}articles/flour/", f"{DRAFTS}paths/absent/"):
            refused += [
                api.post(f"{url}publish/", headers={"If-Match": '"stale"'}),
                api.post(f"{url}publish/", {"at": in_days(2)}),
                api.post(f"{url}unpublish/"),
                api.delete(f"{url}schedule/"),
            ]
        assert {response.status_code for response in refused} == {403}
        assert api.get(f"{BREAD}schedule/").json()["scheduled"] == [schedule]


def test_invalid_input_points_at_the_field_and_publishes_nothing():
    path, api = make_path(), TokenClient()
    make_article("Salt")
    times = ["2999-01-01T09:00:00", "soon", 5, None, "0001-01-01T00:00:00+07:00", in_days(-1)]
    cases = [
        ([], ""),
        ({"a/b": 1}, "/a~1b"),
        ({"languages": "en"}, "/languages"),
        ({"languages": []}, "/languages"),
        ({"languages": ["en", "xx"]}, "/languages/1"),
        ({"languages": [1]}, "/languages/0"),
        ({"articles": {"flour": 1}}, "/articles"),
        ({"articles": ["flour", "absent"]}, "/articles/1"),
        ({"articles": ["flour", "salt"]}, "/articles/1"),
        *(({"at": at}, "/at") for at in times),
    ]
    for verb in ("publish", "unpublish"):
        for body, pointer in cases:
            assert pointers(api.post(f"{BREAD}{verb}/", body)) == [pointer], (verb, body)
    later = {"languages": ["id"], "at": in_days(1)}
    assert pointers(api.post(f"{BREAD}unpublish/", later)) == ["/at"]
    along = {"articles": ["flour"]}
    assert pointers(api.post(f"{DRAFTS}articles/salt/publish/", along)) == ["/articles"]
    assert not fresh(path).is_live


def test_changes_are_seen_marked_ready_left_out_of_a_review_and_discarded(client):
    path, api = make_path(live=True), TokenClient()
    writer = TokenClient(make_member("Writer"), "write")
    assert writer.post(f"{BREAD}ready/").status_code == 409
    update(SYSTEM, path, {"title": {"en": "Loaves"}})
    [change] = api.get(f"{BREAD}status/").json()["changes"]
    assert (change["before"], change["after"]) == ("Bread", "Loaves")
    assert writer.post(f"{BREAD}ready/").json()["ready"]["by"] == writer.user.username
    assert writer.delete(f"{BREAD}ready/").status_code == 204
    assert api.post(f"{BREAD}reviewed/").json()["ready"] is None
    shown = client.get("/api/v1/paths/bread/").json()
    assert (shown["title"], shown["reviewed_on"]) == ("Bread", str(timezone.localdate()))
    answer = writer.post(f"{BREAD}discard/").json()
    assert (answer["status"], answer["warnings"], str(fresh(path))) == ("live", [], "Bread")
