import pytest
from django.urls import reverse

from config.logs import Formatter

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("url", ["/en/", "/api/v1/"])
def test_an_unknown_host_is_told_which_variable_to_set(client, caplog, url):
    refusal = client.get(url, headers={"Host": "other.test"})
    assert (refusal.status_code, "READPATHS_BASE_URL" in refusal.text) == (400, True)
    [line] = Formatter().format(*caplog.records).splitlines()
    assert line.endswith("'other.test'. If that is the site's name, set READPATHS_BASE_URL.")


def test_an_oversized_upload_takes_one_line(admin_client, caplog):
    admin_client.post(reverse("admin:import_start"), {"text": ""}, CONTENT_LENGTH=str(2**30))
    assert Formatter().format(*caplog.records) == f"An upload of {2**30} bytes was refused."
