import datetime
import random
from contextlib import suppress

import pytest

from articles.markdown import plain_text, render
from readpaths.formats.article_files import holds_articles, read_articles
from readpaths.formats.files import Unreadable
from readpaths.formats.sources import Source
from tests.blogs import post, rss, wordpress

ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="id" xml:base="https://a.example/b/">
<author><name>The Editor</name></author>
<entry><title>Vec&lt;T&gt; &amp; co</title><link rel="self" href="/self"/><link href="vec"/>
<updated>2024-03-01T23:30:00-05:00</updated><category term="r" label="Rust"/>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One</p><p>*two*</p></div>
</content></entry></feed>"""


def read(text, encoding="utf-8"):
    return read_articles(Source("file", text.encode(encoding)), ["en", "id"])


def body(content):
    return read(wordpress(post(1, "A", content))).entries[0].body


def test_an_atom_entry_gives_its_page_its_own_day_and_plain_words():
    collection = read(ATOM)
    [entry] = collection.entries
    assert (collection.language, entry.url) == ("id", "https://a.example/b/vec")
    assert (entry.title, entry.summary) == ("Vec<T> & co", r"One \*two\*")
    assert (entry.author, entry.category) == ("The Editor", "Rust")
    assert entry.date == datetime.date(2024, 3, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sloppy_feed_is_read_in_any_encoding(encoding):
    feed = "\n" + rss("<title>Café&nbsp;&amp; tea & R&D</title><link>/a?b=1&c=2</link>")
    [entry] = read(feed, encoding).entries
    assert (entry.title, entry.url) == ("Café & tea & R&D", "https://blog.example/a?b=1&c=2")


def test_rss_1_and_its_extensions_are_read():
    feed = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:f="http://rssnamespace.org/feedburner/ext/1.0"
    xmlns:content="http://purl.org/rss/1.0/modules/content/">
    <channel><dc:language>id</dc:language></channel>
    <item><title>A</title><link>https://proxy.example/1</link><dc:creator>The Editor</dc:creator>
    <f:origLink>https://a.example/</f:origLink><content:encoded>B</content:encoded></item></rdf:RDF>"""
    [entry] = read(feed).entries
    assert (entry.url, entry.author, entry.summary) == ("https://a.example/", "The Editor", "B")
    assert read(feed).language == "id"


def test_a_podcast_without_pages_links_to_its_episodes():
    item = '<title>A</title><guid>17</guid><enclosure url="https://a.example/1.mp3"/>'
    assert read(rss(item)).entries[0].url == "https://a.example/1.mp3"


def test_a_feed_may_declare_its_encoding():
    feed = rss("<title>Привет</title><link>/a</link>").replace("?>", ' encoding="koi8-r"?>')
    assert read(feed, "koi8-r").entries[0].title == "Привет"


def test_articles_are_told_from_paths_by_content():
    for text in (ATOM, rss(), wordpress(), "---\r\ntitle: A\r\n---\r\n", '+++\ntitle = "A"\n+++'):
        assert holds_articles(Source("file", text.encode("utf-16")))
    for text in ("# A\n- [B](b.md)", "---\n\n- [B](b.md)", "title,url", "{}", "<h1>A</h1>"):
        assert not holds_articles(Source("file.xml", text.encode()))
    assert holds_articles(Source("docs", None, ("a.md",)))
    assert not holds_articles(Source("book", None, ("src/SUMMARY.md", "src/a.md")))


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        ("One\ntwo\n\nThree", "<p>One<br>\ntwo</p>\n<p>Three</p>"),
        ("<!-- wp:paragraph -->\n<p>One\ntwo</p>\n<!-- /wp:paragraph -->", "<p>One two</p>"),
        ("<ul>\n<li>A\n<ol>\n<li>B</li>\n</ol>\n</li>\n</ul>", "<li>A\n<ol>\n<li>B</li>"),
        ("<pre>a\n\n  [b c=1] ```</pre>", "<code>a\n\n  [b c=1] ```\n</code>"),
        ("[code]if a<b:\n  c[/code]", "<code>if a&lt;b:\n  c\n</code>"),
        ("<table><thead><tr><th>A</th></tr></thead>\n<tbody><tr><td>b|c</table>", "<td>b|c</td>"),
        ("<table><tr><th>A</th></tr><tr><td><address>b</address></td></tr></table>", "<td>b</td>"),
        ('<table><tr><td colspan="2">A\n\nb</td></tr></table>', '<td colspan="2">A<br>b</td>'),
        ('[caption id="a"]<img src="/a.png" alt="A"> A cat[/caption]', "</p>\n<p>A cat</p>"),
        ("[embed]https://v.example/a_b[/embed]", '<a href="https://v.example/a_b">'),
        ('<iframe src="https://v.example/1"></iframe>', '<a href="https://v.example/1">'),
        ('[box title="Note"]Mind it[/box] [sic] [[box]]', "Note Mind it [sic] [box]"),
        ("<b>Note:</b>x H<sub>2</sub>O", "<strong>Note:</strong>x H<sub>2</sub>O"),
    ],
)
def test_a_post_shows_what_it_showed_in_wordpress(content, shown):
    assert shown in render(body(content))


def test_any_text_in_a_post_stays_text():
    chance = random.Random(7)
    pieces = [*"*_`#>-+=|~\\!()[", "&lt;b&gt;", "&amp;amp;", "1.", "a", " ", " ", "\n", "\n\n"]
    for _ in range(150):
        text = "".join(chance.choices(pieces, k=8))
        shown = text.replace("&lt;b&gt;", "<b>").replace("&amp;amp;", "&amp;")
        assert plain_text(body(text)) == " ".join(shown.split()), repr(text)


def test_a_damaged_file_is_read_or_refused_and_one_cut_short_is_always_refused():
    chance = random.Random(7)
    content = '[caption]<img src="a"> b[/caption]\n\n<a href="//[">c</a><pre>d</pre>[gallery]'
    item = "<title>A</title><link>/a</link><pubDate>Mon, 16 Jan 2023 07:08:31 +0000</pubDate>"
    pieces = ["", "<", "&", "[", "]", "\0", "&#0;", '"', "<![", "9999999999", "%", "\n"]
    for text in (ATOM, rss(item), wordpress(post(1, "A", content, post_date="2024-01-02"))):
        for _ in range(100):
            at = chance.randrange(len(text))
            with pytest.raises(Unreadable):
                read(text[:at])
            with suppress(Unreadable):
                damaged = text[:at] + chance.choice(pieces) + text[at + chance.randrange(3) :]
                assert all(entry.key for entry in read(damaged).entries)
