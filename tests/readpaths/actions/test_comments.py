import datetime

import pytest
from django.utils import timezone

from articles.actions.items import delete, update
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Invalid, Missing, Refused
from articles.models import Revision
from articles.publishing.revisions import KEPT
from readpaths.actions import comments, outline, sharing
from readpaths.actions.comments import Guest, reopen, reply, resolve, start_thread
from readpaths.actions.deleted import bring_back, purge_deleted
from readpaths.actions.paths import duplicate_path
from readpaths.actions.undo import noting, undo
from readpaths.models import Comment, Path, Thread
from readpaths.upkeep.comments import (
    recent_open_threads,
)
from tests.factories import fresh, make_article, make_member, make_path, make_translator, make_user
from tests.threads import threads_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def path():
    return make_path(stages=[["Flour", "Water"], ["Oven"]])


@pytest.fixture
def step(path):
    return path.stages.first().steps.first()


@pytest.fixture
def writer():
    return Actor(make_member("Writer"))


@pytest.fixture
def guest(path):
    return Guest(sharing.share(SYSTEM, path, allows_comments=True), "Guest")


def where(item):
    return [(each.label, each.title, each.is_gone) for each in threads_of(item)]


def let_time_pass():
    Comment.objects.update(created_at=timezone.now() - datetime.timedelta(hours=1))


def test_a_thread_follows_its_step_to_another_stage_out_of_the_path_and_back(path, step, writer):
    start_thread(writer, path, "Too early?", part=step.uuid)
    last = path.stages.last()
    outline.move_step(SYSTEM, path, step.uuid, last.uuid, None)
    assert where(path) == [("Step 3", "Flour", False)]
    with noting(SYSTEM, path, [step.uuid]) as shifts:
        outline.remove_step(SYSTEM, path, step.uuid)
    assert where(path) == [("Removed step", "Flour", True)]
    undo(SYSTEM, path, shifts)
    assert where(path) == [("Step 3", "Flour", False)]
    assert where(duplicate_path(SYSTEM, path)) == []


def test_a_thread_on_a_stage_keeps_its_title_when_it_goes(path, writer):
    stage = path.stages.last()
    start_thread(writer, path, "Judulnya?", part=stage.uuid, language="id")
    assert where(path) == [("Stage 2", "Bab 2", False)]
    outline.remove_stage(SYSTEM, path, stage.uuid)
    assert where(path) == [("Removed stage", "Bab 2", True)]


def test_a_passage_is_followed_and_its_quote_is_kept(writer):
    article = make_article(body={"en": "Mix it. Let it **rest** for an hour. Bake."})
    start_thread(writer, article, "Longer?", quote="Let it rest for an hour.", before="Mix it. ")
    body = "Weigh it. Mix it. Let it **rest** for about an hour. Bake."
    update(SYSTEM, article, {"body": {"en": body}})
    assert body[slice(*threads_of(article)[0].span)] == "Let it **rest** for about an hour"
    update(SYSTEM, article, {"body": {"en": "Mix it. Bake."}})
    [found] = threads_of(article)
    assert (found.is_gone, found.thread.quote) == (True, "Let it rest for an hour.")


def test_threads_come_back_with_their_item_and_are_purged_with_it(path, step, writer):
    thread = start_thread(writer, path, "Why?", part=step.uuid)
    delete(SYSTEM, path)
    assert recent_open_threads(writer) == []
    with pytest.raises(Missing):
        reply(writer, fresh(thread), "Hello?")
    assert where(bring_back(SYSTEM, Path, path.pk).item) == [("Step 1", "Flour", False)]
    delete(SYSTEM, path)
    Revision.objects.update(updated_at=timezone.now() - KEPT)
    purge_deleted()
    assert not Comment.objects.exists()


def test_open_threads_are_counted_and_listed_for_those_who_see_the_item(path, step, writer):
    first = start_thread(writer, path, "One", part=step.uuid)
    second = start_thread(writer, step.article, "Two")
    resolve(writer, start_thread(writer, path, "Three"))
    reply(writer, first, "Four")
    assert [each.part for each in Thread.objects.of(path).open()] == [str(step.uuid)]
    assert Thread.objects.of(step.article).open().count() == 1
    assert [each.thread for each in recent_open_threads(writer)] == [first, second]
    limited = Actor(make_user("view_article"))
    assert [each.thread for each in recent_open_threads(limited)] == [second]


