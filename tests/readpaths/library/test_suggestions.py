import pytest

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.errors import Missing
from readpaths.actions.outline import add_stage
from readpaths.library.suggestions import suggest
from tests.factories import make_article, make_path, make_tag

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
    seed = hosted("Scheduling", f"The GPU is queued. A GPU, a GPU. {links}", tags=[tag])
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
