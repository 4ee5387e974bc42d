import hashlib
import io
import json
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection, connections

from articles.actions.items import delete
from articles.actors import SYSTEM
from articles.models import Article, Image, Revision
from articles.publishing.version import content_version
from readpaths.actions.comments import Guest, reply, start_thread
from readpaths.actions.sharing import share
from readpaths.management.backups import tables
from readpaths.management.backups.save import save_backup
from readpaths.management.database import prepare_database
from tests.factories import make_article
from tests.installation import Installation
from tests.stored_sites import ROOT
from tests.stored_sites.content import fill
from tests.threads import threads_of

pytestmark = pytest.mark.django_db(transaction=True)

# It makes SQLite copy a table, and leaves no column for what an old backup calls `alt`.
LATER_MIGRATION = """
from django.db import migrations, models
def shout(apps, editor):
    for image in apps.get_model("articles", "Image").objects.all():
        image.caption = image.caption.upper()
        image.save()
class Migration(migrations.Migration):
    dependencies = [("articles", %r)]
    operations = [
        migrations.RenameField("image", "alt", "caption"),
        migrations.RunPython(shout),
        migrations.AlterField("article", "minutes", models.BigIntegerField(null=True)),
    ]
"""


@pytest.fixture(autouse=True)
def data(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.MEDIA_ROOT = tmp_path / "data/media"
    settings.DATA_DIR.mkdir()
    return settings.DATA_DIR


@pytest.fixture
def facts():
    prepare_database()
    return fill()


@pytest.fixture
def backup(facts, data, tmp_path):
    (data / "static").mkdir()
    (data / "static/own.css").write_text("p { color: teal }")
    run("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


@pytest.fixture
def later_release(backup, settings, tmp_path, monkeypatch):
    """Adds a migration. Afterwards it goes back to this release, as an operator would."""
    package = tmp_path / "code/later_migrations"
    shutil.copytree(ROOT / "articles/migrations", package)
    last = max(file.stem for file in package.glob("0*.py"))
    (package / "9000_later.py").write_text(LATER_MIGRATION % last)
    monkeypatch.syspath_prepend(package.parent)
    settings.MIGRATION_MODULES = {"articles": package.name}
    yield
    settings.MIGRATION_MODULES = {}
    for name in [name for name in sys.modules if name.startswith(package.name)]:
        del sys.modules[name]
    try:
        with pytest.raises(CommandError, match="upgraded by a newer release"):
            run("rebuild_search")
    finally:
        run("restore", backup, "--force")


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=output)
    return output.getvalue()


def rows():
    """All that a restore has to bring back exactly."""
    models = filter(tables.is_kept, tables.tables_of(apps).values())
    found = {
        model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models
    }
    del found["articles.ContentVersion"]
    return found


def files_in(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != "setup.lock")
    return {file: file.read_bytes() for file in files}


def captions():
    with connection.cursor() as cursor:
        cursor.execute("SELECT caption FROM articles_image")
        return cursor.fetchall()


def rewritten(backup, members=(), *, vouch=True, **fields):
    """A copy with other members, or other fields in its manifest. None removes a member."""
    with ZipFile(backup) as old:
        content = {name: old.read(name) for name in old.namelist()}
    manifest = json.loads(content["manifest.json"]) | fields
    for name, data in dict(members).items():
        content[name] = data
        if vouch:
            manifest["checksums"][name] = hashlib.sha256(data).hexdigest()
    content["manifest.json"] = json.dumps(manifest)
    with ZipFile(output := io.BytesIO(), "w") as new:
        for name, data in content.items():
            if data is not None:
                new.writestr(name, data)
    return output.getvalue()


def test_a_restore_brings_back_every_row_and_file(backup, facts, data, client):
    before, files, version = rows(), files_in(data), content_version()
    newer = make_article("Written after the backup", live=True)
    client.force_login(User.objects.first())
    shutil.rmtree(data / "media")
    (data / "static/own.css").write_text("changed")

    assert "1 path, 2 articles, 1 image, 2 users" in run("restore", backup, "--force")

    assert rows() == before
    assert files.items() <= files_in(data).items()
    assert content_version() != version
    assert not Session.objects.exists()
    assert client.get("/api/v1/search/?q=oolong").json()["count"] == 1
    assert client.get("/api/v1/search/?q=written").json()["count"] == 0
    assert make_article().pk > newer.pk > facts["deleted_id"]
    assert backup.stat().st_mode & 0o777 == 0o600


def test_what_cannot_be_restored_changes_nothing(backup, data, tmp_path):
    whole, images = backup.read_bytes(), "tables/articles_image.jsonl"
    with ZipFile(backup) as file:
        middle = file.getinfo("tables/articles_revision.jsonl").header_offset + 200
        ZipFile(empty := io.BytesIO(), "w").close()
    refusals = [
        (b"", "not a Readpaths backup"),
        (empty.getvalue(), "not a Readpaths backup"),
        (whole[:-100], "cut short"),
        (whole[:middle] + b"\0\0\0\0" + whole[middle + 4 :], "damaged"),
        (rewritten(backup, {images: b"[]"}, vouch=False), "does not match its checksum"),
        (rewritten(backup, {images: None}, vouch=False), "is missing"),
        (rewritten(backup, {"static/../../out": b"x"}), "does not belong"),
        (rewritten(backup, {str(tmp_path / "out"): b"x"}), "does not belong"),
        (rewritten(backup, {"readpaths.sqlite3": b"x"}), "does not belong"),
        (rewritten(backup, rows="many"), "no valid “rows”"),
        (rewritten(backup, format="readpaths-backup/2"), "newer release"),
        (rewritten(backup, migrations=["articles.9000_later"]), "newer release"),
        (rewritten(backup, retired_languages=["ja"]), "READPATHS_RETIRED_LANGUAGES=ja"),
        # Only the database can tell that paths have lost their guide, with the tables replaced.
        (rewritten(backup, {"tables/readpaths_guide.jsonl": b'["id"]\n'}), "do not fit"),
    ]
    make_article("Written after the backup")
    shutil.rmtree(data / "media")
    (data / "static/own.css").write_text("changed")
    before, files = rows(), files_in(data)
    for content, message in refusals:
        (bad := tmp_path / "bad.zip").write_bytes(content)
        with pytest.raises(CommandError, match=f"was not restored.*{message}"):
            run("restore", bad, "--force")
    with pytest.raises(CommandError, match="add --force"):
        run("restore", backup)
    shutil.rmtree(data / "copies", ignore_errors=True)
    assert (rows(), files_in(data)) == (before, files)
    assert not (tmp_path / "out").exists()


def test_editors_go_on_during_a_backup_and_it_holds_one_moment(facts, tmp_path):
    def write():
        delete(SYSTEM, make_article("Brief"))
        make_article("Meanwhile")
        connections.close_all()

    def progress(text):
        if text.startswith(("Saving articles_article:", "Saving articles_revision:")):
            with ThreadPoolExecutor() as editor:
                editor.submit(write).result()

    counts = Article.objects.count(), Revision.objects.count()
    save_backup(tmp_path / "site.zip", progress)

    assert Article.objects.count() == counts[0] + 2
    with ZipFile(tmp_path / "site.zip") as file:
        saved = [file.read(f"tables/articles_{name}.jsonl") for name in ("article", "revision")]
    assert tuple(len(table.splitlines()) - 1 for table in saved) == counts


def test_a_backup_that_fails_leaves_the_last_one(backup, data, monkeypatch):
    def fail(*args):
        raise OSError(28, "No space left on device")

    before = files_in(backup.parent)
    for place in (data, data / "static/site.zip", data / "readpaths.sqlite3", data / "no/site.zip"):
        with pytest.raises(CommandError, match=place.name):
            run("backup", place)
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(CommandError, match="was not written: No space left"):
        run("backup", backup)
    assert files_in(backup.parent) == before


def test_a_lost_image_is_named_and_the_rest_is_saved(facts, tmp_path):
    default_storage.delete(name := Image.objects.get().picture.files[400])
    assert f"{name} is missing" in run("backup", tmp_path / "site.zip")
    with ZipFile(tmp_path / "site.zip") as file:
        assert facts["image"].removeprefix("/") in file.namelist()


def test_a_later_release_restores_this_ones_backup(backup, facts, later_release):
    run("restore", backup, "--force")
    assert captions() == [("DRY LEAVES",)]
    assert make_article().pk > facts["deleted_id"]


def test_an_upgrade_copies_the_database_first_and_gives_no_id_twice(
    facts, data, later_release, capsys
):
    run("backup", data / "before.zip")
    assert Image.objects.get().alt == "Dry leaves"
    (copies := data / "copies").mkdir()
    for year in (2001, 2002, 2003):
        (copies / f"{year}-before-upgrade.sqlite3").touch()

    run("rebuild_search")

    assert captions() == [("DRY LEAVES",)]
    assert make_article().pk > facts["deleted_id"]
    if connection.vendor == "sqlite":
        *older, copy = sorted(copies.iterdir())
        assert [file.name[:4] for file in older] == ["2002", "2003"]
        assert str(copy) in capsys.readouterr().err
        with closing(sqlite3.connect(copy)) as before:
            assert before.execute("SELECT alt FROM articles_image").fetchall() == [("Dry leaves",)]


KILLED_RESTORE = """
import os, signal
from readpaths.management.backups.restore import restore_backup
def progress(text):
    if text == "Upgrading":
        os.kill(os.getpid(), signal.SIGKILL)
restore_backup(%r, progress, force=False)
"""


@pytest.mark.prepared
def test_a_running_site_outlives_a_killed_restore_and_shows_the_next(backup, installation):
    with installation.serve() as server:
        killed = installation.run("shell", "-c", KILLED_RESTORE % str(backup), check=False)
        assert killed.returncode == -9, killed.stderr
        assert "Tea Shelf" not in server.get("/en/")
        installation.run("restore", backup)
        assert "Tea Shelf" in server.get("/en/")


@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs both databases")
def test_a_site_moves_to_sqlite_and_back_with_its_secret(backup, data, settings, tmp_path):
    (data / "secret").write_text(settings.SECRET_KEY)
    run("backup", backup)
    before = rows()
    (folder := tmp_path / "elsewhere").mkdir()
    elsewhere = Installation(folder, "")
    elsewhere.run("restore", backup)
    elsewhere.run("backup", "back.zip")
    run("restore", folder / "back.zip", "--force")
    assert rows() == before
    assert (folder / "data/secret").read_text() == settings.SECRET_KEY
    assert (folder / "data/secret").stat().st_mode & 0o777 == 0o600


def test_comments_come_back_in_their_places(tmp_path, client):
    prepare_database()
    article = make_article(body={"en": "Sift the flour."})
    link = share(SYSTEM, article, allows_comments=True)
    reply(SYSTEM, start_thread(Guest(link, "Guest"), article, "Why?", quote="flour"), "Lumps")
    run("backup", tmp_path / "site.zip")
    threads_of(article)[0].thread.delete()
    run("restore", tmp_path / "site.zip", "--force")
    [found] = threads_of(article)
    assert (found.span, [each.text for each in found.comments]) == ((9, 14), ["Why?", "Lumps"])
    assert "Lumps" in client.get(f"{link.address}en/comments/").text
