"""An operator's own apps, through the real command and server."""

import shutil
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.own_apps import find_apps
from tests.installation import Installation, new_database
from tests.own_apps import SHOP, add_app, example
from tests.visitor import Visitor

ARTICLE = "---\ntitle: Copying\n---\n\nPress ++Ctrl++ and C.\n"
# Too large for Django to hold in memory.
ATTACHMENT = b"<script>" * 400_000
IDS = "from articles.models import *; print(Article.objects.get().pk, Tag.objects.get().pk)"
NOTES = """
from notes.models import Note
for note in Note.objects.order_by("pk"):
    size = note.attachment and note.attachment.read().count(b"<script>")
    print(note.text, note.article.slug, [tag.slug for tag in note.tags.all()], size or 0)
"""
FILL_SHOP = """
import datetime
from django.core.files.base import ContentFile
from articles.actions.items import create
from articles.actors import SYSTEM
from articles.models import Article
from shop.models import *
article = create(SYSTEM, Article, {"title": {"en": "Flour"}})
course = Course.objects.create(
    pk="bread", article=article, price="9.50", length=datetime.timedelta(days=1, microseconds=5)
)
course.tags.add(Tag.objects.create(name="Yeast", name_fr="Levure"))
Handout(course=course).file.save(".recipe", ContentFile(b"first"))
"""
READ_SHOP = """
from shop.models import *
print(list(Course.objects.values()), list(Course.objects.values("tags__name_fr")))
print([each.file.read() for each in Handout.objects.all()])
"""
DELETE_ARTICLE = """
from articles.actions.items import delete
from articles.actors import SYSTEM
from articles.errors import InUse
from articles.models import Article
try:
    delete(SYSTEM, Article.objects.get())
except InUse as refusal:
    print(refusal)
"""
ROLES = """
from django.contrib.auth.models import Group
print(*Group.objects.filter(permissions__content_type__app_label="shop").distinct())
"""


def refusal(installation, *arguments, **variables):
    done = installation.run(*arguments, check=False, **variables)
    assert done.returncode
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.prepared
def test_the_manuals_example_works(installation, tmp_path):
    add_app(installation, example())
    (tmp_path / "copying.md").write_text(ARTICLE.replace("---\n\n", "tags: [keys]\n---\n\n"))
    with installation.serve() as server, Visitor() as editor:
        installation.run("import_articles", "copying.md", "--publish", "--dry-run")
        installation.run("import_articles", "copying.md", "--publish")
        page = server.get("/notes/")
        assert page.count("<li>Published: Copying</li>") == 1
        assert "<footer" in page
        assert '<kbd class="key">Ctrl</kbd>' in server.get("/en/blog/copying/")

        editor.sign_in(server.url, server)
        assert 'href="/admin/notes/note/"' in editor.get(f"{server.url}/admin/").text
        form = f"{server.url}/admin/notes/note/add/"
        assert "multipart/form-data" in editor.get(form).text
        article, tag = installation.python(IDS).split()
        values = {"article": article, "text": "By hand", "tags": [tag]}
        listing = editor.submit(form, values, files={"attachment": ("a.html", ATTACHMENT)})
        assert listing.url.path == "/admin/notes/note/"
        download = editor.get(f"{server.url}/media/notes/a.html")
        assert download.content == ATTACHMENT
        assert download.headers["Content-Disposition"].startswith("attachment")
        editor.cookies.clear()
        assert editor.get(download.url).status_code == 404
    installation.run("backup", backup := tmp_path / "site.zip")

    with new_database() as url:
        (folder := tmp_path / "elsewhere").mkdir()
        elsewhere = Installation(folder, url)
        assert "Its site had READPATHS_APPS=notes." in refusal(elsewhere, "restore", backup)
        shutil.copytree(tmp_path / "data/apps", folder / "data/apps")
        elsewhere.run("restore", backup, READPATHS_APPS="notes")
        assert elsewhere.python(NOTES, READPATHS_APPS="notes").splitlines() == [
            "Published: Copying copying [] 0",
            "By hand copying ['keys'] 400000",
        ]

    installation.run("migrate", "--drop-app", "notes")
    with installation.serve(READPATHS_APPS="") as server:
        assert "Press ++Ctrl++ and C." in server.get("/en/blog/copying/")
        assert "Warning" not in server.log.read_text()


