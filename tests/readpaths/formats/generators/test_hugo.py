import pytest

from readpaths.formats.entries import entry_link, image_link
from tests.readpaths.formats.sites import entries, read

PASSTHROUGH = "[markup.goldmark.extensions.passthrough]\nenable = true"


def body(text, settings="", files=()):
    site = {"hugo.toml": settings, "content/a.md": text, **dict(files)}
    return entries(site)["content/a.md"].body


def page(fields=""):
    return f"---\ntitle: Rye Bread\n{fields}\n---\nText"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{< note >}}\n- One\n{{< /note >}}", "> [!NOTE]\n>\n> - One"),
        (
            '{{% alert title="Hot" color="warning" %}}Mind.{{% /alert %}}',
            "> [!WARNING] Hot\n> Mind.",
        ),
        (
            '{{< admonition tip "Rest" false >}}\nWait.\n{{< /admonition >}}',
            "> [!TIP]- Rest\n> Wait.",
        ),
        ('{{< callout type="error" >}}\n  No.\n{{< /callout >}}', "> [!CAUTION] Error\n> No."),
        ('{{% details "Why?" open %}}\nSo.\n{{% /details %}}', "> [!NOTE]+ Why?\n> So."),
        (
            "1. Mix.\n   {{< tip >}}\n   Slowly.\n   {{< /tip >}}",
            "1. Mix.\n\n   > [!TIP]\n   > Slowly.",
        ),
        (
            '{{< tabs items="A,B" >}}\n\n    {{< tab >}}1{{< /tab >}}\n'
            "    {{< tab >}}2{{< /tab >}}\n{{< /tabs >}}",
            ":::: tabs\n\n::: tab A\n\n1\n\n:::\n\n::: tab B\n\n2\n\n:::\n\n::::",
        ),
        (
            '{{< tabpane >}}{{< tab header="C" lang="c" >}}\nint a;\n{{< /tab >}}{{< /tabpane >}}',
            ":::: tabs\n\n::: tab C\n\n```c\nint a;\n```\n\n:::\n\n::::",
        ),
        ("{{< youtube id=abcdefghijk >}}", "https://www.youtube.com/watch?v=abcdefghijk"),
        ("{{< gist ann 12 >}}", "[https://gist.github.com/ann/12](https://gist.github.com/ann/12)"),
        (
            "{{< music netease song 12 >}}",
            "[{0}]({0})".format("https://music.163.com/#/song?id=12"),
        ),
        (
            '{{< figure\n  src="https://a.test/b.png"\n  alt="B"\n  caption="A `loaf`"\n>}}',
            "![B](https://a.test/b.png)\n\nA `loaf`",
        ),
        (
            '{{< quote author="Ann" source="Rye" url="https://a.test" >}}\nWait.\n{{< /quote >}}',
            "> Wait.\n>\n> — Ann, [Rye](https://a.test)",
        ),
        (
            '{{< highlight html "hl_lines=1 3-4" >}}\n<!-- a -->\n\n  <b>\n{{< /highlight >}}',
            "```html {1,3-4}\n<!-- a -->\n\n  <b>\n```",
        ),
        (
            '```py {hl_lines=[2,"4-5"],filename="a.py"}\nx\n```',
            '```py title="a.py" {2,4-5}\nx\n```',
        ),
        (
            "{{< mermaid >}}\ngraph LR\n  a --> b\n{{< /mermaid >}}",
            "```mermaid\ngraph LR\n  a --> b\n```",
        ),
        ("So {{< katex >}}a_1{{< /katex >}}.", "So $a_1$."),
        (
            "```md\n{{</* note */>}}\n```\n\n`{{%/* a */%}}`",
            "```md\n{{< note >}}\n```\n\n`{{% a %}}`",
        ),
        ("Write {{</* note */>}}.", "Write {{< note >}}."),
        ("---\nv: 2\n---\n{{< param v >}} `{{< param v >}}`", "2 `2`"),
        ("A\n{.wide}\n\n## B {#b .c}", "A\n\n## B {#b}"),
        ("A{{< comment >}}secret{{< /comment >}}<!-- {{< chart >}} -->", "A"),
        ("A {{% comment %}} secret", "A"),
        (r"\[not maths\]", r"\[not maths\]"),
    ],
)
def test_shortcodes_become_our_dialect(text, expected):
    found = read({"hugo.toml": "", "content/a.md": text})
    assert (found.entries[0].body, found.warnings) == (expected, [])


def test_formulas_pass_through_where_the_settings_say():
    assert body("So \\(a_1\\).\n\n\\[\nb\n\\]", PASSTHROUGH) == "So $a_1$.\n\n$$\nb\n$$"
    assert body("---\nmath: true\n---\n\\\\(a\\\\) \\[b\\]") == r"$a$ \[b\]"


def test_loveits_syntax_counts_only_under_that_theme():
    text = ":(fas fa-leaf): [A]^(b) [1]/[2] {?:}joy:"
    assert (
        body(text, 'theme = "LoveIt"') == "<ruby>A<rt>b</rt></ruby> <sup>1</sup>/<sub>2</sub> :joy:"
    )
    assert body(text) == text


