import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from readpaths.web.exports import EXPORTS, PATH_FILES
from tests.factories import make_path

pytestmark = pytest.mark.django_db


def types_behind(client, url, selector):
    links = BeautifulSoup(client.get(url).text, "html.parser").select(selector)
    return {link.text: client.get(link["href"])["Content-Type"] for link in links}


def test_a_live_path_links_to_every_format_that_readers_can_have(client):
    make_path(live=True)
    offered = types_behind(client, "/en/baking/bread/", ".facts a[type]")
    assert offered == {str(each.label): each.content_type for each in PATH_FILES.values()}


def test_the_export_menu_links_to_every_format_that_editors_can_have(admin_client):
    url = reverse("admin:path_outline", args=[make_path(live=True).pk])
    offered = types_behind(admin_client, url, ".export-menu a")
    assert offered == {each.label: each.content_type for each in EXPORTS.values()}
