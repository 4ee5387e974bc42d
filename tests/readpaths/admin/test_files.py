import pytest

from articles.actions.images import add_image, delete_image
from articles.actions.items import delete, update
from articles.actions.publish import publish_articles
from articles.actions.schedule import schedule_publish
from articles.actors import SYSTEM
from articles.errors import InUse
from articles.images.uses import uses_of
from articles.models import Image
from readpaths.actions.deleted import bring_back
from readpaths.actions.outline import add_stage, add_step
from readpaths.actions.restore import restore
from readpaths.actions.schedule import schedule_path
from readpaths.actions.site import update_site
from tests.editing import admin_url, client_as, client_with, messages, soup
from tests.factories import make_article, make_author, make_guide, make_path
from tests.pictures import PDF, named, upload
from tests.scheduling import day

pytestmark = pytest.mark.django_db

PLAIN = {"body": {"en": "Words."}}


@pytest.fixture
def image(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return add_image(SYSTEM, upload(name="<b>loaf.png"), "A round one")


def showing(image):
    return {"en": f"![]({image.thumbnail_url})"}


def in_a_stage(image):
    add_stage(SYSTEM, path := make_path(), {"summary": showing(image)})
    return path


def in_a_step(image):
    path = make_path()
    values = {"article": make_article("Salt"), "note": {"id": f'<a href="{image.url}">Roti</a>'}}
    add_step(SYSTEM, path, path.stages.get().uuid, values)
    return path


def only_live(image):
    return update(SYSTEM, make_article(body=showing(image), live=True), PLAIN)


def only_scheduled(image):
    schedule_publish(SYSTEM, article := make_article(body=showing(image)), day(2))
    return update(SYSTEM, article, PLAIN)


def only_scheduled_with_a_path(image):
    schedule_path(
        SYSTEM, make_path(stages=[[article := make_article(body=showing(image))]]), day(2)
    )
    return update(SYSTEM, article, PLAIN)


@pytest.mark.parametrize(
    ("use", "version"),
    [
        (lambda image: make_article(body=showing(image)), "draft"),
        (lambda image: make_article(cover=image.url), "draft"),
        (
            lambda image: update(SYSTEM, make_path(cover=image.url, live=True), {"cover": ""}),
            "live",
        ),
        (lambda image: make_guide(summary=showing(image)), "draft"),
        (lambda image: make_author(bio=showing(image)), "draft"),
        (lambda image: update_site(SYSTEM, {"about": showing(image)}), "live"),
        (lambda image: update_site(SYSTEM, {"logo": image}), "live"),
        (in_a_stage, "draft"),
        (in_a_step, "draft"),
        (only_live, "live"),
        (only_scheduled, "scheduled"),
        (only_scheduled_with_a_path, "scheduled"),
    ],
)
def test_a_file_in_use_cannot_be_deleted(image, use, version):
    user, spare = use(image), add_image(SYSTEM, named("slides.pdf", PDF))
    assert uses_of([image, spare]) == {image: {user: [version]}, spare: {}}
    with pytest.raises(InUse) as refusal:
        delete_image(SYSTEM, image)
    assert refusal.value.users == [user]


def test_the_screen_is_searched_and_says_what_uses_each_file(image):
    add_image(SYSTEM, named("slides.pdf", PDF))
    make_article(body=showing(image))

    def rows(client, words):
        found = soup(client.get("/admin/files/", {"q": words})).select("tbody tr")
        return [(row.a.text, row.td.text.strip()) for row in found]

    writer = client_as("Writer")
    assert rows(writer, "") == [("slides.pdf", "Not used"), ("<b>loaf.png", "Flour")]
    assert rows(writer, "ROUND\0") == [("<b>loaf.png", "Flour")]
    stranger = client_with("view_image")
    assert rows(stranger, "loaf") == [("<b>loaf.png", "Show more")]
    assert "Flour" not in stranger.get(f"/admin/files/{image.pk}/").text


def test_a_deletion_names_the_revisions_that_lose_the_file_and_restoring_one_says_so(
    image, tmp_path, django_capture_on_commit_callbacks
):
    article = only_live(image)
    publish_articles(SYSTEM, [article])
    gone = make_article("Salt", body=showing(image))
    gone_id = delete(SYSTEM, gone).item_id
    editor, url = client_as("Editor"), f"/admin/files/{image.pk}/"
    losers = [" ".join(row.text.split()) for row in soup(editor.get(url)).select(".rows li")]
    assert losers == ["Flour Revisions 1, 2", "Salt Deleted Revisions 1, 2"]
    with django_capture_on_commit_callbacks(execute=True):
        done = editor.post(f"{url}delete/", {"revisions": 4}, follow=True)
    assert messages(done) == ["“<b>loaf.png” was deleted."]
    assert (Image.objects.count(), list(tmp_path.iterdir())) == (0, [])
    for restored in (restore(SYSTEM, article, 1), bring_back(SYSTEM, type(gone), gone_id)):
        (warning,) = restored.warnings
        assert f"{image.thumbnail_url} has been deleted" in warning


def test_a_deletion_is_refused_if_a_colleague_used_the_file_meanwhile(image):
    editor, url = client_as("Editor"), f"/admin/files/{image.pk}/delete/"
    article = make_article(body=showing(image))
    refused = editor.post(url, {"revisions": 0}, follow=True)
    assert messages(refused) == ["“<b>loaf.png” is used by “Flour”."]
    assert soup(refused).select_one(".rows a")["href"] == admin_url(article)
    update(SYSTEM, article, PLAIN)
    assert "More revisions" in messages(editor.post(url, {"revisions": 0}, follow=True))[0]
    assert Image.objects.get() == image


def test_a_deleted_cover_is_not_restored(image):
    article = update(SYSTEM, make_article(cover=image.url), {"cover": ""})
    delete_image(SYSTEM, image)
    article, (warning,) = restore(SYSTEM, article, 1)
    assert (article.cover, "has been deleted" in warning) == ("", True)
