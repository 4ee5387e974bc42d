import io
import json
import zipfile

import pytest
from django.db import transaction

from articles.actions.images import add_image
from articles.actors import SYSTEM
from articles.models import Image
from readpaths.web.exports import export_path
from tests.factories import make_article, make_path
from tests.pictures import PDF, WEBM, named, upload
from tests.readpaths.exchange.files import bring, draft, state, steps

pytestmark = pytest.mark.django_db


def illustrated():
    files = upload(), upload(file_format="JPEG"), named("a.webm", WEBM), named("Slides.pdf", PDF)
    picture, cover, video, slides = (add_image(SYSTEM, file, "Teal") for file in files)
    add_image(SYSTEM, upload(file_format="GIF"))
    body = f"![A]({picture.url})\n\n![B]({video.url})"
    article = make_article(body={"en": body}, cover=cover.url)
    return make_path(stages=[[article]], intro={"en": f"[Slides]({slides.url})"}, cover=picture.url)


@pytest.fixture
def exports():
    """By format, from a site that is then emptied again."""
    with transaction.atomic():
        path = illustrated()
        result = {format: export_path(path, format) for format in ("zip", "json", "csv")}
        transaction.set_rollback(True)
    return result


def test_a_zip_holds_the_document_and_the_files_that_it_uses(exports):
    archive = zipfile.ZipFile(io.BytesIO(exports["zip"]))
    assert json.loads(archive.read("path.json")) == json.loads(exports["json"])
    files = [name for name in archive.namelist() if name.startswith("media/")]
    assert sorted(name.rpartition(".")[2] for name in files) == ["jpg", "pdf", "png", "webm"]


def test_a_zip_brings_its_files_to_another_site_once(exports):
    assert bring(exports["zip"], dry_run=True).warnings == []
    assert not Image.objects.exists()

    assert bring(exports["zip"]).warnings == []
    files = {image.url.rpartition(".")[2]: image for image in Image.objects.all()}
    path = draft()
    article = steps(path)[0]["article"]
    assert article["body"] == {"en": f"![A]({files['png'].url})\n\n![B]({files['webm'].url})"}
    assert (article["cover"], path["cover"]) == (files["jpg"].url, files["png"].url)
    assert path["intro"] == {"en": f"[Slides]({files['pdf'].url})"}
    assert (files["pdf"].name, files["pdf"].alt) == ("Slides.pdf", "Teal")

    before = state()
    assert bring(exports["zip"]).warnings == []
    assert (state(), Image.objects.count()) == (before, 4)


@pytest.mark.parametrize("format", ["json", "csv"])
def test_an_export_without_its_files_names_those_that_are_missing(exports, format):
    missing, covers = bring(exports[format]).warnings
    assert all(word in missing for word in (".png", ".webm", ".pdf", "--format zip"))
    assert ".jpg" in covers


@pytest.mark.parametrize("format", ["zip", "json", "csv"])
def test_nothing_is_missing_on_the_site_that_it_came_from(format):
    assert bring(export_path(illustrated(), format)).warnings == []
