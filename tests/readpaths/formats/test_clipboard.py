import pytest

from readpaths.formats.clipboard import pasted_markdown

WORD_ITEM = (
    "<p style='mso-list:l0 level1'><![if !supportLists]><span>{}</span><![endif]>{}<o:p></o:p></p>"
)


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            '<h2>Rye<a href="https://example.org/#rye">¶</a></h2>'
            '<p>It is <a href="https://example.org/a b">sour</a>.</p>'
            '<pre><code class="language-sh">bake</code><button>Copy</button></pre>',
            "## Rye\n\nIt is [sour](https://example.org/a%20b).\n\n```sh\nbake\n```",
        ),
        (
            '<b style="font-weight:normal" id="docs-internal-guid-1"><p>'
            '<span style="font-weight:700">Rye</span><span style="font-weight:400"> is </span>'
            '<span style="font-style:italic">sour</span></p>'
            "<ul><li><p>Mix</p></li><ul><li><p>Well</p></li></ul><li><p>Bake</p></li></ul></b>",
            "**Rye** is *sour*\n\n- Mix\n  - Well\n- Bake",
        ),
        (
            "<html><head><title>Draft</title><style>p {}</style></head><body>"
            + "".join(WORD_ITEM.format(*each) for each in (("1.", "Mix"), ("2.", "Bake")))
            + WORD_ITEM.format("·", "Eat")
            + '<p><img src="file:///C:/clip.png" alt="A loaf"></p></body></html>',
            "1. Mix\n2. Bake\n\n- Eat\n\nA loaf",
        ),
        (
            "<table><colgroup><col></colgroup><tbody><tr><td>Flour</td><td>g</td></tr>"
            "<tr><td>Rye</td><td>500</td></tr></tbody></table>",
            "| Flour | g |\n| --- | --- |\n| Rye | 500 |",
        ),
    ],
    ids=["a web page", "Google Docs", "Word", "a spreadsheet"],
)
def test_rich_text_becomes_markdown(html, markdown):
    assert pasted_markdown(html) == markdown


@pytest.mark.parametrize(
    "html",
    [
        '<p style="color: red">Only *words*</p><p>and more</p>',
        '<div style="font-family: Menlo, monospace; white-space: pre">'
        '<div><span style="font-weight: bold">## Already Markdown</span></div></div>',
        '<html><body><pre style="color: #000"><b>def</b> bake():<br>  pass</pre></body></html>',
        "<table><tr><td>One cell</td></tr></table>",
        "<b>" * 3000 + "Too deep",
    ],
    ids=["no formatting", "an editor", "an IDE", "a cell", "endless nesting"],
)
def test_plain_text_and_code_are_left_as_they_are(html):
    assert pasted_markdown(html) is None
