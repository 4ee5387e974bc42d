import io

import pytest
from django.core.management import call_command

from articles.actions.publish import publish_articles
from articles.actors import SYSTEM
from readpaths.actions.outline import add_step
from readpaths.actions.sharing import share
from tests.editing import soup
from tests.factories import make_article, make_path
from tests.prose import DIAGRAM, LISTING, TABS

pytestmark = pytest.mark.django_db


def loaded(response):
    addresses = (tag.get("src") or tag["href"] for tag in soup(response).select("[src], link"))
    return {url.rpartition("/")[2] for url in addresses if "/prose/" in url}


@pytest.mark.parametrize(
    ("body", "files"),
    [
        ('Words, and `<div class="tabs"><pre>`.', set()),
        ("> [!NOTE]\n> Words", {"technical.css"}),
        ("$x$", {"technical.css"}),
        ("- [ ] Bake", {"technical.css"}),
        ("![A loaf](/loaf.png)", {"technical.css", "zoom.js"}),
        ("https://vimeo.com/123456", {"technical.css", "embeds.js"}),
        (LISTING, {"technical.css", "code.js"}),
        (TABS, {"technical.css", "tabs.js", "code.js"}),
        (DIAGRAM, {"technical.css", "diagrams.js", "zoom.js"}),
    ],
)
def test_an_article_loads_only_what_it_uses(client, body, files):
    make_article("Rye", body={"en": body}, live=True)
    assert loaded(client.get("/en/blog/rye/")) == files


def test_so_does_a_path_for_its_intro_and_notes_when_it_is_shared_too(client):
    path = make_path(intro={"en": LISTING}, live=True)
    assert loaded(client.get("/en/baking/bread/")) == {"technical.css", "code.js"}
    step = {"article": make_article("Salt"), "note": {"en": DIAGRAM}}
    add_step(SYSTEM, path, path.stages.get().uuid, step)
    assert "diagrams.js" in loaded(client.get(f"/preview/{share(SYSTEM, path).token}/en/"))


def test_a_static_site_carries_mermaid_only_once_a_page_has_a_diagram(tmp_path):
    def build():
        call_command("build_static", tmp_path, stdout=(said := io.StringIO()), stderr=said)
        assert "links to /static/" not in said.getvalue()
        return {file.name for file in tmp_path.rglob("*")}

    make_article("Rye", body={"en": TABS}, live=True)
    draft = make_article("Spelt", body={"en": DIAGRAM})
    files = build()
    assert {"tabs.js", "enhance.js", "technical.css"} <= files
    assert not any("mermaid" in name for name in files)
    publish_articles(SYSTEM, [draft])
    assert {"mermaid-frame.html", "mermaid-frame.js", "mermaid.min.js", "zoom.js"} <= build()
