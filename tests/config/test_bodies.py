"""A body that is shorter than its Content-Length changes nothing."""

import io
import socket

import httpx
import pytest
from django.urls import reverse

from articles.models import Article, Image
from tests.editing import admin_url
from tests.factories import make_article
from tests.pictures import upload
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient

FORM = "application/x-www-form-urlencoded"


def send_cut(client, method, url, arrived, content_type):
    cut = {"wsgi.input": io.BytesIO(arrived), "CONTENT_LENGTH": str(len(arrived) + 1)}
    response = client.generic(method, url, arrived, content_type, **cut)
    assert (response.status_code, "nothing was changed" in response.text) == (400, True)
    return response


def test_in_the_admin(admin_client):
    article = make_article()
    send_cut(admin_client, "POST", admin_url(article, "delete"), b"post=yes", FORM)
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.png"\r\n\r\n'
    image, kind = head + upload().read() + b"\r\n--x--", "multipart/form-data; boundary=x"
    send_cut(admin_client, "POST", reverse("admin:upload_image"), image, kind)
    assert (Article.objects.count(), Image.objects.count()) == (1, 0)


@pytest.mark.parametrize(("method", "route"), [("DELETE", ""), ("POST", "publish/")])
def test_in_the_api_even_where_what_arrived_would_do(db, method, route):
    url = f"{DRAFTS}articles/{make_article().slug}/{route}"
    refusal = send_cut(TokenClient(), method, url, b"{}", "application/json")
    assert refusal["Content-Type"] == "application/problem+json"
    assert not Article.objects.get().is_live


@pytest.mark.any_database
@pytest.mark.prepared
def test_on_the_real_server(installation):
    with installation.serve() as server:
        token = installation.run("create_token", "admin", "--scope=write").stdout.strip()
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        head = f"POST {DRAFTS}authors/ HTTP/1.1\r\nHost: localhost\r\n{head}Content-Length: 99\r\n"
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as dropping:
            dropping.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
            # Which comes once the application has begun to read.
            assert b"100 Continue" in dropping.recv(100)
            dropping.sendall(b'{"name": "Cut"}')
            dropping.shutdown(socket.SHUT_WR)
            assert dropping.recv(100).startswith(b"HTTP/1.1 400")
        with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as api:
            api.post(f"{DRAFTS}authors/", json={"name": "Whole"})
            assert [a["name"] for a in api.get(f"{DRAFTS}authors/").json()["results"]] == ["Whole"]
