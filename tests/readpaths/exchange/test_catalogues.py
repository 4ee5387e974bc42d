import io
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from articles.actions.items import update
from articles.actors import SYSTEM, Actor
from articles.errors import Refused
from articles.languages import status
from articles.languages.paragraphs import paragraphs_of
from readpaths.actions.translate import Translation, translate
from readpaths.exchange.catalogues.export import FORMATS, export_catalogue
from readpaths.exchange.catalogues.imports import import_catalogue, preview
from readpaths.exchange.catalogues.languages import site_language
from readpaths.formats.catalogue import Catalogue
from readpaths.management.commands.export_translations import Command
from tests.factories import fresh, make_article, make_member, make_path, make_translator

pytestmark = pytest.mark.django_db


@pytest.fixture
def path():
    return make_path({"en": "Bread", "id": "Roti"}, intro={"en": "Knead."}, live=True)


def exported(kind="po", language="id", **edits):
    """The site's file, with changes to the units that have these sources."""
    entries = export_catalogue(SYSTEM, "id").entries
    entries = [replace(entry, **edits.get(entry.source.strip("."), {})) for entry in entries]
    return FORMATS[kind].write(Catalogue(language, entries)).encode()


def title(item):
    unit = status.units(fresh(item), ["id"])[0]
    return unit.text, unit.state


@pytest.mark.parametrize("kind", FORMATS)
def test_export_edit_import_and_export_again_keeps_every_unit(path, kind, tmp_path, capsys):
    file, text = tmp_path / "file", '    kode\n\n**"A"** <b> & \\n  \n- [b](c)'
    call_command("export_translations", language="id", path="bread", format=kind, output=file)
    assert "Water" in file.read_text()
    assert not import_catalogue(SYSTEM, file.read_bytes()).notable
    before, revision = export_catalogue(SYSTEM, "id").entries, path.live.revision_id
    file.write_bytes(exported(kind, "id-ID", Knead={"target": text}, Bread={"target": ""}))
    call_command("import_translations", file, dry_run=True)
    assert "id" not in fresh(path).texts("intro")
    call_command("import_translations", file)
    assert capsys.readouterr().out.count("New: Path “Bread” · Intro.") == 2
    assert [(e.id, e.target) for e in export_catalogue(SYSTEM, "id").entries] == [
        (e.id, text if e.source == "Knead." else e.target) for e in before
    ]
    assert fresh(path).live.revision_id == revision


def test_an_old_file_undoes_nothing_and_a_changed_source_is_flagged(path):
    untouched, edited = exported(), exported(Bread={"target": "Roti tawar"})
    update(SYSTEM, path, {"slug": "loaf", "title": {"en": "Loaf", "id": "Sebuah roti"}})
    assert not import_catalogue(SYSTEM, untouched).writes
    (change,) = import_catalogue(SYSTEM, edited).writes
    assert "The source has changed since the export." in change.warnings
    assert title(path) == ("Roti tawar", "outdated")


def test_fuzzy_text_is_never_current_and_never_goes_live(path):
    fuzzy = {"target": "Mungkin", "is_fuzzy": True}
    import_catalogue(SYSTEM, exported(Bread=fuzzy, Baking=fuzzy))
    assert title(path.guide) == ("", "missing")
    import_catalogue(SYSTEM, exported())
    assert title(path) == ("Mungkin", "outdated")
    import_catalogue(SYSTEM, exported(Bread={"is_fuzzy": False}))
    assert title(path) == ("Mungkin", "current")


def test_another_sites_unit_is_unknown_unless_its_source_is_the_same(path, settings):
    data = exported(Bread={"target": "Keju", "source": "Cheese"}, Knead={"target": "Uleni."})
    settings.SECRET_KEY = "another site's"
    assert [entry.source for entry in import_catalogue(SYSTEM, data).unknown] == ["Cheese"]
    assert (title(path)[0], fresh(path).texts("intro")["id"]) == ("Roti", "Uleni.")


def test_a_bad_file_is_refused_whole_with_its_reason(path, tmp_path):
    good = {"Bread": {"target": "Baru"}}
    refusals = {
        "Article “Water” · Title.*at most 500": exported(**good, Water={"target": "x" * 501}),
        "no language “fr_FR”": exported(language="fr-fr"),
        "for “en”, not “id”": exported(language="en"),
        "DTD": b'<!DOCTYPE xliff [<!ENTITY a "b">]><xliff>&a;</xliff>',
        "cut short": exported("xliff", **good)[:-20],
        "not XLIFF": b"<html/>",
        "neither": b"# Bread",
        "not a text file": b"PK\0\0",
    }
    for reason, data in refusals.items():
        with pytest.raises(Refused, match=reason):
            import_catalogue(SYSTEM, data, "id")
    with pytest.raises(Refused, match="permission"):
        import_catalogue(Actor(make_translator("en")), exported(**good))
    with pytest.raises(Refused, match="guides"):
        import_catalogue(Actor(make_member("Writer")), exported(**good, Baking={"target": "Kue"}))
    (tmp_path / "a.po").write_bytes(exported(language="", **good))
    with pytest.raises(CommandError, match="Add --language"):
        call_command("import_translations", tmp_path / "a.po")
    assert title(path)[0] == "Roti"


