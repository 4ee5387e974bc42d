import random
import re

import pytest

from articles.markdown import render
from readpaths.machine.checks import check_structure
from readpaths.machine.client import Unusable
from readpaths.machine.shield import passages_of, with_translations
from tests.dialect import EVERYTHING
from tests.translators import in_capitals

# Only "word" may reach a service, and nothing with "keep" in it.
INLINES = [
    *("word", "word, word.", "word & word < 3", "*word*", "__word__", "***word** word*"),
    *("~~word~~", "`keep *`", "`` keep ` ``", "$k_{keep}$", "\\*", "&amp;", "$5", "word[^keep]"),
    *('[word](/keep_(a) "keep")', "[*word* `keep`][keep]", "[keep]", "![word](keep.png)"),
    *("[![word](keep.png)](<keep a>)", "https://keep.example/a_b_c?d=*e", "<https://keep.example>"),
    *("keep@keep.example", "www.keep.example", '<b title="keep">word</b>', "<kbd>keep</kbd>"),
    *("<!-- keep -->", "<x1/>", "![word](/keep.mp4)", "src/keep.rs", "keep_it", "word/word"),
]
LEAVES = [
    *("{a}", "{a}\n{b}", "{a}  \n{b}", "{a}\\\n{b}", "## {a} {{#keep}}", "# {a} #", "{a}\n==="),
    *("| {a} | word \\| word |\n|:-|-:|\n| {b} | `keep\\|` |", "{a}\n: {b}", "- [x] {a}\n- {b}"),
    *("```keep\nkeep\n```", "$$\nkeep\n$$", "> [!TIP]- {a}\n> {b}", "> [!NOTE]\n> {a}"),
    '<div class="keep">\n  word <b>word</b>\n<pre>keep\n  keep</pre>\n</div>',
    "{a}\n$$ k_{{keep}} $$",
    ":::: tabs\n::: tab word\n{a}\n:::\n::::",
]
MARGINS = [("> ", "> "), ("- ", "  "), ("10. ", "    "), ("-\t", "\t")]


def any_body(chance):
    def line():
        return " ".join(["word", *chance.choices(INLINES, k=chance.randrange(4))])

    def block():
        text = chance.choice(LEAVES).format(a=line(), b=line())
        for first, others in chance.choices(MARGINS, k=chance.randrange(3)):
            text = first + text.replace("\n", "\n" + others.expandtabs(4))
        return text

    return f"{block()}\n\n***\n\n{block()}\n\n[^keep]: {line()}\n\n[keep]: /keep"


def translated(text, translate):
    passages = passages_of(text, is_markdown=True, terms={})
    draft = with_translations(text, passages, [translate(each.sent) for each in passages])
    check_structure(text, draft)
    return draft


def shown(text):
    # The sanitiser writes a video's attributes in any order.
    return re.sub(' (controls|preload)="[a-z]*"', "", render(text)).split()


def test_a_service_gets_all_the_words_of_any_body_and_nothing_else():
    def translate(passage):
        assert "keep" not in passage
        return passage.replace("word", "kata")

    for seed in range(200):
        body = any_body(random.Random(seed))
        draft, wanted = translated(body, translate), body.replace("word", "kata")
        assert shown(draft) == shown(wanted), seed


def test_no_answer_changes_what_must_be_kept():
    def kept(text):
        page = re.sub(r'<span id="[^"]*"></span>|<a class="anchor".*?</a>', "", render(text))
        found = re.findall(r'<code.*?</code>|(?:href|src|alttext)="[^"]*"|</?\w+', page, re.DOTALL)
        return sorted(found)

    def mangle(passage):
        parts = re.split(r"(<[^>]*>| )", passage)
        junk = [*"*_`$|#[]\\:>", "- ", "&lt;b&gt;", "www.a.example", "<x1/>", "</g1>", "", "x"]
        if chance.random() < 0.4:
            parts[chance.randrange(len(parts))] = chance.choice(junk)
        elif chance.random() < 0.2:
            chance.shuffle(parts)
        return "".join(parts)

    refused = 0
    for seed in range(200):
        body = any_body(chance := random.Random(seed))
        try:
            assert kept(translated(body, mangle)) == kept(body), seed
        except Unusable:
            refused += 1
    assert 40 < refused < 170


def test_a_footnote_is_checked_though_its_mark_is_in_another_paragraph():
    with pytest.raises(Unusable):
        check_structure("[^a]: One `b`", "[^a]: Satu b")


def test_every_construct_of_the_dialect_comes_back():
    draft = translated(EVERYTHING, in_capitals)
    for expected in ("## HYDRATION {#water}", "::: tab OVEN", "- [x] WEIGH", "  Mix --> Rest"):
        assert expected in draft


@pytest.mark.parametrize(
    ("source", "answer", "draft"),
    [
        ("`a` in [b](/c)", "<g2>B</g2> の <x1></x1>", "[B](/c) の `a`"),
        ("a _b_ c", "あ<g1>い</g1>う", "あ*い*う"),
        ("a **b** c", "A<g1> B </g1>C", "A **B** C"),
        ("at https://a.example/b now", "<x1/>에서", "https://a.example/b 에서"),
        ("May 1 is free", "1. Mai ist frei", "1\\. Mai ist frei"),
        (
            '<a id="a"></a><small>b</small>',
            "<x1/><x2/><g3>B</g3>",
            '<a id="a"></a><small>B</small>',
        ),
        ("[guide][]", "<g1>panduan</g1>", "[panduan][guide]"),
    ],
)
def test_markup_is_fitted_to_the_translation(source, answer, draft):
    assert translated(source, lambda _: answer) == draft
