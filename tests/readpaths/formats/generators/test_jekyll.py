import pytest

from readpaths.formats.entries import entry_link
from readpaths.formats.files import Unreadable
from tests.readpaths.formats.sites import entries, read

POST = "_posts/2020-03-04-rye.md"
SITE = {
    "_config.yml": "title: Loaves\nbaseurl: /blog",
    "_data/flours.yml": "- name: Rye\n- name: Spelt",
    "_includes/sign.html": "<p>\n\n    By {{ include.who }}{% comment %}secret",
    "parts/b.txt": "Beside",
    POST: "Post",
}


def page(fields="", text="Text"):
    return f"---\ntitle: T\n{fields}\n---\n{text}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{ site.title | upcase }} `{{ page.title }}` `{{ x }}`", "LOAVES `T` `{{ x }}`"),
        ("```\n{% raw %}\n{{ page.title }}\n{% endraw %}\n```", "```\n{{ page.title }}\n```"),
        ('{{ "{{" }} a }}', "{{ a }}"),
        ('{% highlight c mark_lines="1" %}\nint a;\n{% endhighlight %}', "```c {1}\nint a;\n```"),
        ("A{% comment %}secret{% endcomment %}{% # secret %}{::comment}secret", "A"),
        ('{% if jekyll.environment == "development" %}secret{% else %}A{% endif %}', "A"),
        ("{% unless page.title %}secret{% elsif site.title %}A{% endunless %}", "A"),
        ("{% for f in site.data.flours -%}\n- {{ f.name }}\n{% endfor %}", "- Rye\n- Spelt"),
        ('{% assign a = "Ann" %}{% include sign.html who=a %}', "<p>\nBy Ann"),
        ("{% include_relative parts/b.txt %}", "Beside"),
        ("{% capture a %}Hot.{% endcapture %}{% include tip.html content=a %}", "> [!TIP]\n> Hot."),
        ("[a]({{ site.baseurl }}{% link " + POST + " %})", f"[a]({entry_link(POST[:-3])})"),
        ("[a]({{ '2020/03/04/rye.html' | relative_url }})", f"[a]({entry_link(POST[:-3])})"),
        ("{: .warning }\nHot.\n\nCold.", "> [!WARNING]\n> Hot.\n\nCold."),
        ("> Rest.\n{: .prompt-tip }", "> [!TIP]\n> Rest."),
        ("{: .note-title }\n> Rest\n>\n> An hour.", "> [!NOTE] Rest\n> An hour."),
        (
            "## A\n{: #b .c }\n\n* TOC\n{:toc}\n\n[d](https://a.test){: .btn }",
            "## A {#b}\n\n[d](https://a.test)",
        ),
        ("```py\na\n\nb\n```\n{: file='a.py' }", '```py title="a.py"\na\n\nb\n```'),
        ('<div markdown="1">\n*A*\n</div>', "<div>\n\n*A*\n</div>"),
    ],
)
def test_liquid_and_kramdown_become_our_dialect(text, expected):
    found = read(SITE | {"a.md": page(text=text)})
    assert (found.entries[-1].body, found.warnings) == (expected, [])


def test_what_only_a_build_would_know_is_reported():
    found = read(SITE | {"a.md": page(text="{% for p in site.posts %}A {{ p.url }}{% endfor %}")})
    assert found.entries[-1].body == "A {{ p.url }}"
    assert "line 5: {% for p in site.posts %}; line 5: {{ p.url }}" in found.warnings[0]


@pytest.mark.parametrize("name", ["../../secret.txt", "self.html"])
def test_an_include_neither_leaves_the_site_nor_repeats_itself(name):
    files = {"_includes/self.html": "{% include self.html %}", "a.md": f"{{% include {name} %}}"}
    assert read(SITE | files).warnings[0].startswith("Not included")


@pytest.mark.parametrize(
    "text",
    [
        '{% assign a = "ab" %}' + "{% capture a %}{{ a }}{{ a }}{% endcapture %}" * 40,
        "{% for a in site.data.flours %}" * 25,
    ],
)
def test_liquid_that_blows_up_is_refused(text):
    with pytest.raises(Unreadable, match="too much text"):
        read(SITE | {"a.md": text})


@pytest.mark.parametrize(
    ("settings", "file", "hidden"),
    [
        ("", "_notes/a.md", True),
        ("", "_posts/undated.md", True),
        ("collections: [notes]", "_notes/a.md", True),
        ("collections: {notes: {output: true}}", "_notes/a.md", False),
        ("include: [_pages]", "_pages/a.md", False),
        ("exclude: [notes/]", "notes/a.md", True),
        ("exclude: [note]", "notes/a.md", False),
        ("defaults: [{scope: {path: notes}, values: {published: false}}]", "notes/a.md", True),
        ("defaults: [{scope: {type: posts}, values: {published: false}}]", "notes/a.md", False),
    ],
)
def test_what_jekyll_hides_is_a_draft(settings, file, hidden):
    assert entries({"_config.yml": settings, file: page()})[file].is_draft == hidden


@pytest.mark.parametrize(
    ("settings", "file", "fields", "addresses"),
    [
        ("", POST, "categories: Bread oven", ["/bread/oven/2020/03/04/rye.html"]),
        ("permalink: pretty", f"news/{POST}", "slug: b", ["/news/2020/03/04/b/"]),
        ("permalink: /:i_month/:title", POST, "", ["/3/rye"]),
        ("permalink: pretty", "docs/a.md", "", ["/docs/a/"]),
        ("", "docs/index.md", "redirect_from: old", ["/docs/", "/old"]),
        ("", "docs/a.md", "permalink: /b/", ["/b/"]),
        ("collections: {notes: {output: true}}", "_notes/x/a.md", "", ["/notes/x/a.html"]),
        ("collections: {notes: {permalink: '/n/:name/'}}", "_notes/x/A.md", "", ["/n/a/"]),
    ],
)
def test_a_page_has_the_addresses_that_jekyll_gave_it(settings, file, fields, addresses):
    assert entries({"_config.yml": settings, file: page(fields)})[file].addresses == addresses


def test_the_author_comes_from_the_data_and_further_categories_are_tags():
    files = {"_config.yml": "defaults: [{values: {author: ann}}]", POST: page("categories: a b")}
    (entry,) = read(files | {"_data/authors.yml": "ann: {name: Ann Baker}"}).entries
    assert (entry.author, entry.category, entry.tags) == ("Ann Baker", "a", ["b"])
