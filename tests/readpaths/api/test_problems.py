import pytest
from django.test import Client

from readpaths.api.public.views import Paths


def problem(response, status):
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    return response.json()


@pytest.mark.parametrize(
    "query",
    [
        "lang=fr",
        "lang=%00",
        "language=fr",
        "guide=%00",
        "category=a%00",
        "author=%00",
        "page=0",
        "page=last",
        f"page={10**30}",
        "page_size=101",
        "page_size=-1",
        "ordering=text",
        "ordering=%00",
        "updated_since=yesterday",
        "updated_since=2024-02-30",
        "updated_since=%00",
        "updated_since=0001-01-01T00:00:00%2B14:00",
        "updated_since=9999-12-31T23:59:59-14:00",
    ],
)
@pytest.mark.parametrize("route", ["paths", "articles"])
def test_an_invalid_parameter_is_pointed_at(get, route, query):
    [error] = problem(get(f"{route}/?{query}"), 400)["errors"]
    assert error["pointer"] == f"/{query.partition('=')[0]}"


def test_refusals_name_the_limit_and_the_language(get):
    assert "at most 100" in problem(get("paths/?page_size=101"), 400)["detail"]
    assert "“fr”" in problem(get("paths/?lang=fr"), 400)["detail"]


@pytest.mark.parametrize(
    "route", ["nothing/", "nothing", "paths/a/b/", "paths/none/", "authors/%00/", "paths/?page=2"]
)
def test_what_is_not_there_is_a_404(get, route):
    problem(get(route), 404)


@pytest.mark.parametrize("url", ["/api/v1/", "/api/v1/paths/", "/api/docs/"])
def test_a_write_is_a_405_that_says_what_is_allowed(db, url):
    response = Client(enforce_csrf_checks=True).post(url)
    problem(response, 405)
    assert "GET" in response["Allow"]


def test_what_django_itself_refuses_is_a_problem_too(get):
    problem(get("paths/?" + "a=1&" * 1001), 400)
    problem(get("paths/", headers={"Host": "elsewhere.example"}), 400)


def test_a_crash_is_a_problem_that_gives_nothing_away(db, monkeypatch):
    monkeypatch.setattr(Paths, "find", lambda *args: 1 / 0)
    response = Client(raise_request_exception=False).get("/api/v1/paths/bread/")
    assert "zero" not in str(problem(response, 500))
