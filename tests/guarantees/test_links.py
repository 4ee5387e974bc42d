import pytest
from django.core.management import call_command

from articles.actors import SYSTEM
from readpaths import demo
from tests.crawling import crawl, from_folder, from_server


@pytest.mark.slow
@pytest.mark.django_db
def test_no_link_of_the_demo_is_broken_on_the_server_or_in_its_static_build(client, tmp_path):
    demo.fill(SYSTEM)
    call_command("build_static", tmp_path)
    for fetch in (from_server(client), from_folder(tmp_path)):
        contents, broken = crawl(fetch)
        assert broken == []
        path = "/id/how-the-web-works/http/"
        assert {path + name for name in ("", "index.md", "book.epub", "feed.xml")} <= set(contents)


def test_the_crawl_notices_a_missing_file_and_a_missing_fragment():
    page = b'<!doctype html><a id=a href="#a"></a><a href="#b"></a><img srcset="/x.png 400w">'
    assert crawl({"/": page}.get, ["/"])[1] == [("/", "/#b"), ("/", "/x.png#")]
