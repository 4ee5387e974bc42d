from articles.actions.images import add_image
from articles.actions.items import update
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM
from readpaths.jobs.link_checks import InternalFindings
from tests.factories import fresh, make_article, make_path
from tests.links import checked, linking
from tests.pictures import upload


def test_links_to_this_site_are_judged_as_its_views_answer(settings):
    make_path(stages=[[make_article("Salt", body={"en": "Text"})]], live=True)
    make_article("Draft", body={"en": "Text"})
    renamed = make_article("Old", body={"en": "Text"}, live=True)
    publish_articles(SYSTEM, [update(SYSTEM, renamed, {"slug": "new"})])
    path, image = "/en/baking/bread/", add_image(SYSTEM, upload()).url
    fine = [path + end for end in ("", "index.md", "feed.xml", "book.epub", "salt/", "?a=1")]
    fine += ["/", "/en/search/?q=a", "/sitemap.xml", "/llms.txt", "/admin/", image]
    fine += ["/static/readpaths/admin/admin.css"]
    gone = ["/en/blog/draft/", "/xx/", "/media/no.png", "/static/no.css", "/en/%00/", "/a.b"]
    gone += ["/static/%2e%2e/settings.py", "/static/%2Fa"]
    moved = {"/en/blog/old/": "/en/blog/new/", "/en/blog/salt?a=1": "/en/blog/salt/?a=1"}
    linking(*fine, *gone, *(settings.BASE_URL + url for url in moved))
    assert {link.url: link.status for link in checked(*fine, *gone, *moved)} == (
        dict.fromkeys(fine, "ok") | dict.fromkeys(gone, "gone") | dict.fromkeys(moved, "moved")
    )
    assert {link.url: link.moved_to for link in checked(*moved)} == moved


def test_publishing_its_target_clears_a_finding():
    target, findings = make_article("Draft", body={"en": "Text"}), InternalFindings()
    linking("/en/blog/draft/")
    [link] = checked("/en/blog/draft/")
    findings.refresh()
    assert fresh(link).status == "gone"
    publish_articles(SYSTEM, [target])
    findings.refresh()
    assert fresh(link).status == "ok"


def test_a_missing_section_of_one_of_our_pages_is_reported():
    body = "## Load\n\n[here](#load) and [lost](#unload)"
    make_article("Salt", body={"en": body}, live=True)
    fine = [f"/en/blog/salt/#{name}" for name in ("load", "text-load", "main", "top", "salt")]
    linking(*fine, "/en/blog/salt/#lode")
    links = checked(*fine, "/en/blog/salt/#lode", "/en/blog/salt/#unload")
    assert {link.url: link.explanation for link in links if link.status != "ok"} == {
        f"/en/blog/salt/#{name}": "The page is there, but it has no such section."
        for name in ("lode", "unload")
    }
