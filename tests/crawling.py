"""Follows every link of a site, with other parsers than the static build's own."""

import io
import re
import zipfile
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from bs4 import BeautifulSoup
from django.conf import settings
from markdown_it import MarkdownIt

STARTS = ("/", "/llms.txt", "/robots.txt", "/sitemap.xml")


def from_server(client):
    def fetch(url):
        response = client.get(url, follow=True)
        return response.getvalue() if response.status_code == 200 else None

    return fetch


def from_folder(folder):
    def fetch(url):
        file = folder / unquote(urlsplit(url).path)[1:]
        file = file / "index.html" if file.is_dir() else file
        return file.read_bytes() if file.is_file() else None

    return fetch


def crawl(fetch, starts=STARTS):
    """What each URL held, and the broken links as pairs of page and target."""
    contents, ids, links, queue = {}, {}, set(), list(starts)
    while queue:
        if (url := queue.pop()) in contents:
            continue
        contents[url] = fetch(url)
        targets, ids[url] = parse(url, contents[url] or b"")
        for target in targets:
            whole, fragment = urldefrag(urljoin(settings.BASE_URL + url, target))
            if whole.startswith(settings.BASE_URL + "/"):
                queue.append(whole.removeprefix(settings.BASE_URL))
                links.add((url, queue[-1], unquote(fragment)))
    links |= {("", url, "") for url in starts}
    return contents, sorted(
        (page, f"{url}#{fragment}")
        for page, url, fragment in links
        if contents[url] is None or (fragment and ids[url] is not None and fragment not in ids[url])
    )


def parse(url, content):
    """A file's links and, if it is a page, its ids."""
    name, text = urlsplit(url).path, content.decode(errors="replace")
    if name.endswith(".css"):
        return re.findall(r"""url\(["']?([^"')]+)""", text), None
    if name.endswith(".js"):
        return re.findall(r'^import .*?"([./][^"]+)"', text, re.MULTILINE), None
    if name.endswith((".xml", "robots.txt")):
        return re.findall(r"""(?:href="|<loc>|Sitemap: )([^"<\s]+)""", text), None
    if name.endswith((".md", "llms.txt")):
        return html_links(BeautifulSoup(MarkdownIt().render(text), "html.parser")), None
    if text.lstrip().lower().startswith("<!doctype html"):
        page = BeautifulSoup(text, "html.parser")
        return html_links(page), {tag["id"] for tag in page.select("[id]")}
    return [], None


def html_links(page):
    sets = [part.split()[0] for tag in page.select("[srcset]") for part in tag["srcset"].split(",")]
    names = ("href", "src", "action")
    return sets + [tag[name] for name in names for tag in page.select(f"[{name}]")]


def unpacked(content):
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        return b"".join(name.encode() + book.read(name) for name in book.namelist())
