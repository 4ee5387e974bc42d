import datetime
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readpaths.formats.entries import entry_link, image_link
from readpaths.formats.files import Unreadable
from readpaths.formats.markdown_articles import read_entry, read_markdown
from readpaths.formats.sources import from_disk
from tests.needs import sample
from tests.readpaths.formats.sites import LANGUAGES, entries, folder, read


@pytest.mark.parametrize(
    ("name", "articles", "files", "title"),
    [
        ("k8s-hugo", 17, 33, "Apa itu Kubernetes?"),
        ("jekyll", 5, 5, "Jekyll turns 2.0.0"),
        ("docusaurus-pnpm", 4, 4, "Catalogs"),
    ],
)
def test_real_sites_give_their_articles(name, articles, files, title):
    found = read_markdown(from_disk(sample(f"articles/{name}")), LANGUAGES).entries
    assert (len({entry.key for entry in found}), len(found)) == (articles, files)
    assert title in [entry.title for entry in found]
    assert not any("{{" in entry.body or "{%" in entry.body for entry in found)


@pytest.mark.parametrize(
    "layout",
    [
        {"content/en/a/_index.md": "content/a en", "content/fr/a/index.md": "content/a fr"},
        {"a.md": "a", "a.id.md": "a id", "a.pt-BR.md": "a pt-br", "run.pl.md": "run.pl"},
        {"docs/a.md": "docs/a", "i18n/id/docusaurus-plugin-content-docs/current/a.md": "docs/a id"},
        {"blog/a.md": "blog/a", "i18n/id/docusaurus-plugin-content-blog/a.md": "blog/a id"},
        {"docs/a.mdx": "docs/a", "docs/id/a.mdx": "docs/a id"},
        {"it/vpn.md": "it/vpn", "id/cards.md": "id/cards", "sales/leads.md": "sales/leads"},
        {"a.md": "a", "translations/id/a.md": "a id", "translations/fr/b.md": "b fr"},
        {"en/a.md": "a en", "zh-cn/a.md": "a zh-cn"},
        {"it/vpn.md": "it/vpn", "hr/leave.md": "hr/leave"},
    ],
)
def test_names_give_keys_and_languages(layout):
    found = entries(dict.fromkeys(layout, "Text"))
    assert {file: f"{e.key} {e.language}".strip() for file, e in found.items()} == layout


def test_a_sites_machinery_is_left_out_and_named():
    kept = ["_docs/a.md", "content/themes/b.md", "content/c.md", "content/c/index.md"]
    others = ["README.md", "LICENSE.md", "_includes/a.md", "themes/t/a.md", "docs/_part.mdx"]
    collection = read(dict.fromkeys(kept + others, "Text"))
    assert sorted(entry.place for entry in collection.entries) == sorted(kept)
    assert len({entry.key for entry in collection.entries}) == len(kept)
    assert all(name in collection.warnings[0] for name in others)


def test_fields_come_from_front_matter_headings_and_names():
    toml, yaml, bare = read(
        {
            "a.md": '+++\ntitle = "A"\ndate = 2020-01-02T03:04:05\nauthors = ["Us"]\n+++\n# A\nOne',
            "b.md": "---\r\ntitle: 1.10\r\npubDate: 'Jul 08 2022'\r\nauthor: ~\r\n---\r\n# Two",
            "c/2019-03-04-rye.md": "# The *rye* `loaf`\n\nThree",
        }
    ).entries
    assert [(e.title, e.date, e.author, e.body, e.is_draft) for e in (toml, yaml, bare)] == [
        ("A", datetime.date(2020, 1, 2), "Us", "One", False),
        ("1.10", datetime.date(2022, 7, 8), "", "# Two", False),
        ("The rye loaf", datetime.date(2019, 3, 4), "", "Three", False),
    ]
    assert bare.slug_hint == "c/rye"


def test_what_its_site_would_not_show_is_a_draft():
    heads = ["draft: true", "published: false", "date: 2999-01-01", "expiryDate: 2001-01-01"]
    files = {f"{number}.md": f"---\n{head}\n---\nText" for number, head in enumerate(heads)}
    files |= {"_drafts/a.md": "Text", "b.md": "", "c.md": "# C\n<!-- later -->"}
    files["d.md"] = "+++\ndraft = true\n+++\nText"
    assert [entry.is_draft for entry in read(files).entries] == [True] * 8