@pytest.mark.prepared
def test_an_app_has_its_pages_commands_and_permissions(installation):
    add_app(installation, SHOP)
    assert "count_courses" in installation.run("help").stdout
    assert installation.run("count_courses").stdout == "0 courses\n"
    assert installation.python(ROLES) == "Administrator"
    assert installation.python(FILL_SHOP + DELETE_ARTICLE) == "“Flour” is used by courses."
    with installation.serve() as server, Visitor() as editor:
        editor.sign_in(server.url, server)
        stylesheet, page = editor.get(f"{server.url}/shop/").text.split(" ", 1)
        assert "teal" in server.get(stylesheet)
        assert "Hello, admin." in page
        assert "Hello, AnonymousUser." in server.get("/shop/")
        assert editor.post(f"{server.url}/shop/").status_code == 403


@pytest.mark.prepared
def test_a_restore_loses_nothing_when_the_apps_differ(installation, tmp_path):
    installation.run("backup", "without.zip")
    add_app(installation, SHOP)
    installation.run("restore", "without.zip")
    before = installation.python(FILL_SHOP + READ_SHOP)
    installation.run("backup", "with.zip")

    assert "--drop-app shop" in refusal(installation, "restore", "without.zip", "--force")
    unlisted = {"READPATHS_APPS": ""}
    assert "Put it back" in refusal(installation, "restore", "without.zip", "--force", **unlisted)
    assert "“shop” is left out" in installation.run("backup", "part.zip", **unlisted).stderr
    assert installation.python(READ_SHOP) == before

    models = tmp_path / "data/apps/shop/models.py"
    models.write_text(SHOP["shop/models.py"] + "    pages = models.IntegerField(default=7)\n")
    installation.run("makemigrations", "shop", "--name=pages")
    (tmp_path / "data/media/.recipe").write_bytes(b"other")
    installation.run("restore", "with.zip", "--force")
    assert installation.python(READ_SHOP + "print(Handout.objects.get().pages)") == f"{before}\n7"

    installation.run("backup", "newer.zip")
    models.write_text(SHOP["shop/models.py"])
    (tmp_path / "data/apps/shop/migrations/0002_pages.py").unlink()
    assert "newer release of the app “shop”" in refusal(installation, "restore", "newer.zip")
    assert "newer release of the app “shop”" in refusal(installation, "migrate")
    installation.run("restore", "with.zip", "--force")

    installation.run("migrate", "--drop-app", "shop")
    installation.run("restore", "without.zip", "--force")
    assert installation.python(READ_SHOP) == "[] []\n[]"


@pytest.mark.any_database
def test_an_app_without_migrations_is_refused(installation, tmp_path):
    (app := tmp_path / "data/apps/shop").mkdir(parents=True)
    (app / "models.py").write_text(SHOP["shop/models.py"])
    assert "makemigrations shop" in refusal(installation, "migrate", READPATHS_APPS="shop")
    assert "Did you mean “shop”?" in refusal(installation, "migrate", READPATHS_APPS="shpo")


@pytest.mark.parametrize(
    ("value", "problem"),
    [
        ("Notez", "no package “Notez” in .*Did you mean “Notes”"),
        ("nowhere.near", "no package"),
        ("Notes.apps.NotesConfig", "no package"),
        ("../Notes", "no package"),
        ("Notes,Notes", "listed twice"),
        ("articles", "part of Readpaths"),
        ("calendar", "Python has another “calendar”"),
    ],
)
def test_a_name_that_cannot_be_an_app_is_refused(value, problem, tmp_path, monkeypatch):
    for name in ("Notes", "calendar"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr("sys.path", list(sys.path))
    monkeypatch.setenv("READPATHS_APPS", value)
    with pytest.raises(ImproperlyConfigured, match=f"^READPATHS_APPS: .*{problem}"):
        find_apps("READPATHS_APPS", tmp_path, taken=["articles"])
