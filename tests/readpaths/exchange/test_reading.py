"""Encodings, language tags and dates, which every format reads in the same way."""

import datetime
import io
import json

import pytest
from django.core.management import CommandError, call_command

from articles.models import Article
from readpaths.formats.article_fields import parse_date
from readpaths.formats.catalogue import decode_declared
from readpaths.formats.files import Unreadable, decode
from readpaths.formats.site_layout import Place, match_language, places
from readpaths.formats.web_page import read_page
from tests.blogs import rss

TABLE = "url,title\nhttps://example.org/a,{}"
COMMANDS = ["import_articles", "import_path"]


@pytest.fixture
def bring(db, tmp_path):
    def bring(data, *flags, command="import_articles"):
        """Returns the warnings. `data` is one file, or a folder's by name."""
        is_folder, out = isinstance(data, dict), io.StringIO()
        for name, content in (data if is_folder else {"file": data}).items():
            (tmp_path / name).write_bytes(content)
        source = tmp_path if is_folder else tmp_path / "file"
        call_command(command, source, "--json", *flags, stdout=out)
        return " ".join(json.loads(out.getvalue())["warnings"])

    return bring


def titles():
    return sorted(map(str, Article.objects.all()))


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Mąka i woda: część pierwsza", "Windows-1250"),
        ("Ekmeğin pişmesi ve fırın ısısı", "Windows-1254"),
        ("食パンの作り方②", "CP932"),
        ("Café", "Windows-1252"),
    ],
)
def test_a_file_that_is_not_unicode_is_read_and_its_encoding_named(bring, command, title, encoding):
    assert f"file ({encoding})" in bring(TABLE.format(title).encode(encoding), command=command)
    assert titles() == [title]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("title", ["Rye", "Café"])
def test_unicode_gets_no_note(bring, title, encoding):
    assert bring(TABLE.format(title).encode(encoding)) == ""
    assert titles() == [title]


@pytest.mark.parametrize(
    "text",
    [
        "é",
        "C +AGE- ~{ab~}",
        "GIF89a é",
        '<?xml version="1.0" encoding="koi8-r"?>é',
        "a" * 2**19 + "é",
    ],
    ids=range(5),
)
def test_valid_utf8_is_never_read_as_anything_else(text):
    assert decode(text.encode()) == text


def test_utf8_that_is_cut_within_a_letter_is_refused():
    with pytest.raises(Unreadable, match=r"Line 2: .*cut short"):
        decode("Crème\nbrûlé".encode()[:-1])


@pytest.mark.parametrize(
    ("declared", "encoding", "title"),
    [
        ("Shift_JIS", "cp932", "パン②"),
        ("ISO-8859-2", "iso-8859-2", "Mąka"),
        ("ISO-8859-15", "iso-8859-15", "5 €"),
        ("ISO-8859-1", "cp1252", "Rye’s"),
    ],
)
def test_a_declared_encoding_is_followed(bring, declared, encoding, title):
    feed = rss(f"<title>{title}</title><link>/a</link>").replace("?>", f' encoding="{declared}"?>')
    bring(feed.encode(encoding))
    page = read_page(f"<title>{title}</title>".encode(encoding), f"text/html; charset={declared}")
    assert titles() == [title] == [page.title]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_named_encoding_overrides_the_guess(bring, command):
    data = TABLE.format("Café").encode("mac_roman")
    assert "Unicode" not in bring(data, "--encoding", "macintosh", command=command)
    assert titles() == ["Café"]


def test_a_translators_file_is_never_read_by_a_guess():
    with pytest.raises(Unreadable, match="Save it as UTF-8"):
        decode_declared('msgid "Cafe"\nmsgstr "Café"\n'.encode("cp1252"))


def test_a_named_encoding_leaves_a_folders_unicode_files_alone(bring):
    files = {"a.md": "# Café\n\nA".encode("mac_roman"), "b.md": "# Thé\n\nB".encode()}
    assert "a.md (" in bring(files, "--dry-run")
    bring(files, "--encoding", "macintosh")
    assert titles() == ["Café", "Thé"]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("name", "message"),
    [("klingon", "no encoding “klingon”"), ("hex", "no encoding"), ("utf-8", "is not utf-8 text")],
)
def test_an_unknown_or_unfitting_encoding_is_refused(bring, command, name, message):
    with pytest.raises(CommandError, match=message):
        bring(TABLE.format("Café").encode("cp1252"), "--encoding", name, command=command)


@pytest.mark.parametrize(
    ("tag", "languages", "expected"),
    [
        ("zh-cn", "zh-hant zh-hans", "zh-hans"),
        ("zh_TW", "zh-hans zh-hant", "zh-hant"),
        ("zh-Hans-HK", "zh-hant zh-hans", "zh-hans"),
        ("zh", "en zh-hans", "zh-hans"),
        ("zh", "zh-hant zh-hans", "zh-hans"),
        ("pt", "en pt-br", "pt-br"),
        ("pt-PT", "en pt-br", ""),
        ("in_ID.UTF-8", "en id", "id"),
    ],
)
def test_a_tag_finds_the_sites_language(tag, languages, expected):
    assert match_language(tag, languages.split()) == expected


def test_a_feed_may_be_from_another_region_but_not_in_another_script(bring, settings):
    assert match_language("en-US", ["en-gb"], any_region=True) == "en-gb"
    settings.LANGUAGES = [("en", "English"), ("zh-hans", "Chinese")]
    with pytest.raises(CommandError, match="zh-TW"):
        bring(rss("<title>A</title><link>/a</link>", language="zh-TW").encode())


def test_folders_and_suffixes_name_chinese_as_generators_do():
    files = ["en/a.md", "zh/a.md", "en/b.md", "en/b.zh-hant-tw.md"]
    assert places(files, ["en", "zh-hans"])["zh/a.md"] == Place("a", "zh-hans")
    assert places(files, ["en", "zh-hant"])["en/b.zh-hant-tw.md"] == Place("b", "zh-hant")


@pytest.mark.parametrize(
    "text",
    ["2026-03-14T23:00:00-08:00", "Sat, 14\xa0Mar 2026 23:00 -0800", "March 14, 2026", "14.3.2026"],
)
def test_a_date_is_the_day_as_it_is_written(text):
    assert parse_date(text) == datetime.date(2026, 3, 14)
