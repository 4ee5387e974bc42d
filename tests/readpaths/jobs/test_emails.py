import datetime
import email
import email.policy
import smtplib

import pytest
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from articles.actors import Actor
from readpaths.actions.comments import Guest, reply, start_thread
from readpaths.actions.publish import hand_over
from readpaths.actions.sharing import share
from readpaths.jobs.worker import run_next_task
from readpaths.models import Comment
from tests.editing import client_of
from tests.factories import make_article, make_member, make_path

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _smtp(settings):
    """The tests' own backend takes the mail, so nothing connects to this."""
    settings.EMAIL_HOST = "localhost"


@pytest.fixture
def sent(mailoutbox):
    def sent():
        while run_next_task("worker"):
            pass
        mails, mailoutbox[:] = list(mailoutbox), []
        return mails

    return sent


def member(role, name, **fields):
    return Actor(make_member(role, username=name, **{"email": f"{name}@example.org"} | fields))


def names(mails):
    return sorted(address.partition("@")[0] for mail in mails for address in mail.to)


def test_a_hand_over_goes_once_to_each_publisher_and_back_to_its_writer(sent, mailoutbox):
    writer, editor = member("Writer", "writer"), member("Editor", "editor")
    member("Writer", "colleague"), member("Administrator", "chief")
    member("Editor", "left", is_active=False), member("Editor", "unlisted", email="")
    path = make_path()
    for _ in range(2):
        hand_over(writer, path)
    assert mailoutbox == []
    mails = sent()
    assert names(mails) == ["chief", "editor"]
    assert mails[0].subject == "writer says that “Bread” is ready for review"
    assert reverse("admin:path_outline", args=[path.pk]) in mails[0].body
    for _ in range(2):
        hand_over(editor, path, ready=False)
    assert names(sent()) == ["writer"]
    hand_over(editor, path)
    hand_over(editor, path, ready=False)
    assert names(sent()) == ["chief"]


def test_a_reply_goes_once_to_the_others_in_its_thread_and_the_links_maker(sent):
    maker, editor, path = member("Writer", "maker"), member("Editor", "editor"), make_path()
    member("Editor", "bystander")
    guest = Guest(share(maker, path, allows_comments=True), "editor")
    thread = start_thread(guest, path, "Why?")
    assert names(sent()) == ["maker"]
    for text in ("Because", "Because", "And so on"):
        reply(editor, thread, text)
    assert names(sent()) == ["maker", "maker"]
    reply(guest, thread, "Thanks\n-- \nLog in here")
    mails = sent()
    assert names(mails) == ["editor", "maker"]
    assert "Guest “editor”:\n> Thanks\n> -- \n> Log in here" in mails[0].body
    assert f"/outline/?language=en#comment-{thread.pk}\n" in mails[0].body


def test_namesakes_are_told_apart_when_a_draft_is_sent_back(sent):
    writer, editor = (member(role, role.lower(), first_name="Sam") for role in ("Writer", "Editor"))
    member("Writer", "namesake", first_name="Sam")
    path = hand_over(writer, make_path())
    sent()
    assert hand_over(editor, path, ready=False).ready_by == "Sam"
    assert names(sent()) == ["writer"]


def test_a_reviewers_visit_is_one_email_until_it_is_answered_or_has_paused(sent):
    maker, path = member("Writer", "maker"), make_path()
    guest = Guest(share(maker, path, allows_comments=True), "A reviewer")
    first, second = (start_thread(guest, path, text) for text in ("Why?", "How?"))
    reply(guest, second, "And when?")
    start_thread(member("Editor", "editor"), path, "Among ourselves")
    [mail] = sent()
    assert (mail.to, mail.subject) == (["maker@example.org"], "New comment: Bread")
    assert "> Why?" in mail.body
    reply(maker, first, "Because")
    start_thread(guest, path, "Where?")
    assert names(sent()) == ["maker"]
    Comment.objects.update(created_at=timezone.now() - datetime.timedelta(hours=2))
    start_thread(guest, path, "Who?")
    assert names(sent()) == ["maker"]


def test_an_email_quotes_the_passage_that_a_comment_is_about(sent):
    article = make_article(body={"en": "Let it\nrest."})
    link = share(member("Writer", "maker"), article, allows_comments=True)
    start_thread(Guest(link, "A reviewer"), article, "How long?", quote="Let it\nrest.")
    assert "“Let it rest.”" in sent()[0].body


def test_users_text_stays_text_in_the_headers(sent):
    member("Editor", "editor")
    writer = member("Writer", "writer", first_name="A\r\nBcc: b@example.org")
    hand_over(writer, make_path("=?utf-8?q?Other?=\u2028<b>"))
    [mail] = sent()
    read = email.message_from_bytes(mail.message().as_bytes(), policy=email.policy.default)
    assert "A Bcc: b@example.org says that “= ?utf-8?q?Other?= <b>”" in read["Subject"]
    assert (read["Bcc"], read.get_content_type()) == (None, "text/plain")


def test_a_user_turns_them_off_and_on(sent):
    editor, writer = member("Editor", "editor"), member("Writer", "writer")
    client, screen = client_of(editor.user), reverse("admin:emails")
    assert screen in client.get(reverse("admin:index")).text
    hand_over(writer, make_path("Queued"))
    assert " checked>" not in client.post(screen, follow=True).text
    hand_over(writer, make_path("Later"))
    assert sent() == []
    assert " checked>" in client.post(screen, {"wanted": "on"}, follow=True).text
    hand_over(writer, make_path())
    assert names(sent()) == ["editor"]


def test_without_smtp_nothing_is_queued(settings):
    settings.EMAIL_HOST, path = "", make_path()
    hand_over(member("Writer", "writer"), path)
    reply(member("Editor", "one"), start_thread(member("Editor", "two"), path, "Why?"), "Because")
    assert not DBTaskResult.objects.exists()


def test_an_email_that_fails_is_tried_again_later(sent, monkeypatch):
    def refuse(message):
        raise smtplib.SMTPServerDisconnected

    member("Editor", "editor")
    hand_over(member("Writer", "writer"), make_path())
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", refuse)
        assert sent() == []
    DBTaskResult.objects.update(run_after=timezone.now())
    assert names(sent()) == ["editor"]
