import datetime

import pytest
from django.utils.translation import get_language
from markdown_it import MarkdownIt

from articles.actors import SYSTEM
from readpaths import live
from readpaths.actions.outline import add_stage, add_step
from readpaths.actions.publish import publish_path
from readpaths.formats.outline import read_outline
from readpaths.web.twins import path_twin
from tests.factories import make_article, make_author, make_path

TWIN = """\
# Bread \\[1\\]

> From flour to loaf.

URL: http://testserver/en/baking/bread/

- Author: The Editors (http://testserver/en/about/the-editors/)
- Reviewed on: 7 October 2026

> **Key takeaway:** Be *patient*.

See [cake](http://testserver/en/baking/cake/).

## Read in this order

Start at the top, or at the first stage that is new to you.

### Stage 1: Part 1

1. [Flour](http://testserver/en/blog/flour/): Why flour

### Stage 2: Part 2

2. [\\*Water\\*](https://example.org/water): Why water

## More from the Baking guide

- [Cake](http://testserver/en/baking/cake/): Sweet. (1 article)

---

- HTML version: http://testserver/en/baking/bread/
- Bahasa Indonesia: http://testserver/id/baking/bread/
- Site index for agents: http://testserver/en/llms.txt
- Sitemap: http://testserver/sitemap.xml
- API description (OpenAPI): http://testserver/openapi.json
"""


def test_a_paths_twin_has_its_shape(client):
    flour = make_article(body={"en": "Ground grain."})
    water = make_article("*Water*", url={"en": "https://example.org/water"})
    make_path("Cake", [["Sugar"]], summary={"en": "Sweet."}, live=True)
    make_path(
        {"en": "Bread [1]", "id": "Roti"},
        [[flour], [water]],
        slug="bread",
        summary={"en": "From flour to loaf."},
        takeaway={"en": "Be *patient*."},
        intro={"en": "See [cake](../cake/)."},
        author=make_author(),
        reviewed_on=datetime.date(2026, 10, 7),
        live=True,
    )
    assert client.get("/en/baking/bread/index.md").text == TWIN


def test_a_twin_can_be_written_outside_a_request_in_any_language():
    make_path(live=True)
    twin = path_twin(live.find_path("bread", "id"), "id")
    assert "\nURL: http://testserver/id/baking/bread/\n" in twin
    assert "\n### Tahap 1: Bab 1\n" in twin
    assert "versi aslinya: http://testserver/en/baking/bread/\n" in twin
    assert get_language() == "en"


@pytest.mark.parametrize(
    "text", ["## Heading", "a\n---", "---", "```\nopen", "<!-- open", "1. [a](/b)", "- a\n\nb"]
)
def test_block_markdown_cannot_break_the_twins_structure(client, text):
    texts = {"en": text}
    path = make_path(stages=[], summary=texts, takeaway=texts)
    stage = add_stage(SYSTEM, path, {"summary": texts})
    for _ in range(2):
        add_step(SYSTEM, path, stage.uuid, {"article": make_article(), "note": texts})
    publish_path(SYSTEM, path)
    twin = client.get("/en/baking/bread/index.md").text
    tags = [t.tag for t in MarkdownIt().parse(twin) if t.level == 0 and t.nesting == 1]
    frame = [tag for tag in tags if tag in {"h1", "h2", "h3", "ol", "ul"}]
    assert frame == ["h1", "h2", "h3", "ol", "ul"]
    outline = read_outline(twin)
    assert (outline.intro, [len(stage.steps) for stage in outline.stages]) == ("", [2])
    assert "\n### Stage 1\n" in twin


def test_an_articles_twin_has_its_body_with_absolute_links(client):
    make_article(body={"en": "## Kinds\n\n![Rye](/media/rye.png)"}, live=True)
    twin = client.get("/en/blog/flour/index.md").text
    assert "\n## Kinds\n\n![Rye](http://testserver/media/rye.png)\n" in twin


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize("text", ["One.\n\nTwo.", "- [a](http://b/)\n- c", "```\n# a\n\n1. b\n```"])
def test_the_importer_reads_back_what_a_twin_says(client, language, text):
    title, texts = "A *title* [with] <marks> #", {"en": text}
    prose = dict.fromkeys(("summary", "takeaway", "intro"), texts)
    path = make_path(title, [], slug="bread", author=make_author(), **prose)
    stage = add_stage(SYSTEM, path, {"title": {"en": title}, "summary": texts})
    add_step(SYSTEM, path, stage.uuid, {"article": make_article(title), "note": texts})
    publish_path(SYSTEM, path)
    outline = read_outline(client.get(f"/{language}/baking/bread/index.md").text)
    [stage] = outline.stages
    [step] = stage.steps
    assert {outline.title, stage.title, step.title} == {title}
    assert {outline.summary, outline.takeaway, outline.intro, stage.summary, step.note} == {text}
