import copy

import pytest

from articles import markdown
from readpaths.actions.languages import follow_languages
from readpaths.models import Mention
from tests.factories import make_article

RECKLESS = (
    '<mark class="loud other" style="color:red" onclick="x()">shouted</mark><script>x()</script>'
    '<a href="javascript:x()">a</a> <a href="https://example.org/">b</a>'
)


def shouting(parser, sign):
    def text(renderer, tokens, index, options, env):
        return RECKLESS if sign in tokens[index].content else tokens[index].content

    parser.add_render_rule("text", text)


@pytest.fixture
def remove_plugins(monkeypatch):
    renderer = markdown.parser.renderer
    monkeypatch.setattr(renderer, "rules", dict(renderer.rules))
    monkeypatch.setattr(markdown, "CLASSES", copy.copy(markdown.CLASSES))

    def remove():
        monkeypatch.undo()
        markdown.add_plugin(lambda parser: None)
        markdown.plugin_names.clear()

    yield remove
    remove()


def test_a_plugin_sees_even_a_plain_sentence_and_is_sanitised(remove_plugins):
    assert markdown.render("*Hey!!*") == "<p><em>Hey!!</em></p>\n"
    markdown.add_plugin(shouting, classes={"mark": ["loud"]}, sign="!!")
    safe = '<mark class="loud">shouted</mark><a>a</a> <a href="https://example.org/">b</a>'
    assert markdown.render_inline("Hey!!") == safe
    assert markdown.render("*Hey!!*") == f"<p><em>{safe}</em></p>\n"


def test_search_and_links_follow_a_plugin_that_comes_and_goes(remove_plugins, client, db):
    def seen_after_a_start():
        follow_languages()
        return client.get("/api/v1/search/?q=shouted").json()["count"], Mention.objects.exists()

    make_article(body={"en": "Hey!!"}, live=True)
    assert seen_after_a_start() == (0, False)
    markdown.add_plugin(shouting, sign="!!")
    assert seen_after_a_start() == (1, True)
    remove_plugins()
    assert seen_after_a_start() == (0, False)
