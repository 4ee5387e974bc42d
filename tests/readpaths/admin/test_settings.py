import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from readpaths.models import Site
from tests.editing import admin_url, client_as, inputs, soup, submit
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


@pytest.mark.django_db
def test_weekly_link_checks_are_switched_by_administrators_and_not_by_a_stale_form():
    client, url = client_as("Administrator"), admin_url(Site, "changelist")
    stale = inputs(client.get(url))
    submit(client, url, {"checks_links": "on"})
    client.post(url, stale | {"review_days": "90"})
    submit(client, url, {"accent": "#112233"})
    assert (Site.load().checks_links, Site.load().review_days) == (True, 90)
    unticked = inputs(client.get(url))
    del unticked["checks_links"]
    client_as("Editor").post(url, unticked)
    assert Site.load().checks_links
    client.post(url, unticked)
    assert not Site.load().checks_links


@pytest.mark.django_db
@pytest.mark.parametrize("days", ["", "0", "3651"])
def test_the_review_interval_has_limits(days):
    page = submit(client_as("Administrator"), admin_url(Site, "changelist"), {"review_days": days})
    assert soup(page).select_one("#id_review_days[aria-invalid]")
    assert Site.load().review_days == 180


@pytest.mark.django_db
@pytest.mark.parametrize("days", ["0", "many"])
def test_a_chosen_logo_outlasts_errors_in_other_fields_unless_it_is_removed(admin_client, days):
    url = admin_url(Site, "changelist")
    page = submit(admin_client, url, {"logo": upload(), "remove_logo": "on", "review_days": days})
    again = inputs(admin_client.post(url, inputs(page))) | {"review_days": "90"}
    admin_client.post(url, again | {"remove_logo": "on"})
    assert Site.load().logo is None
    admin_client.post(url, again)
    assert Site.load().logo
