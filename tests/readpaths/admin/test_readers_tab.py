import csv
import io

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from tests.factories import make_path
from tests.readers import count_readers, step_ids, store

pytestmark = pytest.mark.django_db
HOSTILE = "=SUM(1) <b>bold</b>"


@pytest.fixture
def path():
    return make_path(stages=[[HOSTILE, "Water"], ["Salt"]], live=True)


@pytest.fixture
def tab(admin_client, path):
    def tab(name="readers", **query):
        response = admin_client.get(reverse(f"admin:path_{name}", args=[path.pk]), query)
        assert response.status_code == 200
        return response if "format" in query else BeautifulSoup(response.text, "html.parser")

    return tab


def opened(page):
    return [int(cell.text) for cell in page.select(".funnel th[scope=row] + td")]


def test_the_tab_shows_only_while_counting_is_on_or_counts_exist(path, tab):
    def has_tab():
        return "Readers" in [link.text for link in tab("outline").select("nav.tabs a")]

    assert not has_tab()
    count_readers()
    assert has_tab()
    assert "No readers counted yet" in tab().text
    count_readers(False)
    store(path, [1])
    assert has_tab()
    assert "not being counted" in tab().text


def test_the_funnel_follows_the_period_and_the_language(path, tab):
    store(path, [10, 9, 2], days_ago=7)
    store(path, [5, 1, 1], days_ago=6, language="id")
    assert opened(tab()) == opened(tab(days="9" * 30, language="\0")) == [15, 10, 3]
    assert "7 of 10 readers went no further than step 2." in tab().select_one("#drop").text
    assert opened(tab(days=7)) == opened(tab(language="id")) == [5, 1, 1]
    assert "No readers match" in tab(days=7, language="en").text
    assert HOSTILE in tab().select_one(".funnel").text


def test_the_file_has_the_filtered_totals_and_no_formula(path, tab):
    store(path, [(5, 4, 1), 2], finished=1)
    store(path, [9], language="id")
    text = tab(format="csv", language="en").content.decode("utf-8-sig")
    whole, first, *others = csv.DictReader(io.StringIO(text))
    assert (whole["started"], whole["finished"], len(others)) == ("5", "1", 2)
    expected = ["1", step_ids(path)[0], "Part 1", f"'{HOSTILE}", "no", "5", "4", "1", "", ""]
    assert list(first.values()) == expected


def test_a_sharp_drop_is_worded_in_the_queue_and_on_the_review_tab(admin_client, path, tab):
    store(path, [30, 30, 4])
    assert "86% stop after step 2" in admin_client.get("/admin/review/").text
    assert "26 of 30 readers" in tab("review").select_one("#drop").text
    admin_client.post(reverse("admin:path_reviewed", args=[path.pk]))
    assert "Nothing needs a review." in tab("review").text
