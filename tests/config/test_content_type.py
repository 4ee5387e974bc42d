"""Django reads Content-Type before any middleware runs, so these need the real server."""

import httpx
import pytest

pytestmark = [pytest.mark.any_database, pytest.mark.prepared]

UNREADABLE = [
    "a*=nope''%41",
    "a*=idna''%ff",
    "a*0=x; a*=y",
    "charset*=utf-8''%00",
    "charset=hex",
    "charset=undefined",
]
AUTHORS = "/api/v1/drafts/authors/"


def test_a_read_ignores_it_and_a_write_is_refused_if_it_cannot_be_read(installation):
    with (
        installation.serve() as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):

        def ask(method, url, parameters, body=None):
            headers = {"Content-Type": f"application/json; {parameters}"}
            return client.request(method, url, content=body, headers=headers)

        # The first answer is kept, so one reader's charset must not garble it for the next.
        ask("GET", "/en/search/?q=sourdough", "charset=cp037")
        assert "sourdough" in client.get("/en/search/?q=sourdough").text

        for parameters in UNREADABLE:
            assert ask("GET", "/admin/login/?next=/admin/", parameters).status_code == 200
            for body in (b"{}", bytes(99_000)):
                problem = ask("POST", AUTHORS, parameters, body).json()
                assert (problem["status"], "Content-Type" in problem["detail"]) == (400, True)

        # 401 is the view's. Some clients send a charset that is none, such as `file --mime` gives.
        for charset in ("utf-8", "ISO-8859-1", "binary"):
            assert ask("POST", AUTHORS, f"charset={charset}", b"{}").status_code == 401
