import re

import pytest
from bs4 import BeautifulSoup
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from articles import markdown
from articles.dialect import parser, raw_html
from articles.markdown import plain_text, render, with_plain_ids
from tests import needs
from tests.dialect import EVERYTHING


def soup(text):
    return BeautifulSoup(render(text), "html.parser")


def texts(text, selector):
    return [each.text.strip() for each in soup(text).select(selector)]


def test_a_callout_has_a_label_in_the_readers_language_or_a_title_and_may_fold():
    assert texts(EVERYTHING, "div.callout-warning > p") == ["Warning", "Steam burns."]
    assert texts(EVERYTHING, "details.callout-tip:not([open]) > summary em") == ["folded"]
    with translation.override("id"):
        assert texts("> [!warning]\n> - a", ".callout-title, li") == ["Peringatan", "a"]
    assert texts("> [!NOTE]s\n\n> a\n> [!NOTE]", ".callout") == []


def test_tabs_hold_blocks_under_their_names():
    assert texts(EVERYTHING, ".tabs > .tab > :is(.tab-name, h3)") == ["Oven", "Preheat", "Pan"]
    assert texts("::: tables\nx\n:::", "p") == ["::: tables\nx\n:::"]


@pytest.mark.parametrize(
    "info", ['python title="a {1}.py" {2,4-9}', "python{2, 4} title='a {1}.py'"]
)
def test_code_has_a_title_and_marked_lines(info):
    code = f'```{info}\n"""a\nb"""\nc\nd\n```'
    assert texts(code, ".listing figcaption, .language-python mark") == ["a {1}.py", 'b"""', "d"]
    assert soup(code).pre.text == '"""a\nb"""\nc\nd\n'


def test_formulas_become_mathml():
    assert [each["display"] for each in soup(EVERYTHING).select("math")] == [
        *["inline"] * 2,
        *["block"] * 3,
    ]
    assert texts(r"$a_i * b_i * \text{<b>}$", "msub, mtext") == ["ai", "bi", "<b>"]
    assert texts("So:\n$$\nx\n$$", "math[display=block]") == ["x"]


@pytest.mark.parametrize(
    "source",
    [
        r"\begin{aligned} a &= b \\ c &= d \end{aligned}",
        r"\begin{gather*} a = b \label{x} \\ c = d \end{gather*}",
        r"a = b \\ c = d",
    ],
)
def test_a_formula_keeps_its_rows(source):
    assert texts(f"$$\n{source}\n$$", "mtr") == ["a=b", "c=d"]


@pytest.mark.parametrize(
    "text",
    [
        "It is $5 and $10, or $5-$10.",
        "Set $HOME and $PATH, or $HOME/$USER and ${A}:${B}.",
        "Cheap ($) or dear ($$) or dearer ($$$).",
        "US$5 or 5$ or 6$",
        "a^[2]",
        "“$” and “$”, or $5/$.50, or $.get; ($)",
        "价格$5，折扣$。",
        "Install pkg@1.2.3 from git@example.org:a/b.git",
    ],
)
def test_what_only_looks_like_the_dialect_stays_text(text):
    assert render(text) == f"<p>{text}</p>\n"


@pytest.mark.parametrize(
    "source",
    [r"\nosuch", r"\frac{a", r"\frac{a}", "a^", "a & b", r"\def\a{\a}\a", "{" * 300 + "}" * 300],
)
def test_a_faulty_formula_shows_its_source_and_is_listed(source):
    text = f"A ${source}$.\n\n$$\n{source}\n$$"
    assert texts(text, "code.faulty") == [f"${source}$", source]
    assert markdown.faulty_formulas(text) == [source, source]


def test_a_formula_may_stand_directly_under_a_line_of_text():
    assert texts("The loss is\n$$\nL\n=\na\n+ b\n$$\nat most.", ".math, p") == [
        *("The loss is", "L=a+b", "at most.")
    ]
    assert texts("So $$a\n$$\nand $$b\n$$", "math") == ["a", "b"]


def test_letters_keep_their_style_without_the_browsers_help():
    page = soup(r"$\mathbf{Ax} \bm{\theta} \mathbb R \mathbb{1} \mathcal{NP} \mathrm{d} \log n$")
    assert page.math.text == "𝐀𝐱𝜽ℝ𝟙𝒩𝒫dlogn"
    assert [each.text for each in page.select("[mathvariant=normal], mo[rspace]")] == ["d", "log"]


def test_a_formula_as_plain_text_is_the_same_formula():
    text = r"Keep $\frac{a+b}{2} < x^2 \sqrt{y_i}$ small."
    assert plain_text(text) == "Keep (a+b)/2<x^2√(y_i) small."
    assert markdown.headings(render(f"## {text}"))[0].title == plain_text(text)


def test_a_bare_address_ends_before_a_footnote_and_with_its_sentence():
    text = (
        "See https://example.org/a.[^1] 或 www.example.org/面包。然后 me@163.com: hi\n\n[^1]: Rye"
    )
    assert texts(text, "p > a:not([class])") == [
        *("https://example.org/a", "www.example.org/面包", "me@163.com")
    ]
    assert "Rye" in soup(text).select_one(".footnotes").text


