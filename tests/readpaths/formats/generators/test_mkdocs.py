import datetime

import pytest

from readpaths.formats.generators import recognise
from readpaths.formats.generators.base import Branch
from readpaths.formats.problems import NOT_INCLUDED, UNCONVERTED
from tests.readpaths.formats.sites import entries, folder, read

NAMES = ("arithmatex", "caret", "critic", "keys", "mark", "tilde")
EXTENSIONS = f"markdown_extensions: [{', '.join(f'pymdownx.{name}' for name in NAMES)}]"
TABS = ":::: tabs\n\n::: tab A\n\n1\n\n:::\n\n::: tab B\n\n2\n\n:::\n\n::::"
POST = "docs/blog/posts/a.md"
I18N = "plugins: [i18n: {languages: [{locale: en, default: true}, {locale: id, build: false}]}]"


def site(text, settings=EXTENSIONS, files=()):
    return {"mkdocs.yml": settings, "docs/a.md": text, "abc.txt": "a\nb\nc\n", **dict(files)}


def body(*arguments):
    return entries(site(*arguments))["docs/a.md"].body


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('!!! warning "Hot"\n\n    Use **gloves**.', "> [!WARNING] Hot\n> Use **gloves**."),
        ("??? tip\n    Sift.\n\nAfter", "> [!TIP]-\n> Sift.\n\nAfter"),
        ("???+ bug inline end\n    Ants.", "> [!CAUTION]+ Bug\n> Ants."),
        ("!!! note\n    !!! tip\n        In.", "> [!NOTE]\n>\n> > [!TIP]\n> > In."),
        ("1.  Mix.\n\n    !!! tip\n        Slow.", "1.  Mix.\n\n    > [!TIP]\n    > Slow."),
        ('=== "A"\n\n    1\n\n=== "B"\n\n    2', TABS),
        ('=== "A"\n\n    1\n    ```\n\n=== "B"\n\n    2', TABS),
        ("!!! tip\n    ```c\n    a\n\nAfter", "> [!TIP]\n>\n> ```c\n> a\n> ```\n\nAfter"),
        ("/// tab | A\n1\n///\n\n/// tab | B\n2\n///", TABS),
        ("/// details | Why\n    type: tip\n    open: true\n\nSo.\n///", "> [!TIP]+ Why\n> So."),
        ("```\n!!! note\n    ==a==\n```", "```\n!!! note\n    ==a==\n```"),
        ("Text\n\n    !!! note", "Text\n\n    !!! note"),
        (
            '``` { .py title="a.py" hl_lines="1 3-4" }\nb # (1)!\n```',
            '```py title="a.py" {1,3-4}\nb # (1)\n```',
        ),
        ("<div markdown>\n  <div markdown>\n-   A\n\n    B\n  </div>\n</div>", "-   A\n\n    B"),
        (
            "- [x] [b], [it]\n  [b]\n\n[b]: https://b.test",
            "- [x] [b], [it][b]\n\n[b]: https://b.test",
        ),
        ("`#!py a = 1`", "`a = 1`"),
        ('<div class="grid" markdown>\n- One\n</div>', "- One"),
        (
            "**Salt**{ #salt } [b](https://b.test){ .big }",
            '**Salt**<a id="salt"></a> [b](https://b.test)',
        ),
        ("==a== ^^b^^ c^2^ H~2~O", "<mark>a</mark> <ins>b</ins> c<sup>2</sup> H<sub>2</sub>O"),
        ("++ctrl+page-up++", "<kbd>Ctrl</kbd>+<kbd>Page Up</kbd>"),
        ("{~~a~>b~~}{>>private<<}", "<del>a</del><ins>b</ins>"),
        (r"So \(a^2^b\).", "So $a^2^b$."),
        (":material-oven: &nbsp; Bake :bread: :material-check:", "Bake 🍞 ✓"),
        ("DDT, DDT\n\n*[DDT]: Dough heat", '<abbr title="Dough heat">DDT</abbr>, DDT'),
        ("[b]\n  [b]: https://b.test\n[c]: https://c.test", "[b]\n\n[b]: https://b.test"),
        (
            "[TOC]\n\nA\n\n## Café & tea\n\n## Café & tea",
            "A\n\n## Café & tea {#cafe-tea}\n\n## Café & tea {#cafe-tea_1}",
        ),
        ('```\n--8<-- "abc.txt:1:1,3"\n```', "```\na\nc\n```"),
        ('!!! note\n    --8<-- "abc.txt:-2"', "> [!NOTE]\n> b\n> c"),
        ("--8<--\nabc.txt::1\n; skipped.txt\nabc.txt:3\n--8<--", "a\nc"),
        ('```\n;--8<-- "abc.txt"\n```', '```\n--8<-- "abc.txt"\n```'),
    ],
)
def test_its_syntax_becomes_ours(text, expected):
    assert body(text) == expected


def test_only_the_marks_of_its_extensions_are_read():
    assert body("==a== ~b~ ++c++", "site_name: A") == "==a== ~b~ ++c++"


