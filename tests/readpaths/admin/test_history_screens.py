import pytest
from django.urls import reverse

from articles.actions.items import delete, update
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM, Actor
from articles.models import Revision
from articles.publishing.revisions import add_revision
from readpaths.actions import outline
from readpaths.actions.publish import publish_path
from tests.factories import fresh, make_article, make_path, make_user

pytestmark = pytest.mark.django_db

SCRIPT = "<script>alert(1)</script>"


def url(name, *args):
    return reverse(f"admin:{name}", args=args)


def test_a_draft_is_compared_with_the_last_draft_and_a_publish_with_what_was_live(admin_client):
    article = make_article(live=True)
    update(Actor(make_user("change_article", username="ann")), article, {"title": {"en": "Rye"}})
    update(SYSTEM, article, {"minutes": 5})
    publish_articles(SYSTEM, [article])
    response = admin_client.get(url("article_history", article.pk))
    title, minutes = "Edited the title in English", "Set minutes to read to “5”"
    entries = response.context["entries"]
    told = [[change.sentence for change in entry.changes] for entry in entries]
    assert told == [[title, minutes], [minutes], [title], [], []]
    assert [entry.is_live for entry in entries] == [True, False, False, False, False]
    assert "<bdi>ann</bdi>" in response.text


def test_long_histories_are_paged_whatever_their_reasons(admin_client):
    article = make_article()
    for _ in range(20):
        add_revision(SYSTEM, article, "unheard-of", {})
    address = url("article_history", article.pk)
    assert "unheard-of" in admin_client.get(address).text
    for page in ("2", "99"):
        [entry] = admin_client.get(address, {"page": page}).context["entries"]
        assert entry.revision.number == 1


def test_a_revision_with_many_changes_links_to_them_all(admin_client):
    path = make_path(stages=[[], *"ABCDE"])
    address = url("path_revision", path.pk, 2)
    assert f'{address}">3 more changes' in admin_client.get(url("path_history", path.pk)).text
    assert "Added “E” to stage 6" in admin_client.get(address).text


def test_markup_stays_text_and_looking_changes_nothing(admin_client):
    path = make_path(SCRIPT, stages=[[SCRIPT]], live=True)
    actor = Actor(make_user(is_superuser=True, first_name=SCRIPT))
    outline.update_step(actor, path, outline.steps_of(path).get().uuid, {"note": {"en": SCRIPT}})
    delete(actor, make_article(SCRIPT))
    before = list(Revision.objects.values())
    screens = [url("path_history", path.pk), url("path_discard", path.pk), url("article_deleted")]
    for address in (*screens, url("path_revision", path.pk, 4)):
        text = admin_client.get(address).text
        assert "&lt;script&gt;" in text
        assert "<script>" not in text
    assert admin_client.get(url("path_restore", path.pk, 1)).status_code == 405
    assert admin_client.get(url("path_bring_back", path.pk)).status_code == 405
    assert list(Revision.objects.values()) == before


@pytest.mark.parametrize("number", [3, 10**30])
def test_a_revision_that_the_item_does_not_have_is_not_found(admin_client, number):
    publish_path(SYSTEM, make_path())
    path = make_path("Other", stages=[])
    assert admin_client.get(url("path_revision", path.pk, number)).status_code == 404
    assert admin_client.post(url("path_restore", path.pk, number)).status_code == 404


@pytest.mark.parametrize(
    ("verbs", "statuses"),
    [
        ([], [403, 403, 403, 403, 403]),
        (["view"], [200, 403, 403, 403, 403]),
        (["change", "add"], [200, 302, 302, 403, 403]),
        (["delete"], [403, 403, 403, 403, 403]),
        (["delete", "add"], [403, 403, 403, 200, 302]),
    ],
)
def test_each_screen_takes_its_permissions(client, verbs, statuses):
    article, gone = make_article(live=True), make_article("Gone")
    delete(SYSTEM, gone)
    client.force_login(make_user(*(f"{verb}_article" for verb in verbs)))
    responses = [
        client.get(url("article_history", article.pk)),
        client.post(url("article_restore", article.pk, 1)),
        client.post(url("article_discard", article.pk)),
        client.get(url("article_deleted")),
        client.post(url("article_bring_back", gone.pk)),
    ]
    assert [response.status_code for response in responses] == statuses


def test_a_restore_says_what_it_could_not_bring_back(admin_client):
    article = make_article()
    update(SYSTEM, article, {"slug": "rye", "minutes": 3})
    make_article("Rival", slug="flour")
    response = admin_client.post(url("article_restore", article.pk, 1), follow=True)
    assert "belongs to “Rival”" in response.text
    assert (fresh(article).slug, fresh(article).minutes) == ("rye", None)