def test_diagrams_tasks_definitions_embeds_and_bare_links():
    page = soup(EVERYTHING)
    assert markdown.diagrams(EVERYTHING) == [page.select_one(".diagram code").text]
    assert [box.has_attr("checked") for box in page.select(".task input[disabled]")] == [
        True,
        False,
    ]
    assert texts(EVERYTHING, "dt, dd, .embed a") == [
        *("Crumb", "The inside."),
        "https://youtu.be/abcdefghijk",
    ]
    assert page.select_one("a[href='https://example.org/more']")
    assert not soup("See https://youtu.be/abcdefghijk").select(".embed")


def test_only_the_sites_own_videos_play():
    assert soup(EVERYTHING).select_one("video[controls]")["src"] == "/media/folding.mp4"
    for far in ('<video src="{}"></video>', '<video>\n<source src="{}">No.</video>', "![]({})"):
        page = soup(far.format("https://example.org/a.mp4"))
        assert (page.video, page.a["href"]) == (None, "https://example.org/a.mp4")


def test_chinese_needs_no_spaces_but_korean_keeps_them():
    assert texts("**提示：**先揉面。这是**「酵母」**的作用。", "strong") == ["提示：", "「酵母」"]
    assert texts("旧的~~（配方）~~了", "s") == ["（配方）"]
    assert plain_text("冰\n箱，**里\n过**\n夜 a\nb 빵\n을") == "冰箱，里过夜 a b 빵 을"


def test_search_gets_words_and_no_syntax():
    words = plain_text(EVERYTHING)
    assert not re.search(r"[\\#]|:::|\[.\]|-->|graph|Warning", words)
    assert all(each in words for each in ("folded hint", "Mix Rest Bake", "loaf.yaml", "h=w/f"))


def test_a_heading_answers_to_githubs_name_its_own_id_and_its_released_id():
    page = with_plain_ids(render("## नमस्ते दुनिया\n## ภาษาไทย ง่าย\n## Load {#own}\n<a name=x></a>"))
    names = ["नमस्ते-दुनिया", "ภาษาไทย-ง่าย", "own", "load", "x"]
    assert {*names, *(f"text-{n}" for n in [*names, "नमसत-दनय", "load-own"])} <= markdown.ids_in(
        page
    )


def test_a_heading_takes_no_id_that_the_page_needs():
    page = with_plain_ids(f'<main id="main">{render("## Main")}{render("## At 3")}</main>')
    assert re.findall(' id="([^"]+)"', page) == ["main", "text-main", "text-at-3"]


@pytest.mark.parametrize("unit", ["<div>", "<span><div></span></div>", "<dd><li>", "<div/>"])
def test_html_past_the_deepest_level_is_text(unit):
    page = soup(f"<div>{unit * 500}")
    assert max(len(list(each.parents)) for each in page.find_all()) <= raw_html.DEEPEST
    assert "<" in page.text


def test_a_long_table_without_end_tags_is_not_deep():
    assert len(soup("<table>" + "<tr><td><p>a<td>b" * 500 + "</table>").select("td")) == 1000


PIECES = [
    *("<script>alert(1)</script>", '"><img src=x onerror=alert(1)>', "javascript:alert(1)"),
    *("$", "$$", r"\text{", r"\href{", r"\style{", "}", "{", "{#", "\n", "\n\n", " ", '"', "'"),
    *("```mermaid\n", "```math\n", '```a title="', "```", "::: tab ", ":::: tabs\n", "> [!NOTE] "),
    *("<math>", "<mtext>", "<svg>", "<style>", "<table>", "<a name=", '<a title="', "<video src="),
    *("## ", "- [x] ", "![", "](", ".mp4)", "<!--", "-->", '<span class="done"></span>', "<p id="),
]


@settings(deadline=None, derandomize=True, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_mixture_gives_anything_that_could_run(text):
    for tag in BeautifulSoup(with_plain_ids(render(text)), "html.parser").find_all():
        assert tag.name in markdown.TAGS | markdown.maths.TAGS | {"input"}
        assert not [name for name in tag.attrs if name.startswith("on") or name == "style"]
        assert not any(tag.get(name, "").startswith("javascript:") for name in ("href", "src"))


def test_the_commonmark_examples_differ_only_where_the_dialect_says_so():
    spec = needs.sample("commonmark/spec/spec.txt").read_text().replace("→", "\t")
    examples = re.findall(r"`{32} example\n(.*?)^\.\n", spec, re.DOTALL | re.MULTILINE)
    plain = MarkdownIt("commonmark")

    def shape(html):
        """Its words and elements, without a heading's level and anchors."""
        page = BeautifulSoup(re.sub(r'<a class="anchor".*?</a>', "", html), "html.parser")
        names = [re.sub(r"\d", "", tag.name) for tag in page.find_all() if tag.name != "span"]
        return "".join(page.text.split()), names

    differing = [e for e in examples if shape(parser.render(e)) != shape(plain.render(e))]
    bare_links = [each for each in differing if re.search("://|@", each)]
    # In a sentence, a word in angle brackets that is no tag of ours stays text.
    unknown_tags = [each for each in differing if re.search("<(bab|b2|bar|foo|resp|/foo)", each)]
    assert (len(examples) > 600, len(bare_links)) == (True, 3)
    assert set(differing) == {*bare_links, *unknown_tags}
