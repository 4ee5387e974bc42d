"""What is not published appears in no public output."""

import datetime
from urllib.parse import unquote, urlsplit

import pytest
from django.core.management import call_command
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone

from articles.actions.images import add_image
from articles.actions.items import update
from articles.actions.publish import unpublish_article
from articles.actors import SYSTEM, Actor
from articles.models import Revision
from readpaths.actions.comments import Guest, reply, start_thread
from readpaths.actions.outline import add_stage, add_step, update_stage, update_step
from readpaths.actions.publish import publish_path
from readpaths.actions.schedule import schedule_path
from readpaths.actions.sharing import share
from readpaths.actions.webhooks import add_webhook
from readpaths.models import Delivery
from readpaths.web import lists
from readpaths.web.exports import WRITERS
from tests.agents import Agent, every_tool
from tests.crawling import STARTS, crawl, from_server, unpacked
from tests.factories import (
    make_article,
    make_author,
    make_category,
    make_guide,
    make_member,
    make_path,
)
from tests.pictures import upload
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient

MARKER = "zqmarker"
DAY = datetime.date(1987, 6, 5)
MINUTES = 777
# Small, so that a few items give every list a second page.
PER_PAGE = 2
# Editors' routes; previews, which show a draft to whoever was given the link; and bare redirects.
# /mcp has nothing to crawl, and a test of its own below.
NOT_PUBLIC = ("admin/", "api/v1/drafts/", "preview/", "<retired:", "mcp")


def marked(model, *languages):
    texts = {name: f"{MARKER} {name}" for name in model.translated_fields}
    if "url" in texts:
        texts["url"] = f"https://example.org/{MARKER}"
    return {name: dict.fromkeys(languages, text) for name, text in texts.items()}


def mark_outline(path, *languages):
    for stage in path.stages.all():
        update_stage(SYSTEM, path, stage.uuid, marked(stage, *languages))
        for step in stage.steps.all():
            update_step(SYSTEM, path, step.uuid, marked(step, *languages))


def comment_on(path, article):
    """From a user and from a guest, in every kind of place. Returns the guest's link."""
    link, stage = share(SYSTEM, path, allows_comments=True), path.stages.first()
    for author in (Actor(make_member("Editor", first_name=MARKER)), Guest(link, MARKER)):
        for part in ("", stage.uuid, stage.steps.first().uuid):
            reply(author, start_thread(author, path, MARKER, part=part), f"{MARKER} again")
        start_thread(author, article, MARKER, quote=f"Bread {MARKER}")
    return link


def plant():
    """A live site, with the marker wherever something can wait. Returns what must not show."""
    shown, hidden = add_image(SYSTEM, upload()), add_image(SYSTEM, upload(file_format="JPEG"))
    author, category = make_author("Baker"), make_category("Basics")
    body = {"en": f"Bread ![A loaf]({shown.url})"}
    hosted = make_article("Flour", body=body, author=author, category=category, tags=["Yeast"])
    linked, withdrawn = make_article("Water"), make_article(f"{MARKER} withdrawn")
    path = make_path("Bread", [[hosted, linked, withdrawn]], author=author)
    for number in range(PER_PAGE):
        filler = make_article(f"Filler {number}", category=category, tags=["Yeast"])
        make_path(f"Filler {number}", [[filler]], guide=path.guide, live=True)

    comment_on(path, hosted)
    for item in (path, hosted, linked):
        update(SYSTEM, item, marked(item, "id"))
    mark_outline(path, "id")
    publish_path(SYSTEM, path, ["en"])
    unpublish_article(SYSTEM, withdrawn)

    guide, unused = make_guide(MARKER), {"author": make_author(MARKER)}
    labels = {"tags": [MARKER], "cover": hidden.url, "updated_on": DAY}
    for item, plain in (
        (path, {"guide": guide, "reviewed_on": DAY, "cover": hidden.url}),
        (hosted, {"category": make_category(MARKER), "date": DAY, "minutes": MINUTES} | labels),
        (linked, {}),
    ):
        plain |= unused | {"slug": f"{MARKER}-{item.slug}", "source_language": "id"}
        assert item is linked or set(plain) == set(item.plain_fields)
        update(SYSTEM, item, marked(item, "en") | plain)
    update(SYSTEM, hosted, {"body": {"en": f"{MARKER} ![]({hidden.url})"}})
    mark_outline(path, "en")
    stage = add_stage(SYSTEM, path, {"title": {"en": MARKER}})
    add_step(SYSTEM, path, stage.uuid, {"article": make_article(f"{MARKER} draft")})
    make_path(f"{MARKER} draft", [[hosted]])
    tomorrow = timezone.now() + datetime.timedelta(days=1)
    schedule_path(SYSTEM, make_path(f"{MARKER} scheduled", [[f"{MARKER} along"]]), tomorrow)
    schedule_path(SYSTEM, path, tomorrow)
    return [MARKER, hidden.token, str(DAY), f"June 5, {DAY.year}", f"{MINUTES} min"]