def test_a_double_submit_makes_one_comment(path, writer, guest):
    for author in (writer, guest):
        thread = start_thread(author, path, "Why?")
        assert start_thread(author, path, "Why?") == thread
        answer = reply(author, thread, "Well?")
        let_time_pass()
        assert reply(author, thread, "Well?") == answer
    assert Comment.objects.count() == 4


def test_the_same_words_can_be_said_again_later_or_elsewhere(path, step, writer):
    thread = start_thread(writer, path, "Why?")
    assert start_thread(writer, path, "Why?", part=step.uuid) != thread
    first = reply(writer, thread, "Done")
    reply(SYSTEM, thread, "Not yet")
    let_time_pass()
    assert reply(writer, thread, "Done") != first


def test_a_reply_reopens_and_an_unseen_one_stops_resolving(path, writer, guest):
    thread = start_thread(guest, path, "Why?")
    seen = thread.comments.get().pk
    assert resolve(writer, thread, seen=seen).resolved_by == writer.name
    reply(guest, thread, "Still unclear")
    with pytest.raises(Refused, match="just replied"):
        resolve(writer, thread, seen=seen)
    assert fresh(thread).resolved_at is None


def test_a_translator_resolves_their_own_threads_and_those_in_their_languages(path, writer):
    translator = Actor(make_translator("id"))
    resolve(translator, start_thread(translator, path, "What does this mean?"))
    reopen(translator, start_thread(writer, path, "Typo", language="id"))
    other = start_thread(writer, path, "Shorten this")
    reply(translator, other, "Yes, please")
    with pytest.raises(Forbidden):
        resolve(translator, other)


@pytest.mark.parametrize("permissions", [["change_path"], ["add_comment", "view_article"]])
def test_commenting_needs_its_permission_and_sight_of_the_item(path, permissions):
    with pytest.raises(Forbidden):
        start_thread(Actor(make_user(*permissions)), path, "Why?")


def test_people_delete_their_own_comments_and_editors_delete_any(path, writer, guest):
    thread = start_thread(guest, path, "Spam")
    own = reply(writer, thread, "Oops")
    with pytest.raises(Forbidden):
        comments.delete_thread(writer, thread)
    assert thread.comments.count() == 2
    comments.delete_comment(writer, own)
    comments.delete_comment(Actor(make_member("Editor")), thread.comments.get())
    assert not Thread.objects.exists()


@pytest.mark.parametrize(
    ("values", "pointer"),
    [
        ({"text": " \n"}, "/text"),
        ({"text": "x" * 5001}, "/text"),
        ({"text": "a\0"}, "/text"),
        ({"part": "nonsense"}, "/part"),
        ({"language": "xx"}, "/language"),
        ({"quote": "x" * 2001}, "/quote"),
        ({"quote": "x", "after": "\ud800"}, "/after"),
    ],
)
def test_bad_input_is_named(path, writer, values, pointer):
    with pytest.raises(Invalid) as refusal:
        start_thread(writer, path, **{"text": "Why?"} | values)
    assert refusal.value.problems[0].pointer == pointer


def test_a_guest_reaches_only_what_their_link_shows(path, step, writer, guest):
    start_thread(guest, step.article, "Fine")
    for item in (make_article("Secret"), make_path("Other", stages=[])):
        with pytest.raises(Missing):
            start_thread(guest, item, "Hello")
    with pytest.raises(Missing):
        reply(guest, start_thread(writer, path, "Between us"), "Hello")
    with pytest.raises(Forbidden):
        start_thread(Guest(sharing.share(SYSTEM, path), "Guest"), path, "Hello")


def test_a_thread_outlives_its_link_and_its_author(path, writer, guest):
    thread = start_thread(guest, path, "Why?")
    reply(writer, thread, "Because")
    name = writer.name
    writer.user.delete()
    sharing.revoke(SYSTEM, path, guest.link.pk)
    assert [each.author for each in threads_of(path)[0].comments] == ["Guest “Guest”", name]
    with pytest.raises(Forbidden):
        reply(guest, thread, "Hello?")


def test_a_link_takes_only_so_many_comments(path, writer, guest, monkeypatch):
    monkeypatch.setattr(comments, "GUEST_COMMENTS_A_LINK", 11)
    threads = [start_thread(Guest(guest.link, f"Guest {n}"), path, "Hi") for n in range(10)]
    with pytest.raises(comments.TooManyComments):
        reply(guest, threads[0], "More")
    reply(writer, threads[0], "Editors are not counted")
    let_time_pass()
    reply(guest, threads[0], "More")
    with pytest.raises(Refused, match="no more comments"):
        start_thread(guest, path, "Even more")
