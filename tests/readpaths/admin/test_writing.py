import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.editing import client_with

pytestmark = pytest.mark.django_db


def test_the_preview_is_made_safe_like_the_page(admin_client):
    data = {"text": "**Rye** <script>alert(1)</script>", "scope": "preview"}
    html = admin_client.post(reverse("admin:render_markdown"), data).json()["html"]
    assert "<strong>Rye</strong>" in html
    assert "<script" not in html


def test_the_preview_labels_a_callout_in_the_language_of_its_text(admin_client):
    data = {"text": "> [!NOTE]\n> Gandum", "scope": "preview", "language": "id"}
    assert "Catatan" in admin_client.post(reverse("admin:render_markdown"), data).json()["html"]


def test_text_that_could_not_be_saved_is_not_previewed(admin_client):
    data = {"text": "a\x00b", "scope": "preview"}
    assert admin_client.post(reverse("admin:render_markdown"), data).status_code == 400


@pytest.mark.parametrize("data", [{}, {"file": SimpleUploadedFile("a.png", b"words")}])
def test_what_is_no_image_is_refused_with_a_reason(admin_client, data):
    response = admin_client.post(reverse("admin:upload_image"), data)
    assert response.status_code == 400
    assert "image" in response.json()["error"]


def test_images_need_their_own_permissions():
    client = client_with("change_article")
    assert client.get(reverse("admin:list_images")).status_code == 403
    assert client.post(reverse("admin:upload_image")).status_code == 403