def test_language_codes_match_as_tools_spell_them(settings):
    settings.LANGUAGES = [(code, code) for code in ("ja", "pt-br", "zh-hans")]
    codes = ["ja-JP", "pt_BR", "pt", "zh_CN"]
    assert list(map(site_language, codes)) == ["ja", "pt-br", "pt-br", "zh-hans"]
    with pytest.raises(Refused, match="pt-PT"):
        site_language("pt-PT")


def test_the_admin_previews_an_upload_and_checks_again_on_confirm(path, client):
    client.force_login(make_translator("id"))
    url = reverse("admin:translation_files")
    assert b"Roti" in client.get(url, {"language": "id", "format": "po"}).content
    data = exported(Bread={"target": "<i>Baru"}, Baking={"target": "Kue"})
    page = client.post(url, {"file": SimpleUploadedFile("a.po", data)})
    assert "&lt;i&gt;Baru" in page.text
    assert "1 text has no draft" in page.text

    def confirm(page, token=None):
        fields = {"key": page.context["key"], "seen": page.context["plan"].fingerprint}
        token = token or str(page.context["csrf_token"])
        return client.post(url, fields | {"csrfmiddlewaretoken": token})

    update(SYSTEM, path, {"title": {"id": "Lain"}})
    again = confirm(page)
    assert "It replaces an edit" in again.text
    assert title(path)[0] == "Lain"
    assert [confirm(again).status_code for _click in range(2)] == [302, 302]
    assert title(path) == ("<i>Baru", "current")
    assert "no longer here" in confirm(again, "from another page").text


@pytest.mark.django_db(transaction=True)
def test_an_export_is_utf8_whatever_the_locale(monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", output)
    Command().run_from_argv(["readpaths", "export_translations", "--language=id", "--format=po"])
    assert "Site “Readpaths”".encode() in output.buffer.getvalue()


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_by_paragraph_flags_machine_text_and_follows_an_edited_source(kind, tmp_path):
    body = "## Mix\n\nSift.\n\n    code\n\nLet it rest for an hour.\n\nBake.\n\nCool."
    article, file = make_article("Flour", body={"en": body}), tmp_path / "file"

    def paragraphs():
        return paragraphs_of(article, status.units(fresh(article), ["id"])[-1])

    def edited(**edits):
        changed = [replace(entry, **edits.get(entry.source.strip("#. ")[:3], {})) for entry in sent]
        return FORMATS[kind].write(Catalogue("id", changed)).encode()

    drafts = [(1, "AYAK."), (4, "PANGGANG.")]
    drafts = [
        Translation("", "body", t, machine=True, paragraph=paragraphs()[n].key) for n, t in drafts
    ]
    translate(SYSTEM, article, "id", drafts)
    call_command("export_translations", language="id", format=kind, units="paragraphs", output=file)
    assert file.read_text().count({"po": "#, fuzzy", "xliff": "mt-suggestion"}[kind]) == 2
    assert "    code" not in file.read_text()
    assert not import_catalogue(SYSTEM, file.read_bytes()).notable
    sent = export_catalogue(SYSTEM, "id", paragraphs=True).entries
    with pytest.raises(Refused, match=r"Paragraph 1 .*one block"):
        preview(SYSTEM, edited(Mix={"target": "Aduk"}))
    body = "New.\n\n" + body.replace("an hour", "one hour").removesuffix("\n\nCool.")
    update(SYSTEM, article, {"body": {"en": body}})
    targets = {"Mix": "## Aduk", "Let": "Diamkan.", "Coo": "Dinginkan."}
    data = edited(Sif={"is_fuzzy": False}, **{key: {"target": t} for key, t in targets.items()})
    assert [entry.source for entry in import_catalogue(SYSTEM, data).unknown] == ["Cool."]
    assert [(each.text, each.state, each.machine) for each in paragraphs()] == [
        ("", "missing", False),
        ("## Aduk", "current", False),
        ("AYAK.", "current", False),
        ("    code", "current", False),
        ("Diamkan.", "outdated", False),
        ("PANGGANG.", "current", True),
    ]
