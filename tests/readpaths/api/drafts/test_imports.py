import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.models import Article
from readpaths.exchange import preview
from readpaths.models import Import, Path, UploadPart
from tests.readpaths.admin.test_imports import OUTLINE, posts, work
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db


def send(client, data, name="docs.zip", **fields):
    fields["file"] = SimpleUploadedFile(name, data)
    return client.post(f"{DRAFTS}imports/", fields, format="multipart")


def live():
    return {article.slug for article in Article.objects.all() if article.is_live}


def test_a_zip_is_imported_published_and_pruned():
    client = TokenClient()
    response = send(client, posts("Rye", "Oats", "Spelt"), publish="true")
    assert (response.status_code, response.json()["created"]) == (201, 3)
    assert client.get(response["Location"]).json() == response.json()
    update(SYSTEM, Article.objects.get(slug="rye"), {"body": {"en": "Ours."}})
    result = send(client, posts("Rye", "Oats"), publish="true", prune="true").json()
    assert (result["left"], result["changed"], live()) == (["spelt"], 0, {"rye", "oats"})


def test_a_path_is_tried_out_and_then_imported():
    client = TokenClient()
    for dry_run, slug in (("true", None), ("false", "bread")):
        result = send(client, OUTLINE.encode(), "bread.md", guide="baking", dry_run=dry_run).json()
        assert (result["path"], result["total"], Path.objects.exists()) == (slug, 3, bool(slug))


def test_a_big_import_is_a_job_that_only_its_sender_can_follow(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(preview, "BIG_COUNT", 1)
    client = TokenClient()
    response = send(client, posts("Rye", "Oats"), publish="true")
    assert (response.status_code, response.json()["detail"]) == (202, "No job worker is running.")
    work()
    assert (client.get(response["Location"]).json()["state"], live()) == ("done", {"rye", "oats"})
    assert TokenClient().get(response["Location"]).status_code == 404
    assert client.get(f"{DRAFTS}imports/nonsense/").status_code == 404


@pytest.mark.parametrize("flag", ["publish", "prune"])
def test_what_readers_would_see_needs_the_scope_to_publish(flag):
    assert send(TokenClient(scope="write"), posts("Rye"), **{flag: "true"}).status_code == 403


def test_bad_input_is_pointed_at_and_leaves_nothing():
    client = TokenClient()
    assert pointers(send(client, b"PK\3\4 cut short")) == ["/file"]
    assert pointers(send(client, posts("Rye"), publsh="true")) == ["/publsh"]
    assert pointers(send(client, posts("Rye"), prune="perhaps")) == ["/prune"]
    assert (Import.objects.count(), UploadPart.objects.count()) == (0, 0)


def test_two_sites_with_a_few_pages_in_common_do_not_prune_each_other():
    client, common = TokenClient(), ("Conduct", "Help")
    sites = [posts(*common, "Rye", "Oats", "Spelt"), posts(*common, "Gas", "Wood", "Coal")]
    for site in sites * 2:
        assert send(client, site, publish="true", prune="true").json()["left"] == []
    assert len(live()) == Article.objects.count() == 8
