import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from readpaths.formats import markdown_text as md

parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
titles = st.text("a1 \n\\`*_[]()<>~&#;!-+=.|:", min_size=1).filter(str.strip)


def inline(markdown):
    return [(token.type, token.content) for token in parser.parse(markdown)[1].children]


@settings(deadline=None)
@given(titles)
def test_any_title_stays_text(title):
    text = ("text", " ".join(title.split()))
    assert inline(f"# {md.escape(title)}") == inline(md.paragraph(title)) == [text]
    assert inline(md.link(title, "/")) == [("link_open", ""), text, ("link_close", "")]


def test_harmless_punctuation_is_not_escaped():
    assert md.escape("AI & C#: read_only (1.37)!") == "AI & C#: read_only (1.37)!"


def test_a_link_keeps_an_awkward_address():
    link = parser.parse(md.link("a", "https://example.org/a_(b?c&copy;"))[1].children[0]
    assert link.attrs["href"] == "https://example.org/a_(b?c&copy;"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('[a](../b/ "T") ![c](/d.png)', '[a](http://s/en/b/ "T") ![c](http://s/d.png)'),
        ("[a]\n\n[a]: <b>", "[a]\n\n[a]: <http://s/en/a/b>"),
        ('<img alt="" src="/d.png">', '<img alt="" src="http://s/d.png">'),
        ("```\n[a](b)\n```\n[a](b)", "```\n[a](b)\n```\n[a](http://s/en/a/b)"),
        ("`x[0](y)` [a](https://example.org/?) [b](//[)", None),
        ("a[^1]\n\n[^1]: Word", None),
    ],
)
def test_links_become_absolute_but_code_is_left_alone(before, after):
    assert md.absolute_links(before, "http://s/en/a/") == (after or before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("One\n===\n\n## Two", "#### One\n\n##### Two"),
        ("~~~~\n# code", "~~~~\n# code\n~~~~"),
        ("<!-- never closed", "> <!-- never closed"),
        ("<div>closed by a blank line", "<div>closed by a blank line"),
    ],
)
def test_a_section_cannot_outrank_or_swallow_what_follows(before, after):
    assert md.section(before, top_heading=4) == after


def test_blocks_after_a_label_start_on_their_own_line_inside_the_item():
    assert md.list_item("10.", md.labelled("A:", "- b\n- c")) == "10. A:\n\n    - b\n    - c"
    assert md.list_item("-", md.labelled("A:", "b\n\nc")) == "- A: b\n\n  c"
