import threading
import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from articles.actions.items import delete
from articles.actors import SYSTEM, Actor
from articles.models import Article
from readpaths.actions.outline import move_step, steps_of, update_step
from readpaths.actions.undo import noting, undo
from readpaths.formats.web_page import links_in, read_page
from readpaths.models import Path
from tests.factories import fresh, make_article, make_path, make_user, outline
from tests.readpaths.admin.test_outline import every_edit, ids, url

pytestmark = pytest.mark.django_db


@pytest.fixture
def path():
    return make_path(stages=[["Flour", "Water"], ["Salt"], []])


@pytest.fixture
def post(admin_client, path):
    return lambda address, **data: admin_client.post(url(path, address), data).json()


@pytest.fixture
def paste(post, path):
    return lambda text: post(f"stages/{ids(path)[2]}/steps/", **post("links/", text=text))


def test_links_are_found_in_any_text():
    text = "See [https://a.test/x](https://a.test/y), (https://a.test/B_(c)). <http://a.test/d>"
    assert [link.split("/")[-1] for link in links_in(text)] == ["x", "y", "B_(c)", "d"]


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        ("<title>Café’s</title>".encode("cp1252"), "text/html; charset=ISO-8859-1"),
        ("<meta charset=cp1252><title>Café’s</title>".encode("cp1252"), "text/html"),
        ("<title>Café’s</title>".encode("utf-16"), ""),
        ("<title> Caf&eacute;’s</title><svg><title>x</title></svg><![x".encode(), "charset=hex"),
        ("<title>No</title><meta property=og:title content='Café’s'>".encode(), ""),
    ],
)
def test_a_title_is_read_however_it_is_declared(body, content_type):
    assert read_page(body, content_type).title == "Café’s"


def test_pasted_links_reuse_or_make_articles_in_their_order(paste, path, website, settings):
    page = f"<title>Rye</title><meta name=description content=Dark><main>{'word ' * 500}</main>"
    known = website.page("/known")
    make_article("Known", url={"en": known})
    paste(f"1. {website.page('/rye', page)}\n{known}/ and {settings.BASE_URL}/en/blog/salt/")
    assert outline(path)[2] == ["rye", "known", "salt"]
    rye = Article.objects.get(slug="rye")
    assert (str(rye), rye.texts("summary"), rye.minutes) == ("Rye", {"en": "Dark"}, 3)
    assert [request.path for request in website.requests] == ["/rye"]


def test_a_link_that_gives_no_title_is_added_and_says_why(paste, path, website, impatient):
    file = website.page("/my-book.pdf", "%PDF", content_type="application/pdf")
    reply = paste(f"{file} {website.page('/gone', status=404)} {website.stall('/slow')}")
    assert outline(path)[2] == ["my-book", "gone", "slow"]
    for why, problem in zip(["a file", "404", "too long"], reply["problems"].values(), strict=True):
        assert why in problem


def test_pages_are_fetched_at_the_same_time(paste, website):
    everyone = threading.Barrier(12, timeout=5)

    def answer(handler):
        everyone.wait()
        handler.reply(200, "<title>Here</title>")

    assert paste(" ".join(website.route(f"/{n}", answer) for n in range(12)))["problems"] == {}


def test_nothing_is_fetched_past_the_limit_or_without_permission(post, client, path, website):
    many = " ".join(website.page(f"/{n}") for n in range(51))
    assert "at most 50" in post("links/", text=many)["error"]
    client.force_login(make_user("change_path", "view_article"))
    assert client.post(url(path, "links/"), {"text": website.page("/a")}).status_code == 403
    assert website.requests == []


def test_an_add_sent_twice_is_made_once(post, path, website):
    steps, found = f"stages/{ids(path)[2]}/steps/", post("links/", text=website.page("/rye"))
    adds = [{"title": "Oats"}, {"article": make_article("Spelt").pk}, found]
    for address, data in [("stages/", {}), *((steps, each) for each in adds)]:
        data["id"] = uuid.uuid4()
        assert post(address, **data)["html"] == post(address, **data)["html"]
    assert outline(path)[2:] == [["oats", "spelt", "rye"], []]
    assert Article.objects.count() == 6


