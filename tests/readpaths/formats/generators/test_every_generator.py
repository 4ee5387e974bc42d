"""What holds whatever the generator, on seeded random pages."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from articles.markdown import render
from readpaths.formats.files import Unreadable
from readpaths.formats.generators import GENERATORS, recognise
from readpaths.formats.markdown_articles import read_markdown
from readpaths.formats.sources import from_disk
from tests.readpaths.formats.sites import LANGUAGES, entries, folder, read

# A page of each generator, and what marks its site.
SITES = {
    "src/page.md": {"book.toml": "[book]"},
    "docs/page.md": {"mkdocs.yml": "site_name: Bread"},
    "docs/page.mdx": {"docusaurus.config.js": ""},
    "guide/page.md": {".vitepress": ""},
    "src/content/docs/page.mdx": {"astro.config.mjs": "starlight()"},
    "content/page.md": {"hugo.toml": "title = 'Bread'"},
    "content/zola.md": {"config.toml": "base_url = 'https://example.org'"},
    "_posts/2020-01-02-page.md": {"_config.yml": "title: Bread"},
    "Page.md": {".obsidian": ""},
    "myst.md": {"myst.yml": "version: 1"},
    "gitbook.md": {".gitbook.yaml": ""},
    "plain.md": {},
}
# How each writes a callout around a body.
CALLOUTS = {
    "docs/page.md": lambda body: "!!! tip\n\n" + re.sub(r"(?m)^(?=.)", "    ", body),
    "docs/page.mdx": ":::tip\n\n{}\n\n:::".format,
    "guide/page.md": "::: tip\n\n{}\n\n:::".format,
    "src/content/docs/page.mdx": '<Aside type="tip">\n\n{}\n\n</Aside>'.format,
    "content/page.md": lambda body: f"{{{{< admonition tip >}}}}\n{body}\n{{{{< /admonition >}}}}",
}
SYNTAX = ["{{< ", " >}}", "{{% ", " %}}", "{% ", " %}", "{{#include ", "}}", "{{ ", "(", ")", "end"]
SYNTAX += ["!!! ", "??? ", "=== ", "/// ", "--8<-- ", ":::", "<<< ", "<!--@include: ", "-->", "%%"]
SYNTAX += ["[[", "]]", "![[", "<Tabs>", "</Tabs>", "<TabItem ", ">", "/>", "import A from ", "/*"]
SYNTAX += ["tip", "tab", "tabs", "raw", "include ", "highlight ", "code-group", "part.md", "title="]
SYNTAX += ["```", "$$", "\n\n", "    ", "> ", "- ", "# ", *'`\n"{}#:|/']

seeded = settings(max_examples=25, derandomize=True, deadline=None)
words = st.lists(st.sampled_from(["rye", "wheat", "salt", "crème", "酵母"]), min_size=1, max_size=5)
sentences = words.map(" ".join)
code_lines = st.sampled_from(["a = 1", "  [b](c.md)", "", "<!-- d -->", ":::", "\te == f", "!!! g"])
listings = st.lists(code_lines, max_size=4).map(
    lambda lines: "\n".join(["```text", "go", *lines, "end", "```"])
)
blocks = (
    listings | sentences | sentences.map("## {}".format) | sentences.map("- {}\n  - more".format)
)
bodies = st.lists(blocks, min_size=1, max_size=5).map("\n\n".join)


def body_of(file, text):
    page = f"---\ntitle: Bread\n---\n{text}"
    return entries({file: page, "part.md": "Part", **SITES[file]})[file].body


def test_each_generator_is_tried_here():
    found = {type(recognise(folder({file: "Text", **marks}))[0]) for file, marks in SITES.items()}
    assert found >= {kind for kind in GENERATORS if kind.settings_file.pattern != "(?!)"}


@pytest.mark.parametrize("file", SITES)
@seeded
@given(body=bodies)
def test_plain_markdown_reads_as_it_did(file, body):
    without_ids = re.compile(r' (id|href)="[^"]*"|<span id="[^"]*"></span>')
    assert without_ids.sub("", render(body_of(file, body))) == without_ids.sub("", render(body))


@pytest.mark.parametrize("file", CALLOUTS)
@seeded
@given(body=bodies.filter(lambda body: "## " not in body))
def test_a_callout_holds_just_what_it_was_given(file, body):
    shown = render(body_of(file, f"Before\n\n{CALLOUTS[file](body)}\n\nAfter"))
    assert shown.startswith('<p>Before</p>\n<div class="callout callout-tip">')
    assert shown.endswith(f"{render(body)}</div>\n<p>After</p>\n")


@pytest.mark.parametrize("file", SITES)
@settings(seeded, max_examples=60)
@given(text=st.lists(st.sampled_from(SYNTAX), max_size=20).map("".join))
def test_any_syntax_is_read_without_stray_marks_or_refused(file, text):
    with suppress(Unreadable):
        body = body_of(file, f"Opening words.\n\n{text}")
        assert body.startswith("Opening words.")
        assert not {"\x01", "\x02"} & set(body)


INCLUDES = {
    "src/page.md": "{{{{#include {}}}}}".format,
    "docs/page.md": '--8<-- "{}"'.format,
    "docs/page.mdx": "import Part from './{}';\n\n<Part />".format,
    "guide/page.md": "<!--@include: {}-->".format,
    "_posts/2020-01-02-page.md": "{{% include_relative {} %}}".format,
    "Page.md": "![[{}]]".format,
}


@pytest.mark.parametrize("file", INCLUDES)
@pytest.mark.parametrize("name", ["../secret.md", "../../secret.md", "{}/secret.md", ".secret.md"])
def test_an_include_reads_nothing_private_or_outside(file, name, tmp_path):
    text = f"Before\n\n{INCLUDES[file](name.format(tmp_path))}\n"
    hidden = {f"{place}.secret.md": "Password" for place in ("", file.rpartition("/")[0] + "/")}
    for each, content in {file: text, **SITES[file], **hidden, "../secret.md": "Password"}.items():
        (place := tmp_path / "site" / each.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        place.write_text(content)
    collection = read_markdown(from_disk(tmp_path / "site"), LANGUAGES)
    assert "Password" not in "".join(entry.body for entry in collection.entries)
    assert any(f"{file} (line" in warning for warning in collection.warnings)


def chain(file, length, times):
    """Files that each include the next, with a copy wherever a generator might look."""
    texts = {
        f"p{n}.md": "\n\n".join([INCLUDES[file](f"p{n + 1}.md")] * times) for n in range(length)
    }
    texts[f"p{length}.md"] = f"Loaf\n\n{INCLUDES[file]('p0.md')}"
    beside = {f"{file.rpartition('/')[0]}/{name}".lstrip("/"): text for name, text in texts.items()}
    return {file: INCLUDES[file]("p0.md"), **SITES[file], **texts, **beside}


@pytest.mark.parametrize("file", INCLUDES)
def test_a_cycle_of_includes_is_cut_and_reported(file):
    collection = read(chain(file, 2, 1))
    (body,) = (entry.body for entry in collection.entries if entry.place == file)
    assert body.count("Loaf") == 1
    assert any("include themselves" in warning for warning in collection.warnings)


@pytest.mark.parametrize("file", INCLUDES)
def test_includes_that_multiply_are_refused(file):
    with pytest.raises(Unreadable, match="includes too much"):
        read(chain(file, 8, 9))
