"""A client that knows the site through `changes/` alone, as the manual tells it to."""

from urllib.parse import unquote

from django.conf import settings

from articles.languages import site_languages

LISTS = ("guides", "paths", "articles", "categories", "tags", "authors")


class Mirror:
    def __init__(self, client, cursor=""):
        self.client, self.cursor, self.documents = client, cursor, {}

    def ask(self, page_size=100):
        return self.client.get(f"/api/v1/changes/?since={self.cursor}&page_size={page_size}")

    def read_page(self, page_size=100):
        page = self.ask(page_size).json()
        for change in page["results"]:
            route = unquote(change["api_url"].removeprefix(settings.BASE_URL))
            self.documents.pop(route, None)
            if change["event"] == "published" and (document := self._fetch(route)):
                self.documents[route] = document
        self.cursor = page["cursor"]
        return page

    def catch_up(self, page_size=100):
        """Returns what it was told, as "event type slug"."""
        pages = [self.read_page(page_size)]
        while pages[-1]["has_more"]:
            pages.append(self.read_page(page_size))
        changes = (change for page in pages for change in page["results"])
        return ["{event} {type} {slug}".format(**change).strip() for change in changes]

    def differences(self):
        """The addresses at which it is unlike the site, as the lists have that."""
        routes = ["/api/v1/site/"]
        for name in LISTS:
            listed = self.client.get(f"/api/v1/{name}/?page_size=100").json()["results"]
            routes += (f"/api/v1/{name}/{each['slug']}/" for each in listed)
        site = {route: self._fetch(route) for route in routes}
        return [r for r in site | self.documents if site.get(r) != self.documents.get(r)]

    def _fetch(self, route):
        answers = [self.client.get(f"{route}?lang={code}") for code in site_languages()]
        assert {answer.status_code for answer in answers} <= {200, 301, 404}
        return all(a.status_code == 200 for a in answers) and [a.json() for a in answers]
