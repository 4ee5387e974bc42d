import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image as Pillow

from articles.actions.images import MAX_BYTES
from articles.actions.items import update
from articles.actors import SYSTEM
from tests.factories import make_article, make_user
from tests.pictures import MP4
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

SITE, IMAGES = f"{DRAFTS}site/", f"{DRAFTS}images/"


@pytest.fixture
def api(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return TokenClient(make_user(is_superuser=True))


def upload(api, content=None, **fields):
    if content is None:
        Pillow.new("RGB", (8, 6)).save(png := io.BytesIO(), "PNG")
        content = png.getvalue()
    file = SimpleUploadedFile("loaf.png", content)
    return api.post(IMAGES, {"file": file, **fields}, format="multipart")


def test_an_uploaded_image_is_listed_and_can_be_the_logo(api):
    made = upload(api, alt="A round loaf")
    image = made.json()
    assert (made.status_code, made["Location"], image["width"]) == (201, image["url"], 8)
    assert api.get(f"{IMAGES}?search=round").json()["results"] == [image]
    assert api.get(f"{IMAGES}?search=square").json()["results"] == []
    site = api.patch(SITE, {"logo": image["url"]})
    assert site.json()["logo"] == image["url"]
    assert api.put(SITE, site.json(), HTTP_IF_MATCH=site["ETag"])["ETag"] == site["ETag"]
    assert "logo" not in api.patch(SITE, {"logo": None}).json()


def test_a_bad_upload_is_refused_with_its_reason(api):
    assert pointers(upload(api, b"words")) == ["/file"]
    assert pointers(upload(api, caption="Loaf")) == ["/caption"]
    assert pointers(api.post(IMAGES, {"file": "words"}, format="multipart")) == ["/file"]
    assert pointers(api.generic("POST", IMAGES)) == ["/file"]
    assert pointers(api.generic("POST", IMAGES, "words", "multipart/form-data")) == [""]
    assert api.post(IMAGES, {"file": "words"}).status_code == 415
    for excess in (1, 100_000):
        refusal = upload(api, bytes(MAX_BYTES + excess))
        assert (refusal.status_code, "20 MB" in refusal.json()["detail"]) == (413, True)


def test_a_large_video_is_uploaded_and_deleted_once_nothing_uses_it(api):
    video = upload(api, MP4.ljust(2 * MAX_BYTES)).json()
    assert (video["content_type"], video["width"]) == ("video/mp4", 0)
    assert pointers(api.patch(SITE, {"logo": video["url"]})) == ["/logo"]
    url, article = f"{IMAGES}{video['id']}/", make_article(body={"en": f"![]({video['url']})"})
    api.patch(SITE, {"about": {"en": f"[Watch]({video['url']})"}})
    refusal = api.delete(url)
    assert refusal.status_code == 409
    assert {user["kind"] for user in refusal.json()["used_by"]} == {"article", "site"}
    assert api.get(url).json()["used_by"] == refusal.json()["used_by"]
    api.patch(SITE, {"about": None})
    update(SYSTEM, article, {"body": {"en": "Words."}})
    assert api.get(url).json()["revisions"] == [{"kind": "article", "slug": "flour", "number": 1}]
    assert [api.delete(url).status_code for _each in range(2)] == [204, 404]


def test_the_site_has_a_review_interval_and_a_switch_for_link_checks(api):
    assert api.get(SITE).json().items() >= {"review_days": 180, "checks_links": False}.items()
    for sent in ({"review_days": 3650, "checks_links": True}, {"checks_links": False}):
        assert api.patch(SITE, sent).json().items() >= sent.items()
    faults = {"review_days": [None, 0, 3651, True], "checks_links": [None, 1, "True", ""]}
    for name, values in faults.items():
        for value in values:
            assert pointers(api.patch(SITE, {name: value})) == [f"/{name}"]


def test_the_site_is_stored_only_as_it_was_seen(api):
    first = api.get(SITE)
    sent = first.json() | {"tagline": {"id": "Roti"}, "accent": "#112233"}
    assert api.put(SITE, sent).status_code == 428
    assert api.put(SITE, sent, HTTP_IF_MATCH=first["ETag"]).json() == sent
    assert api.put(SITE, sent, HTTP_IF_MATCH=first["ETag"]).status_code == 412
    faults = {"accent": "red", "logo": "https://example.com/a.png", "name": None, "slug": "a"}
    for name, value in faults.items():
        assert pointers(api.patch(SITE, {name: value})) == [f"/{name}"]
    assert api.get(SITE).json() == sent
