import pytest
from django.urls import reverse

from readpaths.models import glossary_for
from tests.editing import client_of
from tests.factories import make_translator
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db


def test_two_translators_edit_one_glossary_and_lose_nothing():
    client, url = client_of(make_translator("id")), reverse("admin:glossary", args=["id"])
    client.post(url, {"seen": "", "terms": "starter=biang\r\n\r\n Git \r\nloaf\troti\r\nold = tua"})
    seen = client.get(url).context["seen"]
    assert seen == "Git\nloaf = roti\nold = tua\nstarter = biang"
    client.post(url, {"seen": seen, "terms": seen.replace("biang", "ragi") + "\noven"})
    mine = "Git\nloaf = roti\nstarter = <b>babon"
    page = client.post(url, {"seen": seen, "terms": mine})
    assert "starter = ragi" in page.text
    assert "&lt;b&gt;babon" in page.text
    assert "old" in glossary_for("id")
    client.post(url, {"seen": page.context["seen"], "terms": mine})
    kept = {"Git": "Git", "loaf": "roti", "oven": "oven", "starter": "<b>babon"}
    for terms, why in {"a=b\na=c": "two trans", "= b": "be empty", "x" * 101: "at most"}.items():
        assert why in client.post(url, {"seen": "", "terms": terms}).text
    assert (glossary_for("id"), glossary_for("en")) == (kept, {})
    assert client.get(reverse("admin:glossary", args=["en"])).status_code == 403


def test_the_api_changes_only_the_terms_that_it_names():
    api, url = TokenClient(make_translator("id")), f"{DRAFTS}glossaries/id/"
    api.patch(url, {"terms": {"Git": "", "loaf": "roti", "old": "tua"}})
    assert api.patch(url, {"terms": {"old": None}}).json()["terms"] == glossary_for("id")
    assert pointers(api.patch(url, {"terms": {str(n): "" for n in range(499)}})) == ["/terms"]
    assert api.get(url).json() == {"language": "id", "terms": {"Git": "Git", "loaf": "roti"}}
    assert api.get(f"{DRAFTS}glossaries/en/").status_code == 403
