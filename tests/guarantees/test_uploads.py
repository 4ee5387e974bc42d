"""Uploads travel with their texts, and none is left behind without its row."""

import io
import os
import tempfile

import pytest
from django.core.management import call_command
from django.test import RequestFactory

from articles.actions.images import MAX_VIDEO_BYTES
from articles.models import Article, Image
from tests.pictures import MP4, PDF, WEBM, named, svg, upload

BODY = """![Flow](/img/flow.svg) [Slides](/slides.pdf#page=2)

<video controls poster="/img/still.png" src="/img/a.mp4"><source src="/img/a.webm"></video>

<video src="/img/absent.mp4"></video> ![](/img/huge.mp4)"""
KILLED_UPLOAD = """
import io, os
from django.db import transaction
from articles.actions.images import add_image
from articles.actors import SYSTEM
add_image(SYSTEM, io.BytesIO(b"%PDF-kept"))
with transaction.atomic():
    add_image(SYSTEM, io.BytesIO(b"%PDF-killed"))
    os.kill(os.getpid(), 9)
"""
KEEP_HOUSE = "from readpaths.jobs.housekeeping import keep_house; keep_house.call()"


def run(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()), stderr=output)
    return output.getvalue()


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.django_db(transaction=True)
def test_files_come_in_with_an_import_and_go_out_with_every_copy(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "media"
    files = {"flow.svg": svg(), "a.mp4": MP4, "a.webm": WEBM, "../slides.pdf": PDF, "huge.mp4": MP4}
    (images := tmp_path / "blog/static/img").mkdir(parents=True)
    for name, data in (files | {"still.png": upload().read()}).items():
        (images / name).write_bytes(data)
    os.truncate(images / "huge.mp4", MAX_VIDEO_BYTES + 5)
    (tmp_path / "blog/queues.md").write_text(f"# Queues\n\n{BODY}")

    report = run("import_articles", tmp_path / "blog", "--publish")
    assert "missing keep their addresses:\nqueues.md (line 7: /img/absent.mp4)" in report
    assert "huge.mp4: An image or a PDF can be at most 20 MB, and a video 100 MB" in report
    assert "Could not be converted" not in report
    body, stored = Article.objects.get().texts("body")["en"], contents(settings.MEDIA_ROOT)
    assert [image.url in body for image in Image.objects.all()] == [True] * 5
    assert ".pdf#page=2" in body

    run("export_articles", tmp_path / "export")
    whole = {image.picture.name: stored[image.picture.name] for image in Image.objects.all()}
    assert contents(tmp_path / "export/media") == whole
    run("import_articles", tmp_path / "export")
    assert (Article.objects.get().texts("body")["en"], Image.objects.count()) == (body, 5)

    run("build_static", tmp_path / "site")
    assert PDF in contents(tmp_path / "site/media").values()

    run("backup", tmp_path / "site.zip")
    settings.MEDIA_ROOT = tmp_path / "restored"
    run("restore", tmp_path / "site.zip", "--force")
    assert contents(settings.MEDIA_ROOT) == stored


@pytest.mark.prepared
def test_what_a_killed_upload_stored_is_swept_up_after_a_day_and_nothing_else(installation):
    installation.run("shell", "-c", KILLED_UPLOAD, check=False)
    media = installation.folder / "data/media"
    (media / f"{'0' * 32}.pdf").write_bytes(b"%PDF-unknown")
    installation.python(KEEP_HOUSE)
    assert b"%PDF-killed" in contents(media).values()
    for file in media.iterdir():
        os.utime(file, (0, 0))
    installation.python(KEEP_HOUSE)
    assert sorted(contents(media).values()) == [b"%PDF-kept", b"%PDF-unknown"]


def test_a_large_upload_waits_in_a_file_that_no_folder_lists(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    video = MP4.ljust(3_000_000)
    with RequestFactory().post("/", {"file": named("a.mp4", video)}).FILES["file"] as file:
        assert (file.read(), list(tmp_path.iterdir())) == (video, [])