def unlinked_urls():
    yield from ("/index.md", "/openapi.json", "/api/docs/", "/api/v1/")
    yield from ("/.well-known/api-catalog", "/api/v1/languages/", "/sitemap-1.xml")
    yield from ("/api/v1/changes/", "/api/v1/openapi.json")
    items = {"guides": "baking", "paths": "bread", "articles": "flour"}
    for code in ("en", "id"):
        for kind, slug in (
            items | {"categories": "basics", "tags": "yeast", "authors": "baker"}
        ).items():
            yield from (f"/api/v1/{kind}/?lang={code}", f"/api/v1/{kind}/{slug}/?lang={code}")
        yield from (f"/{code}/search/?q=bread", f"/api/v1/search/?q=bread&lang={code}")
        yield from (f"/api/v1/site/?lang={code}", f"/api/v1/articles/?expand=body&lang={code}")
        yield f"/api/v1/search/?q=bread&path=bread&type=article&lang={code}"
        yield from (f"/{code}/llms.txt", f"/{code}/baking/bread/full.md")


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^" if prefix else "")
        yield from (
            routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]
        )


@pytest.mark.django_db
def test_nothing_unpublished_is_in_any_public_output(client, tmp_path, monkeypatch):
    for name in ("ARTICLES_PER_PAGE", "PATHS_PER_PAGE"):
        monkeypatch.setattr(lists, name, PER_PAGE)
    secrets = plant()
    served, broken = crawl(from_server(client), [*STARTS, *unlinked_urls()])
    assert broken == []
    paths = [unquote(urlsplit(url).path) for url in served if not url.startswith("/static/")]
    public = {
        each for each in routes(get_resolver().url_patterns) if not each.startswith(NOT_PUBLIC)
    }
    assert public - {resolve(path).route for path in paths} == set(), "Add these to the crawl."

    call_command("build_static", tmp_path)
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    outputs = served | {str(file): file.read_bytes() for file in files}
    outputs["404"] = client.get("/en/nothing/").content
    texts = {name: name.encode() + unpacked(content).lower() for name, content in outputs.items()}
    assert b"loaf" in texts[str(tmp_path / "id/baking/bread/book.epub")]
    leaks = [(n, s) for n, text in texts.items() for s in secrets if s.lower().encode() in text]
    assert leaks == []

    for code in ("en", "id"):
        assert client.get(f"/api/v1/search/?q={MARKER}&lang={code}").json()["count"] == 0
        # A prefix finds the word, and keeps the page's echo of the query from counting.
        assert MARKER not in client.get(f"/{code}/search/?q={MARKER[:-1]}").text
        for place in (MARKER, f"about/{MARKER}", f"blog/{MARKER}-flour", f"baking/{MARKER}-draft"):
            assert client.get(f"/{code}/{place}/").status_code == 404


@pytest.mark.django_db
def test_no_tool_shows_anything_unpublished_without_a_token():
    secrets, agent = plant(), Agent()
    slugs = ["bread", "flour", "water", f"{MARKER}-bread", f"{MARKER}-flour", f"{MARKER}-draft"]
    slugs += [f"{MARKER}-{name}" for name in ("withdrawn", "scheduled", "along")]
    public = {
        "search": [{"query": query} for query in ("bread", "flour", MARKER, MARKER[:-1])],
        "list_paths": [{}],
        "get_path": [{"slug": slug} for slug in slugs],
        "get_article": [{"slug": slug} for slug in slugs],
    }
    assert set(agent.tools()) == set(public), "Add the new tool's calls here."
    shown = [agent.post("tools/list").text, agent.handshake().text]
    for name, calls in public.items():
        results = [agent.result(name, **c, language=code) for c in calls for code in ("en", "id")]
        assert not all(result["isError"] for result in results)
        shown += map(str, results)
    for name in every_tool() - set(public):
        shown.append(refusal := agent.refusal(name, slug=f"{MARKER}-bread"))
        assert "needs an API token" in refusal
    assert [(s, text) for text in shown for s in secrets if s.lower() in text.lower()] == []


@pytest.mark.django_db
def test_comments_are_in_no_export_webhook_or_other_share_link(client, tmp_path):
    add_webhook(SYSTEM, "https://example.org/hook", ["path.published", "article.published"])
    flour = make_article("Flour", body={"en": "Bread"})
    path = make_path("Bread", [[flour]])
    link = comment_on(path, flour)
    publish_path(SYSTEM, path)

    def seen_through(link):
        pages = ["en/", f"en/{flour.pk}/", "en/comments/", f"en/{flour.pk}/comments/"]
        return "".join(client.get(link.address + page).text for page in pages)

    assert MARKER in seen_through(link)
    others = [share(SYSTEM, i, allows_comments=on) for i in (path, flour) for on in (True, False)]
    assert Delivery.objects.exists()
    outputs = [*map(seen_through, others)]
    outputs += map(str, [*Delivery.objects.values(), *Revision.objects.values()])
    outputs.append(TokenClient().get(f"{DRAFTS}paths/bread/?expand=articles").text)
    for name in WRITERS:
        call_command("export_path", "bread", format=name, output=tmp_path / f"bread.{name}")
    call_command("export_articles", tmp_path / "articles")
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert len(files) > len(WRITERS)
    outputs += (unpacked(file.read_bytes()).decode(errors="replace") for file in files)
    assert [each for each in outputs if MARKER in each] == []
