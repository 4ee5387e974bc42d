import pytest

from readpaths.formats.entries import entry_link
from tests.readpaths.formats.sites import entries, read

SETTINGS = 'base_url = "https://a.test"\n'


def page(fields="", text="Text"):
    return f'+++\ntitle = "T"\n{fields}\n+++\n{text}'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            '{{ youtube(id="abcdefghijk", class="a") }}',
            "https://www.youtube.com/watch?v=abcdefghijk",
        ),
        (
            '{% quote(author = "Ann, baker") %}\n{{ vimeo(id=1) }}\n{% end %}',
            "> https://vimeo.com/1\n>\n> — Ann, baker",
        ),
        ("{% mermaid() %}\ngraph LR\n{% end %}", "```mermaid\ngraph LR\n```"),
        ("`{{/* a(b=1) */}}` `{{ c }}`", "`{{ a(b=1) }}` `{{ c }}`"),
        ("[b](@/s/b.md#top)", f"[b]({entry_link('content/s/b')}#top)"),
        (
            "```rs,hide_lines=1,hl_lines=3,name=a.rs\na\nb\nc\n```",
            '```rs title="a.rs" {2}\nb\nc\n```',
        ),
        ("## Crème, v1.2", "## Crème, v1.2 {#creme-v1-2}"),
        ("A{% comment() %} secret", "A"),
    ],
)
def test_its_syntax_becomes_our_dialect(text, expected):
    found = read({"config.toml": SETTINGS, "content/a.md": page(text=text), "content/s/b.md": "B"})
    assert (found.entries[0].body, found.warnings) == (expected, [])


@pytest.mark.parametrize(
    ("files", "hidden"),
    [
        ({"content/s/a.md": page("render = false")}, True),
        ({"content/s/a.md": page("date = 2099-01-01")}, False),
        ({"content/_index.md": page("draft = true")}, True),
        ({"content/s/_index.md": page("render = false")}, False),
        ({"content/s/_index.md": page('sort_by = "weight"')}, True),
        ({"config.toml": SETTINGS + 'ignored_content = ["*/{a,b}.md"]'}, True),
    ],
)
def test_what_zola_hides_is_a_draft(files, hidden):
    site = {"config.toml": SETTINGS, "content/s/a.md": page()} | files
    assert entries(site)["content/s/a.md"].is_draft == hidden


@pytest.mark.parametrize(
    ("file", "fields", "addresses"),
    [
        ("s/2020-01-02-Crème Bun.md", "", ["/s/creme-bun/"]),
        ("s/a/index.id.md", 'slug = "b"', ["/id/s/b/"]),
        ("_index.md", "", ["/"]),
        ("a.md", 'path = "2020/A"\naliases = ["old/a.html"]', ["/2020/A/", "/old/a.html"]),
    ],
)
def test_a_page_has_the_addresses_that_zola_gave_it(file, fields, addresses):
    (entry,) = read(
        {"zola.toml": SETTINGS + "[languages.id]", f"content/{file}": page(fields)}
    ).entries
    assert entry.addresses == addresses


def test_taxonomies_and_extra_describe_a_page():
    fields = 'taxonomies = {categories = ["A", "B"], tags = ["c"]}\nextra.author = "Ann"'
    (entry,) = read({"config.toml": SETTINGS, "content/a.md": page(fields)}).entries
    assert (entry.author, entry.category, entry.tags) == ("Ann", "A", ["c", "B"])