def test_an_unknown_shortcode_keeps_its_words_and_is_reported():
    found = read({"a.md": 'One\n\n{{< oven text="Hot" >}}\n\n```\n{{< dial >}}\n```'})
    assert found.entries[0].body == "One\n\nHot\n\n```\n{{< dial >}}\n```"
    assert "line 3: {{< oven" in found.warnings[0]
    assert "line 6: {{< dial" in found.warnings[0]


def test_a_reference_leads_to_its_page():
    text = '[b]({{< relref "docs/b#top" >}})'
    assert (
        body(text, files={"content/docs/b.md": "B"}) == f"[b]({entry_link('content/docs/b')}#top)"
    )


def test_an_include_shows_a_resource_but_no_draft():
    files = {"content/b.md": "---\nheadless: true\n---\nB<!-- c -->", "run.sh": "make"}
    files |= {"content/d.md": page("draft: true")}
    text = '{{% include "b" %}}{{% include "d" %}}{{< readfile file="/run.sh" code="true" >}}'
    assert body(text, files=files) == "B\n\n```\nmake\n```"


@pytest.mark.parametrize(
    ("files", "hidden"),
    [
        ({"content/s/_index.md": page("cascade: {draft: true}")}, True),
        ({"content/_index.md": page("cascade: [{_build: {render: false}}]")}, True),
        ({"content/_index.md": page("cascade: {draft: true, target: {path: /t/**}}")}, False),
        ({"content/_index.md": page("cascade: {draft: true, target: {kind: section}}")}, False),
        ({"content/s/_index.md": page("draft: true")}, True),
        ({"content/s/_index.md": page("build: {render: never}")}, False),
        ({"content/s/index.md": page()}, True),
        ({"content/s/a.md": page("build: {render: link}")}, True),
        ({"content/s/a.md": page("draft: false"), "hugo.toml": "cascade.draft = true"}, False),
        ({"hugo.toml": "[[cascade]]\ndraft = true\n_target.path = '{/s,/s/**}'"}, True),
        ({"config/_default/cascade.yaml": "expiryDate: 2020-01-01"}, True),
        ({"hugo.toml": r"ignoreFiles = ['s/.*\.md$']"}, True),
        ({"hugo.toml": r"ignoreFiles = ['\.Rmd$']"}, False),
        ({"hugo.toml": "ignoreFiles = ['(.*)*x']"}, True),
        ({"hugo.toml": "disableLanguages = ['en']"}, True),
    ],
)
def test_what_hugo_hides_is_a_draft(files, hidden):
    site = {"hugo.toml": "", "content/s/a.md": page()} | files
    assert entries(site)["content/s/a.md"].is_draft == hidden


@pytest.mark.parametrize(
    ("settings", "file", "fields", "address"),
    [
        ("", "content/Posts/My Loaf.md", "", "/posts/my-loaf/"),
        ("", "content/posts/a/index.md", "slug: b", "/posts/b/"),
        ("", "content/posts/_index.md", "", "/posts/"),
        ("", "content/posts/a.md", "url: /b.html", "/b.html"),
        ("uglyURLs = true", "content/posts/a.md", "", "/posts/a.html"),
        (
            "permalinks.p = ':year/:month/:slug'",
            "content/p/a.md",
            "date: 2020-03-04",
            "/2020/03/rye-bread/",
        ),
        ("permalinks.page.p = '/:sections[last]/:filename'", "content/p/q/a.md", "", "/q/a/"),
        ("permalinks.section.p = '/all/'", "content/p/_index.md", "", "/all/"),
        ("[languages.en]\n[languages.id]", "content/a.id.md", "url: b", "/id/b/"),
        ("defaultContentLanguageInSubdir = true", "content/a.md", "", "/en/a/"),
        ("languageCode = 'id-ID'", "content/a.md", "", "/a/"),
        ("languages.id.contentDir = 'isi'", "isi/a.md", "", "/id/a/"),
    ],
)
def test_a_page_has_the_address_that_hugo_gave_it(settings, file, fields, address):
    assert entries({"hugo.toml": settings, file: page(fields)})[file].addresses == [address]


def test_the_settings_pair_folders_of_languages():
    languages = "en: {contentDir: content/english}\nid: {contentDir: content/bahasa}"
    files = {"config/_default/hugo.yaml": "title: T", "config/_default/languages.yaml": languages}
    found = read(files | {"content/english/a.md": "A", "content/bahasa/a.md": "B"}).entries
    assert [(each.key, each.language) for each in found] == [
        ("content/a", "en"),
        ("content/a", "id"),
    ]


def test_a_resource_is_the_cover_and_a_cascade_names_the_author():
    files = {"hugo.toml": "cascade.params.author = 'Ann'", "content/a/top.png": "x"}
    files |= {"content/a/index.md": page("resources: [{name: featured-image, src: top.png}]")}
    (entry,) = read(files).entries
    assert (entry.author, entry.cover) == ("Ann", image_link("content/a/top.png"))
