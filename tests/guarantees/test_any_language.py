"""No language is special: not English as a source, nor the two that a site starts with."""

import io
import json

import polib
import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from readpaths.management.catalogues import compile_catalogues
from tests.factories import make_article, make_guide, make_path

TOUR = """
import io, json, zipfile
from django.core.management import call_command
from django.test import Client
call_command("import_path", "bread.json", publish=True, stdout=io.StringIO())
client, seen = Client(SERVER_NAME="localhost"), {}
for code in ("pt-br", "ar", "zh-hans"):
    for name in ("", "index.md", "feed.xml", "book.epub"):
        page = client.get(f"/{code}/baking/bread/{name}")
        body = page.content
        if name == "book.epub":
            book = zipfile.ZipFile(io.BytesIO(body))
            body = book.read(next(n for n in book.namelist() if n.endswith(".opf")))
        seen[f"{code}/{name}"] = [page["Content-Language"], body.decode()]
    open("twin.md", "w").write(seen[f"{code}/index.md"][1])
    call_command("import_path", "twin.md", stdout=io.StringIO())
seen["sitemap"] = client.get("/sitemap.xml").getvalue().decode()
seen["found"] = client.get("/api/v1/search/", {"q": "面包", "lang": "zh-Hans"}).json()["count"]
from readpaths.models import Path
seen["titles"] = Path.objects.get().texts("title")
print(json.dumps(seen))
"""


def test_an_added_language_is_everywhere(installation):
    titles = {"en": "Bread", "pt-br": "Pão", "ar": "الخبز", "zh-hans": "面包"}
    step = {"article": {"title": {"en": "Flour"}, "body": {"en": "Sift it."}}}
    guide = {"slug": "baking", "title": {"en": "Baking"}}
    document = {"slug": "bread", "title": titles, "guide": guide, "stages": [{"steps": [step]}]}
    (installation.folder / "bread.json").write_text(json.dumps(document))
    own = installation.folder / "data/locale"
    own.mkdir(parents=True)
    (own / "zh-hans.po").write_text('msgid "Read in this order"\nmsgstr "按顺序阅读"\n')
    seen = json.loads(installation.python(TOUR, READPATHS_LANGUAGES=",".join(titles)))

    for code, tag in (("pt-br", "pt-BR"), ("ar", "ar"), ("zh-hans", "zh-Hans")):
        for name in ("", "index.md", "feed.xml", "book.epub"):
            assert seen[f"{code}/{name}"][0] == tag
            assert titles[code] in seen[f"{code}/{name}"][1]
        assert f'hreflang="{tag}"' in seen["sitemap"]
        assert f"<dc:language>{tag}<" in seen[f"{code}/book.epub"][1]
        assert "Read in this order" not in seen[f"{code}/"][1]
    assert '<html lang="pt-BR" dir="ltr">' in seen["pt-br/"][1]
    assert '<html lang="ar" dir="rtl">' in seen["ar/"][1]
    assert '<span lang="en" dir="ltr">Flour</span>' in seen["ar/"][1]
    assert (seen["found"], seen["titles"]) == (1, titles)


@pytest.mark.django_db
def test_an_item_written_only_in_indonesian_works_everywhere(client):
    guide = make_guide({"id": "Dapur"})
    article = make_article({"id": "Beras"}, body={"id": "Cuci dahulu."})
    make_path({"id": "Nasi"}, [[article]], guide=guide, live=True)
    names = {
        "Nasi": ["", "dapur/", "dapur/nasi/", "dapur/nasi/index.md", "llms.txt", "search/?q=nasi"],
        "Beras": ["blog/", "blog/beras/index.md", "dapur/nasi/feed.xml", "search/?q=cuci"],
        "Cuci dahulu.": ["blog/beras/", "dapur/nasi/beras/", "dapur/nasi/full.md"],
    }
    for code in ("en", "id"):
        for name, urls in names.items():
            for url in urls:
                page = client.get(f"/{code}/{url}")
                assert (page.status_code, name in page.text) == (200, True), (code, url)
        assert client.get(f"/{code}/dapur/nasi/book.epub").status_code == 200
        for url in ("paths/?", "paths/nasi/?", "search/?q=nasi&"):
            assert '"Nasi"' in client.get(f"/api/v1/{url}lang={code}").text
    assert "/title" in client.get("/api/v1/articles/beras/?lang=en").json()["fallbacks"]
    sitemap = client.get("/sitemap.xml").getvalue().decode()
    assert "/id/dapur/nasi/" in sitemap
    assert "/en/dapur/nasi/" not in sitemap


@pytest.fixture
def own(settings, tmp_path):
    settings.OWN_LOCALE_DIR, settings.COMPILED_LOCALE_DIR = tmp_path / "own", tmp_path / "compiled"
    settings.LOCALE_PATHS = [settings.COMPILED_LOCALE_DIR, *settings.LOCALE_PATHS]
    settings.OWN_LOCALE_DIR.mkdir()
    return settings.OWN_LOCALE_DIR


def in_arabic():
    compile_catalogues()
    with translation.override("ar"):
        articles = translation.ngettext("%(count)d article", "%(count)d articles", 2)
        return articles, translation.gettext("About")


def test_an_operator_overrides_some_of_our_strings_from_the_template(own):
    ours = in_arabic()
    call_command("export_interface", "--language=ar", stdout=(template := io.StringIO()))
    catalogue = polib.pofile(template.getvalue())
    forms = catalogue.find("%(count)d article").msgstr_plural
    assert len(forms) == 6
    forms.update({number: f"form {number}" for number in forms})
    catalogue.save(own / "ar.po")
    assert in_arabic() == ("form 2", ours[1])
    (own / "ar.po").unlink()
    assert in_arabic() == ours


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("ko.po", "nonsense", "Syntax error"),
        ("korean.po", "", "name it after its language"),
        ("ko.po", 'msgid "%(hours)d h"\nmsgstr "%(jam)d"', r"has “%\(jam\)d”"),
        ("ko.po", 'msgid ""\nmsgstr "Plural-Forms: many\\n"', "Plural-Forms"),
    ],
)
def test_a_broken_catalogue_is_named(own, name, content, problem):
    (own / name).write_text(content)
    with pytest.raises(CommandError, match=f"{name} cannot be used: .*{problem}"):
        compile_catalogues()