def test_every_change_of_structure_is_undone_exactly_even_if_asked_twice(post, path):
    before = path.snapshot()
    for address, data in every_edit(path).items():
        if not address.endswith("text/"):
            token = post(address, **data)["undo"]
            assert path.snapshot() != before
            for _ in range(2):
                assert "error" not in post("undo/", undo=token)
                assert path.snapshot() == before


def test_undo_keeps_what_others_wrote_since(post, path):
    water = ids(path)["water"]
    token = post(f"steps/{water}/move/", stage=ids(path)[2])["undo"]
    update_step(SYSTEM, path, water, {"note": {"en": "Theirs"}})
    post("undo/", undo=token)
    assert outline(path)[0] == ["flour", "water"]
    assert steps_of(path).get(uuid=water).texts("note")["en"] == "Theirs"


def test_undo_is_refused_where_someone_built_on_the_change(post, path):
    water, added = ids(path)["water"], post("stages/")["undo"]
    moved = post(f"steps/{water}/move/", stage=ids(path)[2])["undo"]
    move_step(SYSTEM, path, water, ids(path)[3], 0)
    for token in (moved, added):
        assert "not undone" in post("undo/", undo=token)["error"]
    assert outline(path) == [["flour"], ["salt"], [], ["water"]]


def test_a_stage_comes_back_without_a_deleted_article(post, path):
    token = post(f"stages/{ids(path)[0]}/remove/")["undo"]
    delete(SYSTEM, Article.objects.get(slug="flour"))
    assert "1 step did not come back" in post("undo/", undo=token)["warning"]
    assert outline(path) == [["water"], ["salt"], []]


def test_undo_does_not_reach_another_path(post, admin_client, path):
    token, other = post(f"stages/{ids(path)[0]}/remove/")["undo"], make_path("Cake", [])
    assert admin_client.post(url(other, "undo/"), {"undo": token}).status_code == 400


def test_only_another_editors_text_is_a_conflict(post, path):
    salt = ids(path)["salt"]
    address = f"steps/{salt}/text/"
    post(address, field="note", text="For ")
    assert "error" not in post(address, field="note", text="For taste", seen="For ")
    update_step(Actor(make_user("change_path", username="sari")), path, salt, {"note": {"en": "S"}})
    reply = post(address, field="note", text="Mine", seen="For taste")
    assert "sari" in reply["error"]
    assert reply["theirs"] == "S"


def test_a_duplicate_is_a_draft_with_the_same_text_and_new_ids(admin_client):
    path = make_path(live=True)
    admin_client.post(url(path, "duplicate/"))
    copy = Path.objects.get(slug="bread-copy")
    assert (copy.is_live, copy.guide, outline(copy)) == (False, fresh(path).guide, outline(path))
    assert not set(ids(copy).values()) & set(ids(path).values())
    assert steps_of(copy)[0].texts("note") == steps_of(path)[0].texts("note")


def test_undoing_a_move_writes_only_the_rows_that_moved():
    path = make_path(stages=[["Flour", "Water", "Salt"], ["Oven"]])
    before, step = list(steps_of(path).values()), steps_of(path)[1]
    with noting(SYSTEM, path, [step.uuid]) as shifts:
        move_step(SYSTEM, path, step.uuid, step.stage.uuid, 0)
    with CaptureQueriesContext(connection) as queries:
        undo(SYSTEM, path, shifts)
    assert list(steps_of(path).values()) == before
    (write,) = [q["sql"] for q in queries if q["sql"].startswith('INSERT INTO "readpaths_st')]
    assert ("Why water" in write, "Why salt" in write) == (True, False)
