"""The front, before a stand-in for Django whose every step the test controls, and for real."""

import asyncio
import contextlib
import http.client
import resource
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse, StreamingHttpResponse

from config.front import intake, versions
from config.front.app import Front
from readpaths.web.caching import MAY_STORE, READ_QUERY
from readpaths.web.page_cache import PageCache
from tests.visitor import Visitor

KB = 1024


@pytest.fixture
def front_of(monkeypatch):
    """Its version is read in a thread, as on PostgreSQL."""
    monkeypatch.setattr(versions, "connection", type("Other", (), {"vendor": "postgresql"}))
    monkeypatch.setattr(versions, "current_version", lambda: "one")
    return lambda application: Front(PageCache(application, 1_000_000))


def play(scene):
    """In a thread, because Playwright leaves an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, scene).result()


def client_of(front, address="10.0.0.1"):
    transport = httpx.ASGITransport(front, client=(address, 1))
    return httpx.AsyncClient(transport=transport, base_url="http://testserver:80")


class Pages:
    """Answers with the address, once `may_answer` is set. Only /en/ is for everyone."""

    def __init__(self):
        self.asked, self.may_answer = [], threading.Event()

    def __call__(self, environ, start):
        path, query = environ["PATH_INFO"], environ["QUERY_STRING"]
        self.asked.append(path)
        number = len(self.asked)
        assert self.may_answer.wait(60)
        environ |= {MAY_STORE: path.startswith("/en/"), READ_QUERY: "search" in path}
        start("200 OK", [])
        return HttpResponse(query if "search" in path else f"{path} {number}")


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def test_a_crowd_has_a_page_made_once_and_shares_nothing_else(front_of):
    pages = Pages()
    client = client_of(front_of(pages))

    async def crowd(urls):
        pages.asked.clear()
        pages.may_answer.clear()
        asyncio.get_running_loop().call_later(0.1, pages.may_answer.set)
        return {answer.text for answer in await asyncio.gather(*map(client.get, urls))}

    async def scene():
        assert await crowd([f"/en/?utm={n // 2}" for n in range(16)]) == {"/en/ 1"}
        assert await crowd(["/en/search/?a", "/en/search/?b"] * 8) == {"a", "b"}
        assert len(pages.asked) == 2
        await crowd(["/mine/"] * 6)
        assert len(pages.asked) == 6
        # Every thread is taken now, and the kept page comes all the same.
        pages.may_answer.clear()
        stuck = asyncio.gather(*(client.get("/admin/") for _ in range(8)))
        await until(lambda: pages.asked.count("/admin/") == 4)
        assert (await client.get("/en/")).text == "/en/ 1"
        pages.may_answer.set()
        await stuck

    play(scene())


def test_a_read_of_the_version_serves_only_those_who_came_before_it(front_of, monkeypatch):
    reads, may_end = [], threading.Event()

    def read():
        reads.append(f"read {len(reads)}")
        assert may_end.wait(60)
        return reads[-1]

    async def scene():
        monkeypatch.setattr(versions, "current_version", read)
        current = versions.Versions().current
        early = asyncio.gather(current(), current())
        await until(lambda: reads)
        late = asyncio.gather(current(), current())
        await asyncio.sleep(0)
        may_end.set()
        assert await early + await late == ["read 0", "read 0", "read 1", "read 1"]

    play(scene())


def test_a_silent_database_ends_in_503_while_static_files_come(front_of, monkeypatch, settings):
    settings.WHITENOISE_AUTOREFRESH = False
    thawed = threading.Event()
    monkeypatch.setattr(versions, "current_version", lambda: thawed.wait(60) and "one")
    monkeypatch.setattr(versions, "_SECONDS", 0.1)
    front = front_of(get_wsgi_application())
    client = client_of(front)
    stuck = [front.threads.submit(thawed.wait, 60) for _ in range(4)]

    async def scene():
        urls = ["/en/", "/api/v1/paths/", "/static/admin/css/base.css"]
        page, api, style = await asyncio.gather(*map(client.get, urls))
        assert (page.status_code, page.headers["Retry-After"]) == (503, "5")
        assert "database" in api.json()["detail"]
        assert "body" in style.raise_for_status().text
        assert not any(each.done() for each in stuck)
        thawed.set()
        monkeypatch.setattr(versions, "_SECONDS", 60)
        assert await front.versions.current() == "one"

    play(scene())


def test_bodies_are_bounded_in_time_and_on_disk(front_of, monkeypatch):
    monkeypatch.setattr(intake, "_ON_DISK", 500 * KB)
    front, may_end = front_of(get_wsgi_application()), asyncio.Event()

    async def post(body, address="10.0.0.1"):
        return await client_of(front, address).post("/api/v1/drafts/images/", content=body)

    async def stalled():
        yield bytes(200 * KB)
        await may_end.wait()

    async def dripping():
        while True:
            yield b"x"
            await asyncio.sleep(0.01)

    async def endless():
        while True:
            yield bytes(KB * KB)

    async def scene():
        holding = asyncio.gather(post(stalled()), post(stalled(), "10.0.0.2"))
        await until(lambda: intake._held.total() == 400 * KB)
        # 401 is the view's, which only a body that was taken in reaches.
        for size, address, status in [(70, 1, 503), (70, 3, 401), (200, 3, 503), (9, 1, 401)]:
            assert (await post(bytes(size * KB), f"10.0.0.{address}")).status_code == status
        may_end.set()
        assert [each.status_code for each in await holding] == [401, 401]
        may_end.clear()
        monkeypatch.setattr(intake, "_ON_DISK", KB**3)
        too_long = await client_of(front).post("/api/v1/drafts/paths/", content=endless())
        assert too_long.json()["status"] == 413
        monkeypatch.setattr(intake, "_SECONDS", 0.1)
        for body in (stalled(), dripping()):
            assert (await post(body)).json()["status"] == 408
        assert not intake._held

    play(scene())


@pytest.mark.parametrize("name", ["café", "日本"])
def test_a_body_on_disk_leaves_the_address_as_it_came(front_of, name):
    def echo(environ, start):
        start("200 OK", [])
        return HttpResponse(WSGIRequest(environ).path)

    async def scene():
        answer = await client_of(front_of(echo)).post(f"/{name}/", content=bytes(99 * KB))
        assert answer.text == f"/{name}/"

    play(scene())


def test_a_download_goes_at_its_readers_pace_and_ends_when_they_leave(front_of):
    made, closed, sent = [], threading.Event(), []

    def download(environ, start):
        def pieces():
            try:
                while True:
                    made.append(1)
                    yield bytes(KB * KB)
            finally:
                closed.set()

        environ[MAY_STORE] = True
        start("200 OK", [])
        return StreamingHttpResponse(pieces())

    async def scene():
        left = asyncio.Event()

        async def receive():
            await left.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)
            if len(sent) == 3:
                await left.wait()

        scope = {"type": "http", "method": "GET", "raw_path": b"/book", "query_string": b""}
        scope |= {"client": ("::1", 1), "server": ("::1", 2), "scheme": "http", "headers": []}
        sending = asyncio.ensure_future(front_of(download)(scope, receive, send))
        await until(lambda: len(sent) == 3)
        await asyncio.sleep(0.05)
        assert len(made) == 2
        left.set()
        await sending

    play(scene())
    assert closed.wait(60)


@contextlib.contextmanager
def open_files(most):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, before)


@pytest.mark.prepared
def test_on_the_real_server_no_client_holds_up_another(installation):
    form = b"POST /admin/login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999\r\n\r\n"
    with contextlib.ExitStack() as stack:
        # As a shell or systemd would start it.
        with open_files(1024):
            server = stack.enter_context(installation.serve())
        stack.enter_context(open_files(4096))
        editor = stack.enter_context(Visitor())
        for start in [form + b"a=b"] * 32 + [form + bytes(99 * KB)] * 12 + [b""] * 1100:
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(start)
        assert server.get("/en/", timeout=25) == server.get("/en/", timeout=25)
        editor.sign_in(server.url, server)

        direct = http.client.HTTPConnection("127.0.0.1", server.port, timeout=25)
        stack.callback(direct.close)

        def ask(method, url, body=None, **headers):
            direct.request(method, url, body, headers)
            answer = direct.getresponse()
            return answer.status, answer.read(), answer.headers

        session = f"sessionid={editor.cookies['sessionid']}".encode()
        for other in ("city=Malmö".encode(), "city=Malmö".encode("latin-1")):
            assert ask("GET", "/admin/", Cookie=other + b"; " + session)[0] == 200
        names = "Accept Accept-Language Authorization If-Match If-None-Match Origin Range Referer"
        for name in [*names.split(), "Host", "Content-Type", "X-CSRFToken", "X-Forwarded-For"]:
            for url in ("/en/%ff/", "/en/", "/api/v1/drafts/paths/", "/admin/login/"):
                for method in ("GET", "POST"):
                    assert ask(method, url, **{name: b"\xe9\xff"})[0] < 500, (name, method, url)

        style = "/static/admin/css/base.css"
        _, whole, headers = ask("GET", style)
        assert ask("HEAD", style)[2]["Content-Length"] == str(len(whole))
        assert ask("GET", style, Range="bytes=5-9")[:2] == (206, whole[5:10])
        assert ask("GET", style, **{"If-None-Match": headers["ETag"]})[0] == 304
    assert "Traceback" not in server.log.read_text()
