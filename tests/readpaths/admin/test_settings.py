import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from readpaths.models import Site
from tests.editing import admin_url, client_as, soup, submit
from tests.pictures import upload


@pytest.mark.django_db
def test_a_logo_is_uploaded_kept_replaced_and_removed():
    client = client_as("Administrator")

    def logo_after(changes):
        submit(client, admin_url(Site, "changelist"), changes)
        logo = soup(client.get("/en/")).select_one(".site-logo")
        return logo and logo["src"]

    first = logo_after({"logo": upload()})
    assert first.endswith(".png")
    assert logo_after({"accent": "#ffff00"}) == first
    bad = {"logo": SimpleUploadedFile("logo.png", b"text"), "name-en": "Typed"}
    page = soup(submit(client, admin_url(Site, "changelist"), bad))
    assert page.select_one("#id_logo[aria-invalid]")
    assert page.select_one("[value=Typed]")
    assert logo_after({"logo": upload(file_format="JPEG")}).endswith(".jpg")
    assert logo_after({"remove_logo": "on"}) is None