def test_materials_hook_shows_comments_that_are_otherwise_private():
    text = "A<!-- md:version 2 --> <!-- md:option oven:heat -->"
    shown = 'A<small>Version: 2.</small> <a id="+oven:heat"></a>`heat`'
    assert (body(text, "hooks: [shortcodes.py]"), body(text)) == (shown, "A")


def test_the_settings_give_snippets_a_folder_and_macros_their_values():
    settings = "INHERIT: base.yml\nplugins: [macros]\nextra: {oven: {heat: hot}}"
    files = {
        "base.yml": "markdown_extensions: [pymdownx.snippets: {base_path: p, auto_append: [z.md]}]",
        "p/b.py": "no\n# --8<-- [start:mix]\nyes\n# --8<-- [end:mix]\nno",
        "p/z.md": "Last",
    }
    assert body('{{ oven.heat }}\n--8<-- "b.py:mix"', settings, files) == "hot\nyes\n\nLast"


@pytest.mark.parametrize("asked", ["none.txt", "../abc.txt", "docs/a.md", "abc.txt:no", ".env"])
def test_a_snippet_that_cannot_be_included_stays_and_is_reported_by_line(asked):
    text = f'Text\n\n--8<-- "{asked}"'
    found = read(site(text, files={".env": "secret"}))
    assert found.entries[0].body == text
    assert found.warnings == [f"{NOT_INCLUDED}:\ndocs/a.md (line 3: {asked})"]


def test_an_object_for_mkdocstrings_is_named_and_reported_even_without_settings():
    found = read({"a.md": "Text\n\n::: mill.grind\n    options:\n      members: false"})
    assert found.entries[0].body == "Text\n\n`mill.grind`"
    assert found.warnings == [f"{UNCONVERTED}:\na.md (line 3: ::: mill.grind)"]


@pytest.mark.parametrize(
    ("settings", "file", "files", "hidden"),
    [
        ("", "docs/_s/a.md", {}, False),
        ("exclude_docs: |\n  s/ # Old\n", "docs/s/a.md", {}, True),
        ("draft_docs: |\n  *.md\n  !a.md", "docs/a.md", {}, False),
        ("draft_docs: '*.md'", "docs/a.md", {}, True),
        ("", "docs/templates/a.md", {}, True),
        ("", "docs/README.md", {"docs/index.md": "Text"}, True),
        ("plugins: [blog]", POST, {"docs/blog/.meta.yml": "draft: true"}, True),
        ("plugins: [blog]", POST, {POST: "---\ndate: 2999-01-01\n---\nText"}, False),
        (
            "plugins: [blog: {draft_if_future_date: true}]",
            POST,
            {POST: "---\ndate: 2999-01-01\n---\nText"},
            True,
        ),
        (I18N, "docs/a.id.md", {}, True),
    ],
)
def test_what_it_hides_is_a_draft(settings, file, files, hidden):
    assert entries({"mkdocs.yml": settings, file: "Text"} | files)[file].is_draft == hidden


@pytest.mark.parametrize(
    ("settings", "file", "addresses"),
    [
        ("docs_dir: text", "text/s/index.md", ["/s/"]),
        ("use_directory_urls: false", "docs/a.md", ["/a.html"]),
        ("plugins: [redirects: {redirect_maps: {old.md: a.md}}]", "docs/a.md", ["/a/", "/old/"]),
        (I18N, "docs/a.id.md", ["/id/a/"]),
        ("plugins: [blog]", POST, ["/blog/2020/03/04/rye-bread/"]),
        ("plugins: [blog: {post_url_format: '{categories}/{file}'}]", POST, ["/blog/news/a/"]),
    ],
)
def test_a_page_has_the_address_that_it_was_served_at(settings, file, addresses):
    text = "---\ndate: 2020-03-04\ncategories: [News]\n---\n# Rye Bread\nText"
    assert entries({"mkdocs.yml": settings, file: text})[file].addresses == addresses


def test_a_post_has_its_authors_name_and_its_dates():
    text = "---\nauthors: [ann]\ndate: {created: 2020-03-04, updated: 2021-01-02}\n---\nText"
    files = {
        "mkdocs.yml": "plugins: [blog]",
        "docs/blog/.authors.yml": "authors: {ann: {name: Ann Lee}}",
    }
    found = read(files | {POST: text})
    (post,) = found.entries
    days = datetime.date(2020, 3, 4), datetime.date(2021, 1, 2)
    assert (post.author, post.date, post.updated_on, found.warnings) == ("Ann Lee", *days, [])


def test_nav_orders_and_names_the_pages():
    nav = "x: !!python/name:a.b\nnav: [b.md, Dough: [Flour: a.md, Mill: 'https://mill.test/']]"
    files = site("Text", nav, {"docs/b.md": "Text"})
    dough = [Branch("Flour", "docs/a.md"), Branch("Mill", "https://mill.test/")]
    assert recognise(folder(files))[0].navigation() == [
        Branch("", "docs/b.md"),
        Branch("Dough", "", dough),
    ]
    assert entries(files)["docs/a.md"].title == "Flour"
