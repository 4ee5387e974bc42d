import io
import shutil
import socket
import sys
import zipfile
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import transaction
from django.urls import reverse

from articles.actions.images import add_image, delete_image
from articles.actors import SYSTEM
from articles.errors import Unavailable
from articles.images.leftovers import discard_leftovers
from articles.models import Image
from config import s3, services
from tests.buckets import bucket_variables, running_bucket
from tests.factories import make_article, make_path
from tests.installation import free_port
from tests.pictures import MP4, named, svg, upload
from tests.scheduling import day

BOOK = "/en/baking/bread/book.epub"


@pytest.fixture
def use(settings, monkeypatch):
    def use(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        settings.STORAGES = settings.STORAGES | {"default": services.image_storage()}

    return use


def illustrated_path():
    image = add_image(SYSTEM, upload())
    make_path("Bread", [[make_article(body={"en": f"![A loaf]({image.url})"})]], live=True)
    return image


def zipped(response):
    with zipfile.ZipFile(io.BytesIO(response.getvalue())) as archive:
        return [archive.read(name) for name in archive.namelist()]


@pytest.mark.django_db(transaction=True)
def test_images_in_a_bucket_reach_readers_books_exports_and_static_sites(
    use, admin_client, client, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path / "unused"
    with running_bucket() as variables:
        use(variables)
        image = illustrated_path()
        keys = {each.key for each in default_storage.bucket.objects.all()}
        assert keys == {f"site/images/{name}" for name in image.picture.files.values()}
        assert not settings.MEDIA_ROOT.exists()

        served = client.get(image.url).content
        assert served.startswith(b"\x89PNG")
        assert client.get(image.url.replace(image.token, "0" * 32)).status_code == 404
        assert served in zipped(client.get(BOOK))
        assert served in zipped(admin_client.get(reverse("admin:articles_export")))
        call_command("build_static", tmp_path / "site", stdout=io.StringIO(), stderr=io.StringIO())
        assert (tmp_path / "site" / image.url[1:]).read_bytes() == served

        use(variables | {"READPATHS_S3_BUCKET": "misspelt"})
        assert client.get(image.url).status_code == 503


@pytest.mark.django_db(transaction=True)
def test_a_bucket_gives_parts_of_a_video_and_lets_go_of_deleted_files(use, client):
    with running_bucket() as variables:
        use(variables)
        video, drawing = (add_image(SYSTEM, named("a", data)) for data in (MP4, svg()))
        part = client.get(video.url, headers={"Range": "bytes=4-11"})
        assert (part.status_code, part.getvalue()) == (206, b"ftypisom")
        assert client.get(video.url.replace(video.token, "0" * 32)).status_code == 404
        assert "sandbox" in client.get(drawing.url)["Content-Security-Policy"]
        stored = default_storage.bucket.Object(f"site/images/{drawing.picture.name}")
        assert stored.content_disposition == "attachment"
        delete_image(SYSTEM, video)
        with transaction.atomic():
            add_image(SYSTEM, upload())
            transaction.set_rollback(True)
        with mock.patch("django.utils.timezone.now", return_value=day(2)):
            discard_leftovers()
        assert default_storage.listdir("")[1] == [drawing.picture.name]


def test_without_its_bucket_the_site_is_read_and_says_what_is_wrong(use, admin_client, client):
    image = illustrated_path()
    use(bucket_variables(free_port()))
    assert client.get("/en/baking/bread/").status_code == 200
    for response in (
        client.get(image.url),
        client.get(BOOK),
        admin_client.get(reverse("admin:articles_export")),
        admin_client.post(reverse("admin:upload_image"), {"file": upload(file_format="JPEG")}),
    ):
        assert response.status_code == 503
        assert "image storage cannot be used" in response.text
        assert "immutable" not in response.get("Cache-Control", "")
    assert list(Image.objects.all()) == [image]


def test_an_endpoint_may_have_a_path(use, website):
    website.page("/Storage/v1/s3/images/site/images/file", "content")
    endpoint = {"READPATHS_S3_ENDPOINT": f"http://{website.host}/Storage/v1/s3/"}
    use(bucket_variables(website.server_port) | endpoint)
    assert default_storage.open("file").read() == b"content"


def test_a_silent_server_is_given_up_on_and_left_alone_for_a_while(use, monkeypatch, caplog):
    monkeypatch.setattr(s3, "ANSWER_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        use(bucket_variables(silent.getsockname()[1]))
        for _request in range(3):
            with pytest.raises(Unavailable):
                default_storage.open("file")
    assert caplog.text.count("cannot be used: Read timeout") == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BUCKET", ""),
        ("BUCKET", "s3://images"),
        ("ENDPOINT", ""),
        ("ENDPOINT", "127.0.0.1"),
        ("ENDPOINT", "http://127.0.0.1/s3?key=hunter2"),
        ("ENDPOINT", "http://access:hunter2@127.0.0.1/s3"),
        ("REGION", "far away"),
        ("PREFIX", "../images"),
        ("ACCESS_KEY", ""),
        ("SECRET_KEY", "hunter2 é"),
        ("AWS_CREDENTIALS", "perhaps"),
    ],
)
def test_a_bad_setting_is_refused_by_its_name(use, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^READPATHS_S3_{name}: ") as refusal:
        use(bucket_variables(free_port()) | {f"READPATHS_S3_{name}": value})
    assert "hunter2" not in str(refusal.value)


def test_a_missing_extra_is_named(use, monkeypatch):
    monkeypatch.setitem(sys.modules, "storages", None)
    with pytest.raises(ImproperlyConfigured, match=r"^READPATHS_S3_BUCKET: .*readpaths\[s3\]"):
        use(bucket_variables(free_port()))


def test_boto3_finds_its_own_credentials_only_when_asked_to(use):
    variables = bucket_variables(free_port()) | {
        "READPATHS_S3_ACCESS_KEY": "",
        "READPATHS_S3_SECRET_KEY": "",
        "AWS_ACCESS_KEY_ID": "found",
        "AWS_SECRET_ACCESS_KEY": "found",
    }
    with pytest.raises(ImproperlyConfigured, match=r"^READPATHS_S3_ACCESS_KEY: "):
        use(variables)
    use(variables | {"READPATHS_S3_AWS_CREDENTIALS": "on"})
    assert default_storage.access_key == "found"


@pytest.mark.django_db(transaction=True)
def test_a_backup_carries_images_into_a_bucket_and_out_again(use, settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "media"
    illustrated_path()
    files = {f"media/{file.name}": file.read_bytes() for file in settings.MEDIA_ROOT.iterdir()}
    call_command("backup", tmp_path / "local.zip")
    shutil.rmtree(settings.MEDIA_ROOT)
    with running_bucket() as variables:
        use(variables)
        call_command("restore", tmp_path / "local.zip", force=True)
        call_command("backup", tmp_path / "bucket.zip")
    with zipfile.ZipFile(tmp_path / "bucket.zip") as archive:
        assert {name: archive.read(name) for name in files} == files
    assert len(files) == 3
    assert not settings.MEDIA_ROOT.exists()
