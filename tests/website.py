"""Another site, on loopback, that answers as a test tells it to."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Website(ThreadingHTTPServer):
    daemon_threads = True
    # Past the default of 5, clients that connect together wait a second and try again.
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.routes, self.requests, self.closing = {}, [], threading.Event()
        self.stalled = set()

    def route(self, path, answer):
        """`answer` gets the request's handler. Returns the URL."""
        self.routes[path] = answer
        return f"http://{self.host}{path}"

    def page(self, path, body="", status=200, **headers):
        return self.route(path, lambda handler: handler.reply(status, body, **headers))

    def stall(self, path):
        self.stalled.add(url := self.route(path, lambda handler: self.closing.wait()))
        return url

    def endless(self, path, chunk=b"x" * 65536, pause=0):
        def answer(handler):
            handler.send_response(200)
            handler.end_headers()
            while not self.closing.wait(pause):
                handler.wfile.write(chunk)

        return self.route(path, answer)


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        with contextlib.suppress(ConnectionError):
            self.server.routes.get(self.path, lambda handler: handler.reply(404))(self)

    do_GET = do_HEAD = do_POST = do_DELETE = answer

    def reply(self, status, body="", **headers):
        data = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        usual = {"content_type": "text/html; charset=utf-8", "content_length": len(data)}
        for name, value in (usual | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, *args):
        pass


@contextlib.contextmanager
def running_website():
    with Website() as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            site.closing.set()
            site.shutdown()
