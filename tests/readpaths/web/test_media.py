import pytest

from articles.actions.images import add_image
from articles.actors import SYSTEM
from articles.errors import Invalid
from readpaths.actions.site import update_site
from readpaths.models import Site
from readpaths.web import media
from tests.editing import submit
from tests.pictures import MP4, PDF, named, upload

pytestmark = pytest.mark.django_db


def test_an_image_is_served_inert_and_cached_for_good(admin_client):
    response = admin_client.get(add_image(SYSTEM, upload(None, "JPEG", "lie.html")).thumbnail_url)
    assert response.content.startswith(b"\xff\xd8")
    assert response["Content-Type"] == "image/jpeg"
    assert response["X-Content-Type-Options"] == "nosniff"
    assert "sandbox" in response["Content-Security-Policy"]
    assert "immutable" in response["Cache-Control"]
    assert "Cookie" not in response.get("Vary", "")


@pytest.mark.parametrize(
    "name", ["..%2Fsecret", "..", "notes.txt", f"{'0' * 32}-9x9.png", f"{'0' * 32}.mp4"]
)
def test_nothing_else_is_served(client, name):
    assert client.get(f"/media/{name}").status_code == 404


def test_the_logo_is_in_the_header_and_outlasts_saving_the_settings(admin_client):
    logo = add_image(SYSTEM, upload())
    update_site(SYSTEM, {"logo": logo})
    assert logo.thumbnail_url in admin_client.get("/en/").text
    submit(admin_client, "/admin/readpaths/site/", {"accent": "#112233"})
    assert (Site.load().accent, Site.load().logo) == ("#112233", logo)


def test_the_logo_cannot_be_a_video():
    with pytest.raises(Invalid, match="must be an image"):
        update_site(SYSTEM, {"logo": add_image(SYSTEM, named("a.mp4", MP4))})


@pytest.mark.parametrize(
    ("asked", "status", "given", "content"),
    [
        ("", 200, None, MP4),
        ("bytes=0-0", 206, "0-0", MP4[:1]),
        ("bytes=10-500", 206, "10-99", MP4[10:]),
        ("bytes=10-", 206, "10-39", MP4[10:40]),
        ("bytes=90-", 206, "90-99", MP4[90:]),
        ("bytes=-5", 206, "95-99", MP4[95:]),
        ("bytes=-500", 206, "0-99", MP4),
        ("bytes=100-", 416, "*", b""),
        ("bytes=9-2", 416, "*", b""),
        ("bytes=-0", 416, "*", b""),
        ("bytes=0-1,5-6", 200, None, MP4),
        ("lines=1-2", 200, None, MP4),
    ],
)
def test_a_video_is_served_in_the_part_asked_for(
    client, monkeypatch, asked, status, given, content
):
    monkeypatch.setattr(media, "_PIECE", 30)
    monkeypatch.setattr(media, "_AT_ONCE", 95)
    response = client.get(add_image(SYSTEM, named("a", MP4)).url, headers={"Range": asked})
    assert (response.status_code, response.getvalue()) == (status, content)
    assert response.get("Content-Range") == (given and f"bytes {given}/100")
    assert int(response["Content-Length"]) == len(content)
    assert ("immutable" in response["Cache-Control"]) == (status != 416)


def test_long_downloads_leave_threads_for_readers_and_players(client, monkeypatch):
    monkeypatch.setattr(media, "_AT_ONCE", 50)
    url = add_image(SYSTEM, named("a", MP4)).url
    first, second, third = (client.get(url) for _each in range(3))
    assert third.status_code == 503
    assert client.get(url, headers={"Range": "bytes=0-99"}).content == MP4[:50]
    assert first.getvalue() == client.get(url).getvalue() == second.getvalue() == MP4


def test_a_video_answers_head_and_conditions(client):
    url = add_image(SYSTEM, named("a", MP4)).url
    head = client.head(url)
    assert (head["Content-Type"], head["Content-Length"]) == ("video/mp4", "100")
    assert client.get(url, headers={"If-None-Match": head["ETag"]}).status_code == 304
    for etag, status in ((head["ETag"], 206), ('"other"', 200)):
        headers = {"Range": "bytes=1-2", "If-Range": etag}
        assert client.get(url, headers=headers).status_code == status


def test_a_pdf_is_a_download_under_its_own_name(client):
    response = client.get(add_image(SYSTEM, named("Résumé.html", PDF)).url)
    assert (response["Content-Type"], response.getvalue()) == ("application/pdf", PDF)
    assert (
        response["Content-Disposition"] == "attachment; filename*=utf-8''R%C3%A9sum%C3%A9.html.pdf"
    )