def test_links_and_images_lead_to_what_is_imported():
    rye, post = entry_link("content/bread/rye"), entry_link("_posts/2020-01-02-news")
    crust, logo = image_link("content/bread/my crust.png"), image_link("static/img/logo.png")
    lines = {
        "[a](rye.md#top) [b](../rye/) [c](/id/bread/rye/)": f"[a]({rye}#top) [b]({rye}) [c]({rye})",
        '[a]({{< ref "rye" >}}) [b]({{% relref "/bread/rye.md" %}})': f"[a]({rye}) [b]({rye})",
        "[a]({{ site.baseurl }}{% post_url 2020-01-02-news %})": f"[a]({post})",
        "[a]({% link _posts/2020-01-02-news.md %})": f"[a]({post})",
        "[a](/misc/2020/01/02/news.html)": f"[a]({post})",
        '![a](my%20crust.png) <img src="/img/logo.png">': f'![a]({crust}) <img src="{logo}">',
        "[logo]: {{ '/img/logo.png' | relative_url }}": f"[logo]: {logo}",
        '{{< figure src="my crust.png" alt="A" caption="B" >}}': f"![A]({crust})\n\nB",
        "[a](/other/rye/) ![b](../../../out.png)": "[a](/other/rye/) ![b](../../../out.png)",
    }
    others = ["content/bread/rye.md", "_posts/2020-01-02-news.md", "static/img/logo.png"]
    files = dict.fromkeys([*others, "content/bread/my crust.png"], "x")
    found = entries(files | {"content/bread/a.md": "\n\n".join(lines)})
    assert found["content/bread/a.md"].body == "\n\n".join(lines.values())


def test_one_file_links_only_to_the_files_that_are_known():
    source = folder({"a.md": "# A\n[b](b.md) [c](c.md)", "b.md": "B", "c.md": "C"})
    assert read_entry(source, "a.md", ["b.md"]).body == f"[b]({entry_link('b.md')}) [c](c.md)"
    warnings = []
    for name in ("a.md", "d.md"):
        read_entry(folder({name: "[c](c.md)"}), name, [], warnings)
    assert [w.splitlines()[1:] for w in warnings] == [
        ["a.md (line 1: c.md)", "d.md (line 1: c.md)"]
    ]


def test_code_stays_untouched():
    code = "{{< a >}} {% b %} [c](a.md) <!-- d -->"
    body = f"`{code}`\n\n````\n```\n{code}\n\n\n\n:::\n````\n\n    {code}\n\n> ~~~\n> {code}\n> ~~~"
    assert read({"a.md": body}).entries[0].body == body


def test_what_cannot_be_converted_is_one_warning_by_file_and_line():
    (warning,) = read(
        {"a.md": "A `{{ x }}` {{< chart 1 >}}\n\n{{ x }}", "b.md": "---\ntitle: B\n---\n{% nav %}"}
    ).warnings
    assert warning.splitlines()[1:] == [
        "a.md (line 1: {{< chart 1 >}}; line 3: {{ x }})",
        "b.md (line 4: {% nav %})",
    ]


LAUGHS = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"---\na0: &a0 x\n{LAUGHS}---\n", "without end"),
        ("---\na: &a [*a]\n---\n", "without end"),
        ("---\ntitle: A\nb: c: d\n---\n", "Line 3: The front matter is not YAML"),
        ("+++\ntitle = A\n+++\n", "not TOML"),
        ("---\ntitle: Cut sh", "no closing ---"),
        ("\0\1", "not a text file"),
    ],
    ids=["laughs", "loop", "yaml", "toml", "cut", "binary"],
)
def test_a_bad_file_is_refused_by_name(text, message):
    with pytest.raises(Unreadable, match=rf"bad\.md: .*{message}"):
        read({"good.md": "Text", "bad.md": text})


PIECES = ["---\n", "+++\n", "title: ", "a = ", "&a ", "*a", "{{< ", " >}}", "{% ", " %}", "raw"]
PIECES += ["highlight", "ref ", "```", "`", "\n", "    ", "<A ", "/>", "](", ")", "a.md", '"', "# "]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_any_text_is_read_without_stray_marks_or_refused(text):
    with suppress(Unreadable):
        for entry in read({"a.md": text, "b.mdx": text}).entries:
            assert not {"\x01", "\x02"} & set(entry.title + entry.body)
