import pytest

from readpaths.formats.entries import entry_link, image_link
from readpaths.formats.problems import NO_PAGE, NOT_INCLUDED, UNCONVERTED
from tests.readpaths.formats.sites import entries, read

RYE, LOAF = entry_link("grain/Dark rye"), image_link("files/loaf.png")
VAULT = {
    ".obsidian/app.json": "{}",
    "grain/Dark rye.md": "Sour. ^taste\n\n## Long rest\n\nWait.%%Or not.%%\n\n## Heat\n\nHigh.",
    "files/loaf.png": "x",
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[dark rye]] [[grain/Dark rye|it]]", f"[dark rye]({RYE}) [it]({RYE})"),
        ("[[Dark rye#Long rest]]", f"[Dark rye > Long rest]({RYE}#long-rest)"),
        ("| [[Dark rye#^taste\\|it]] |", f"| [it]({RYE}#taste) |"),
        ("[[#My part]]", "[My part](#my-part)"),
        ("[it](Dark%20rye.md#Long%20rest)", f"[it]({RYE}#long-rest)"),
        ("![[loaf.png|200]] ![Top|20x30](loaf.png)", f"![]({LOAF}) ![Top]({LOAF})"),
        ("![[Dark rye#Long rest]]", "## Long rest\n\nWait."),
        ("![[Dark rye#^taste]]", "Sour."),
        ("Salt. ^s1", 'Salt. <a id="s1"></a>'),
        ("> [!faq]- Why?\n> So.", "> [!NOTE]- Why?\n> So."),
        ("> [!bug]\n> Ants.", "> [!CAUTION] Bug\n> Ants."),
        ("A%%it`s\n\nprivate%%B", "AB"),
        ("`%% [[a]]`\n\n```\n%% [[a]]\n```", "`%% [[a]]`\n\n```\n%% [[a]]\n```"),
        ("==Hot==^[Very.]", "<mark>Hot</mark>[^remark-0-1]\n\n[^remark-0-1]: Very."),
        ("![](https://youtu.be/abcdefghijk)", "https://youtu.be/abcdefghijk"),
    ],
)
def test_its_syntax_becomes_ours(text, expected):
    assert entries(VAULT | {"a.md": text})["a.md"].body == expected


@pytest.mark.parametrize(("settings", "end"), [("{}", "  "), ('{"strictLineBreaks": true}', "")])
def test_a_new_line_is_a_break_unless_the_vault_is_strict(settings, end):
    text = "> [!TIP]\n> One{}\n> Two\n```\na\nb\n```\n\n- A\n- B\n\na | b\n--|--\nc | d"
    files = {".obsidian/app.json": settings, "a.md": text.format("")}
    assert entries(files)["a.md"].body == text.format(end)


def test_notes_are_known_by_their_syntax_without_the_vaults_settings():
    files = {"a.md": "[[b]] ![[loaf.png]] %%Private%%", "b.md": "B", "files/loaf.png": "x"}
    assert entries(files)["a.md"].body == f"[b]({entry_link('b')}) ![]({LOAF})"


@pytest.mark.parametrize(
    ("text", "left", "problem", "what"),
    [
        ("[[None|Gone]]", "Gone", NO_PAGE, "[[None|Gone]]"),
        ("![[a]]", "a", NOT_INCLUDED, "![[a]]"),
        ("![[diary]]", "diary", NOT_INCLUDED, "![[diary]]"),
        ("![[Dark rye#No]]", "Dark rye > No", NOT_INCLUDED, "![[Dark rye#No]]"),
        ("<Cards of={a()}/>", "<Cards of={a()}/>", UNCONVERTED, "<Cards"),
        ("Seen %% never closed", "Seen", UNCONVERTED, "%%"),
        ("```dataview\nLIST\n```", "```dataview\nLIST\n```", UNCONVERTED, "```dataview"),
    ],
)
def test_the_rest_is_reported_by_line(text, left, problem, what):
    found = read(VAULT | {"a.md": f"Text\n\n{text}", "diary.md": "---\npublish: false\n---\nMine"})
    assert found.entries[0].body == f"Text\n\n{left}"
    assert f"{problem}:\na.md (line 3: {what})" in found.warnings


def test_templates_are_drafts_and_so_are_unmarked_notes_where_some_are_marked():
    def live(files):
        return [file for file, entry in entries(VAULT | files).items() if not entry.is_draft]

    assert live({"Templates/a.md": "A", "_mine/a.md": "A"}) == ["grain/Dark rye.md"]
    assert live({"a.md": "---\npublish: true\n---\nA"}) == ["a.md"]


def test_a_note_is_named_by_its_file_and_keeps_its_published_addresses():
    text = "---\npermalink: rye\naliases: [Other name, old/My rye]\n---\nText"
    note = entries(VAULT | {"s/My rye.md": text})["s/My rye.md"]
    assert (note.title, note.addresses) == ("My rye", ["/rye", "/s/My+rye", "/old/My+rye"])
