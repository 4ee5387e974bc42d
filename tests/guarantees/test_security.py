import runpy

import pytest
from django.test import Client

from articles.actions.images import add_image
from articles.actors import SYSTEM
from readpaths.actions.sharing import share
from tests.editing import log_in, soup
from tests.factories import make_path, make_user
from tests.pictures import upload

HTTPS = {"READPATHS_BASE_URL": "https://read.example.org"}


def test_every_kind_of_page_has_the_strict_policy_and_keeps_to_it(admin_client, monkeypatch):
    token = share(SYSTEM, make_path(live=True)).token
    visitor = Client(enforce_csrf_checks=True, raise_request_exception=False)
    pages = [
        *map(visitor.get, ("/en/", "/api/docs/", "/admin/login/", f"/preview/{token}/en/")),
        admin_client.get("/admin/"),
        visitor.get("/en/", HTTP_HOST="unknown.example.org"),
        visitor.post("/admin/login/"),
        visitor.get("/en/nothing/"),
    ]
    monkeypatch.setattr("readpaths.live.site", None)
    pages.append(visitor.get("/en/about/"))
    assert [page.status_code for page in pages] == [200] * 5 + [400, 403, 404, 500]
    for page in pages:
        policy = page["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        assert soup(page).select("script:not([src], [type*=json]), style, [style]") == []


def test_extra_origins_open_readers_pages_and_nothing_else(admin_client, settings):
    settings.EXTRA_ORIGINS = [origin := "https://stats.example.org"]
    path = make_path(live=True)
    shared = f"/preview/{share(SYSTEM, path).token}/"
    screen = f"/admin/readpaths/path/{path.pk}/preview/"
    preview = soup(admin_client.get(screen)).select_one("iframe")["src"]
    image = add_image(SYSTEM, upload()).url
    kinds = ("script", "connect", "frame", "img", "style", "font")

    for url in ("/en/", "/en/baking/bread/", "/id/baking/bread/flour/", "/en/search/?q=flour"):
        page = admin_client.get(url)
        policy = page["Content-Security-Policy"]
        opened = {rule.split()[0] for rule in policy.split(";") if origin in rule}
        assert opened == {f"{kind}-src" for kind in kinds}
        assert f"script-src 'self' {origin}" in policy
        unchanged = admin_client.get(url, HTTP_IF_NONE_MATCH=page["ETag"])
        assert (unchanged.status_code, unchanged["Content-Security-Policy"]) == (304, policy)

    found = ["/admin/", screen, preview, "/api/docs/", f"{shared}en/", image]
    missing = [f"{shared}no/such/page/", "/preview/expired/en/", "/en/nothing/"]
    for url in found + missing:
        page = admin_client.get(url)
        assert page.status_code == (200 if url in found else 404), url
        assert origin not in page["Content-Security-Policy"], url


@pytest.mark.any_database
def test_the_deployment_checks_pass_under_an_https_base_url(installation):
    done = installation.run("check", "--deploy", "--fail-level", "WARNING", **HTTPS)
    assert "no issues" in done.stdout


@pytest.mark.parametrize("proxies", ["0", "1"])
def test_logging_in_works_behind_a_tls_proxy_whose_word_counts_only_if_configured(
    db, settings, monkeypatch, proxies
):
    for name, value in (HTTPS | {"READPATHS_PROXIES": proxies}).items():
        monkeypatch.setenv(name, value)
    for name, value in runpy.run_path(settings.CONFIG_DIR / "settings.py").items():
        if name.startswith(("SECURE_", "CSRF_", "SESSION_", "ALLOWED_HOSTS", "PROXIES")):
            setattr(settings, name, value)
    make_user(username="editor", password="rye and spelt")
    headers = {"Host": "read.example.org", "Origin": "https://read.example.org"}
    client = Client(enforce_csrf_checks=True, headers=headers | {"X-Forwarded-Proto": "https"})
    token = {"X-CSRFToken": client.get("/admin/login/").cookies["csrftoken"].value}
    assert log_in(client, "editor", "rye and spelt", headers=token).cookies["sessionid"]["secure"]
    page = client.get("/admin/")
    hsts = "max-age=31536000" if proxies == "1" else None
    assert (page.status_code, page.get("Strict-Transport-Security")) == (200, hsts)
    assert Client().get("/healthz", HTTP_HOST="127.0.0.1").status_code == 200
