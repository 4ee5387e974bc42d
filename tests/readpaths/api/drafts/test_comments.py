import pytest

from articles.actions.items import update
from articles.actors import SYSTEM
from tests.factories import make_article, make_member, make_path, make_user
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

COMMENTS = f"{DRAFTS}comments/"


@pytest.fixture
def path():
    return make_path(stages=[[make_article("Flour", body={"en": "Sift the **flour** twice."})]])


@pytest.fixture
def api():
    return TokenClient()


def start(api, **given):
    return api.post(COMMENTS, {"text": "Why?"} | given).json()


def test_a_thread_is_started_answered_resolved_and_reopened(api, path):
    step = str(path.stages.get().steps.get().uuid)
    body = {"path": "bread", "part": step, "text": "<b>Why?</b>"}
    first, again = api.post(COMMENTS, body), api.post(COMMENTS, body)
    assert (first.status_code, first.json()) == (201, again.json())
    url, thread = first["Location"], api.get(first["Location"]).json()
    assert [thread[key] for key in ("on", "part", "number", "title")] == ["step", step, 1, "Flour"]
    said = TokenClient().post(f"{url}reply/", {"text": "Because"}).json()["comments"]
    assert [each["text"] for each in said] == ["<b>Why?</b>", "Because"]
    assert api.post(f"{url}resolve/", {"seen": said[0]["id"]}).status_code == 409
    assert api.post(f"{url}resolve/").json()["resolved_by"] == api.user.username
    assert api.post(f"{url}reopen/").json()["resolved_at"] is None


def test_a_passage_says_where_it_is_now(api, path):
    thread = start(api, article="flour", quote="the flour twice", before="Sift ")
    assert (thread["on"], thread["start"], thread["end"]) == ("passage", 5, 24)
    update(SYSTEM, path.stages.get().steps.get().article, {"body": {"en": "Buy bread."}})
    thread = api.get(f"{COMMENTS}{thread['id']}/").json()
    assert (thread["gone"], thread["start"], thread["quote"]) == (True, None, "the flour twice")


def test_the_list_is_filtered_and_holds_only_what_the_user_may_see(api, path):
    stage = path.stages.get().uuid
    one, two, three = (
        start(api, **given)["id"]
        for given in (
            {"path": "bread", "language": "id"},
            {"path": "bread", "part": str(stage)},
            {"article": "flour"},
        )
    )
    api.post(f"{COMMENTS}{two}/resolve/")

    def listed(query="", client=api):
        return [each["id"] for each in client.get(f"{COMMENTS}?{query}").json()["results"]]

    assert listed() == [three, two, one]
    assert listed("path=bread&status=open") == listed("language=id") == [one]
    assert listed(f"part={stage}") == listed("status=resolved") == [two]
    limited = TokenClient(make_user("view_article"))
    assert listed("article=flour") == listed(client=limited) == [three]
    assert limited.get(f"{COMMENTS}{one}/").status_code == 404
    assert pointers(api.get(f"{COMMENTS}?status=new")) == ["/status"]


@pytest.mark.parametrize(
    ("given", "pointer"),
    [
        ({}, ""),
        ({"path": "bread", "article": "flour"}, ""),
        ({"path": "cake"}, "/path"),
        ({"article": "flour", "part": "x"}, "/part"),
        ({"path": "bread", "text": " "}, "/text"),
    ],
)
def test_bad_input_is_pointed_at(api, path, given, pointer):
    assert pointers(api.post(COMMENTS, {"text": "Why?"} | given)) == [pointer]


def test_a_writer_deletes_only_their_own(api, path):
    writer, url = TokenClient(make_member("Writer")), f"{COMMENTS}{start(api, path='bread')['id']}/"
    theirs, own = writer.post(f"{url}reply/", {"text": "Oops"}).json()["comments"]
    assert writer.delete(url).status_code == 403
    assert writer.delete(f"{url}comments/{theirs['id']}/").status_code == 403
    assert writer.delete(f"{url}comments/{own['id']}/").status_code == 204
    assert api.delete(url).status_code == 204
    assert api.get(url).status_code == 404


def test_open_threads_are_a_concern_before_publishing(api, path):
    step = str(path.stages.get().steps.get().uuid)
    places = [{"path": "bread"}, {"path": "bread", "part": step}, {"article": "flour"}]
    ids = [start(api, **place)["id"] for place in places]
    api.post(f"{COMMENTS}{start(api, path='bread', text='Done')['id']}/resolve/")
    [concern] = api.get(f"{DRAFTS}paths/bread/status/").json()["concerns"]
    assert (concern["code"], concern["detail"]) == ("open_comments", "3 comments are not resolved.")
    assert {each["thread"]: each["pointer"] for each in concern["places"]} == dict(
        zip(ids, ["", "/stages/0/steps/0", "/stages/0/steps/0/article"], strict=True)
    )
    [concern] = api.post(f"{DRAFTS}articles/flour/publish/").json()["concerns"]
    assert concern["detail"] == "1 comment is not resolved."


def test_a_share_link_allows_comments_only_if_asked_to(api, path, client):
    links = f"{DRAFTS}paths/bread/share-links/"
    plain, open_ = api.post(links).json(), api.post(links, {"comments": True}).json()
    assert api.get(links).json()["results"] == [open_, plain]
    sent = {"name": "Guest", "text": "Hello"}
    assert client.post(f"{plain['url']}en/comments/", sent).status_code == 404
    assert client.post(f"{open_['url']}en/comments/", sent).status_code == 200
    assert api.delete(f"{links}{open_['id']}/").status_code == 204
    [thread] = api.get(COMMENTS).json()["results"]
    assert (thread["shared"], thread["comments"][0]["guest"]) == (True, True)
