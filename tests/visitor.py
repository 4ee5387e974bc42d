"""An editor at a real server, with cookies and no browser."""

import re

import httpx

from tests.installation import wait_until

# Enough steps for the import to be left to the worker.
BIG_OUTLINE = "# Bread\n\n## Part\n\n" + "".join(
    f"- [Step {number}](https://example.org/{number})\n" for number in range(201)
)


class Visitor(httpx.Client):
    def __init__(self, **options):
        super().__init__(trust_env=False, follow_redirects=True, timeout=120, **options)

    def submit(self, url, data=None, **options):
        address = httpx.URL(url)
        origin = f"{address.scheme}://{address.netloc.decode()}"
        headers = {"X-CSRFToken": self.cookies["csrftoken"], "Origin": origin}
        return self.post(url, data=data, headers=headers, **options).raise_for_status()

    def sign_in(self, site, server):
        """As the admin whose password `server` printed."""
        password = re.search(r"Password: (\S+)", server.log.read_text())[1]
        self.get(f"{site}/admin/login/")
        self.submit(
            f"{site}/admin/login/?next=/admin/", {"username": "admin", "password": password}
        )

    def start_import(self, site, name, data):
        """Returns the path of its preview."""
        return self.submit(f"{site}/admin/import/", files={"file": (name, data)}).url.path

    def finish_import(self, url):
        self.submit(url, {"kind": "path", "stages": "1", "confirm": ""})
        wait_until(lambda: "nothing was published" in self.get(url).text)
