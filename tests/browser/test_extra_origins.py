"""An operator's widget, from a second server, on a site that is run as they would run it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PATIENCE_MS

FILES = {
    "widget.js": """
        const origin = new URL(document.currentScript.src).origin;
        fetch(`${origin}/hello.txt`).then((answer) => answer.text()).then((text) => {
          document.body.insertAdjacentHTML("beforeend", `<p id="widget">${text}</p>
            <link rel="stylesheet" href="${origin}/widget.css">
            <img id="pixel" src="${origin}/pixel.svg"><iframe src="${origin}/frame.html">`);
        });
    """,
    "hello.txt": "Hello",
    "widget.css": "#widget { color: rgb(1, 2, 3) }",
    "pixel.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
    "frame.html": "<p>No comments yet</p>",
}
SHARE_A_PATH = """
from articles.actors import SYSTEM
from readpaths.actions.sharing import share
from readpaths.models import Path
print(share(SYSTEM, Path.objects.first()).token)
"""


@pytest.fixture
def widget(tmp_path):
    """Its origin, and the paths that it has been asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            asked.append(self.path)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

    (folder := tmp_path / "widget").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.mark.prepared
def test_a_widget_works_on_readers_pages_and_not_behind_a_share_link(installation, widget, browser):
    origin, asked = widget
    (folder := installation.folder / "data/templates/site").mkdir(parents=True)
    block = f'{{% block extra_body %}}<script src="{origin}/widget.js"></script>{{% endblock %}}'
    (folder / "base.html").write_text('{% extends "site/base.html" %}' + block)
    serving = installation.serve("--demo", READPATHS_EXTRA_ORIGINS=origin)
    with serving as server, browser.new_context(base_url=server.url) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        assert page.goto(f"/preview/{installation.python(SHARE_A_PATH)}/en/").ok
        assert page.locator(f'script[src^="{origin}"]').count() == 1
        assert asked == []
        # The second comes from the page cache.
        for _ in range(2):
            page.goto("/en/")
            expect(page.locator("#widget")).to_have_css("color", "rgb(1, 2, 3)")
            expect(page.locator("#pixel")).to_have_js_property("naturalWidth", 7)
            expect(page.frame_locator("iframe").get_by_text("No comments yet")).to_be_visible()
        first = context.request.get("/en/")
        again = context.request.get("/en/", headers={"If-None-Match": first.headers["etag"]})
        assert again.status == 304
        assert origin in again.headers["content-security-policy"]
