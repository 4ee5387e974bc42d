import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from articles import markdown
from articles.markdown import plain_text, render, render_inline
from tests import needs


def soup(text, **options):
    return BeautifulSoup(render(text, **options), "html.parser")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "Hello <script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        '<a href=" jAvascript:alert(1)">a</a>',
        '<p style="color:red" class="step">a</p>',
        "<style>p{}</style><iframe src=/></iframe><form><input></form>",
        '```"><script>\nx\n```',
    ],
)
def test_nothing_that_runs_or_restyles_survives(text):
    page = soup(text, base_url="https://example.org/")
    assert not page.select("script, style, iframe, form, input, [onerror], [style], [class]")
    assert not page.select("a[href]")


def test_a_word_in_angle_brackets_stays_text():
    assert render_inline("Use Vec<T> and <kbd>Tab</kbd>") == "Use Vec&lt;T&gt; and <kbd>Tab</kbd>"


def test_tables_align_by_class():
    cells = soup("| a | b |\n|:-:|--:|\n| 1 | 2 |").select("td")
    assert [cell.attrs for cell in cells] == [
        {"class": ["align-center"]},
        {"class": ["align-right"]},
    ]


def test_code_is_highlighted_when_its_language_is_known():
    assert soup("```python\ndef f(): pass\n```").select_one("pre .k").text == "def"
    assert soup("```nonesuch\n<b>\n```").pre.text == "<b>\n"


def test_headings_get_distinct_ids_in_their_scope_below_the_pages_title():
    headings = soup("# Main\n## Main\n## Main 1\n## 日本語").select("[id]")
    assert [(each.name, each["id"]) for each in headings] == [
        ("h2", "text-main"),
        ("h3", "text-main-1"),
        ("h3", "text-main-1-1"),
        ("h3", "text-日本語"),
    ]


def test_links_within_a_text_follow_its_ids_and_others_are_left_alone():
    page = soup("[a](#set-up) [b](#step-2) c[^n]\n\n## Set up\n\n[^n]: Note", scope="intro")
    targets = {link["href"][1:] for link in page.select("a")}
    assert targets - {each["id"] for each in page.select("[id]")} == {"step-2"}
    assert {"intro-set-up", "intro-fn1", "intro-fnref1"} < targets


def test_relative_links_resolve_against_the_base():
    page = soup('[a](../b/) <a href="//[">c</a>', base_url="/en/blog/a/")
    assert [link.get("href") for link in page.select("a")] == ["/en/blog/b/", None]


def test_inline_rendering_unwraps_only_a_single_paragraph():
    assert render_inline("*One*") == "<em>One</em>"
    assert render_inline("One\n\nTwo") == "<p>One</p>\n<p>Two</p>\n"


def test_plain_text_is_one_unescaped_line():
    assert plain_text("## R&D\n\n- **a** < [b](/c)\n- `<d>`") == "R&D a < b <d>"


@settings(deadline=None)
@given(st.from_regex(markdown.PLAIN_SENTENCE, fullmatch=True))
def test_the_shortcut_for_plain_sentences_agrees_with_the_parser(text):
    assert soup(text) == soup(text + "\n")


def test_the_commonmark_specification_renders_whole():
    page = soup(needs.sample("commonmark/spec/spec.txt").read_text())
    ids = [each["id"] for each in page.select("[id]")]
    assert len(page.select("pre")) > 600
    assert len(ids) == len(set(ids)) > 40
    assert not page.select("script, style, [style], h1")
