from uuid import uuid4

import pytest

from articles.actions.items import update
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM
from articles.errors import Missing
from readpaths.actions.outline import add_stage
from readpaths.admin.publish.concerns import listed_concerns
from readpaths.library.suggestions import suggest
from tests.factories import make_article, make_member, make_path, make_tag, make_user
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient

pytestmark = pytest.mark.django_db


def hosted(title, body, **values):
    return make_article(title, body={"en": body}, **values)


def reasons(path, stage=None, language="en"):
    found = suggest(path, stage and stage.uuid, language=language)
    return {each.article.slug: each.reason for each in found}


def test_words_tags_and_links_each_suggest_with_their_reason():
    tag = make_tag("Hardware")
    hosted("Sharing", "The GPU has queues, and the GPU has priorities.")
    hosted("Racks", "Steel.", tags=[tag])
    renamed = hosted("Cooling", "Fans.", live=True)
    make_article("Paper", url={"en": "https://example.org/paper/"})
    hosted("Opinion", "[Disagreed](/en/blog/scheduling/).")
    hosted("Sourdough", "The bread and the crust.")
    links = "[a](/id/blog/cooling/#fans) [b](http://www.example.org/paper)"
    seed = hosted("Scheduling", f"The GPU is a queue. A GPU, a GPU. {links}", tags=[tag])
    path = make_path("Clusters", [[hosted("Baking", "Bread.")], [seed]])
    update(SYSTEM, renamed, {"slug": "cold"})
    first, second = path.stages.all()

    assert reasons(path, second) == {
        "sharing": "Shares: GPU, queues",
        "racks": "Tagged: Hardware",
        "cold": "Linked from step 02",
        "paper": "Linked from step 02",
        "opinion": "Links to step 02",
    }
    assert next(iter(reasons(path, second))) == "sharing"
    assert reasons(path, first) == reasons(path, first, "id") == {"sourdough": "Shares: bread"}
    assert reasons(path).keys() == {*reasons(path, first), *reasons(path, second)}


def test_a_reason_names_words_from_code_only_if_it_has_no_others():
    code = "`s1`\n\n```rust\nprintln(s1, s2, s1, s2)\n```\n\n"
    hosted("Moves", f"{code}Ownership passes.")
    hosted("Listing", code)
    path = make_path("Memory", [[hosted("Borrowing", f"{code}Ownership stays.")]])

    assert reasons(path) == {"moves": "Shares: Ownership", "listing": "Shares: s1, s2, println"}


def test_an_empty_stage_goes_by_its_title_or_else_by_its_paths():
    hosted("Ovens", "Heat.")
    hosted("Flour", "Milling wheat.")
    path = make_path("Wheat", [])

    assert reasons(path, add_stage(SYSTEM, path, {"title": {"en": "The oven"}})) == {
        "ovens": "Shares: Ovens"
    }
    assert reasons(path, add_stage(SYSTEM, path, {})) == {"flour": "Shares: wheat"}
    assert reasons(make_path("The", [])) == {}
    with pytest.raises(Missing):
        suggest(path, "nonsense", language="en")


def test_the_api_suggests_and_searches():
    hosted("Ovens", "Heated stones.")
    hosted("Salt", "Mined.")
    path = make_path("Bread", [[hosted("Baking", "Heating.")], []])
    api, route = TokenClient(make_member("Writer"), "read"), f"{DRAFTS}paths/bread/suggestions/"
    first, second = (stage.uuid for stage in path.stages.all())

    ovens = {"slug": "ovens", "title": "Ovens", "reason": "Shares: Heated"}
    assert api.get(route).json() == api.get(f"{route}?stage={first}").json() == {"results": [ovens]}
    assert api.get(f"{route}?stage={second}").json() == {"results": []}
    refused = {f"stage={uuid4()}": 404, "stage=1": 400, "language=xx": 400, "limit=0": 400}
    assert {query: api.get(f"{route}?{query}").status_code for query in refused} == refused
    assert TokenClient(make_user("view_path"), "read").get(route).status_code == 403
    for query, slugs in {
        "q=heats": ["baking", "ovens"],
        "q=heats&in_no_path=true": ["ovens"],
        "q=ston&status=live": [],
        "search=heat": [],
    }.items():
        assert [a["slug"] for a in api.get(f"{DRAFTS}articles/?{query}").json()["results"]] == slugs


def test_publishing_warns_once_of_each_step_that_links_ahead():
    def step(name, *targets):
        return hosted(name, " ".join(f"[x](/en/baking/bread/{each}/#y)" for each in targets) or "z")

    articles = [step("a", "b", "d", "a"), step("b", "a"), step("c", "d"), step("d"), step("e")]
    path = make_path("Bread", [articles[:2], articles[2:]])

    def warned(along):
        listed = [each for each in listed_concerns(path, along) if each["code"] == "forward_links"]
        return [place["name"] for each in listed for place in each["places"]]

    assert warned(articles) == ["Step 1 links to step 4", "Step 3 links to step 4"]
    assert warned(articles[:3]) == ["Step 1 links to step 2"]
    publish_articles(SYSTEM, articles)
    mended = update(SYSTEM, articles[0], {"body": {"en": "No links."}})
    assert (len(warned([])), warned([mended])) == (2, ["Step 3 links to step 4"])
