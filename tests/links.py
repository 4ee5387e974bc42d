import threading

from django.utils import timezone

from readpaths.linkcheck.run import check
from readpaths.models import Link, Mention
from tests.factories import make_article


def found(url, status="gone", **fields):
    """Stores what a check would have found, without asking anyone."""
    now = timezone.now()
    values = {"url": url, "status": status, "checked_at": now, "since": now, **fields}
    return Link.objects.update_or_create(key=Link.key_of(url), defaults=values)[0]


def linking(*urls, title="Links", **values):
    """An article whose body has these links."""
    return make_article(title, body={"en": " ".join(f"[a]({url})" for url in urls)}, **values)


def checked(*urls):
    """Checks every link on the site, and returns the rows of these."""
    list(check(Mention.objects.on_site(), timezone.now(), threading.Event()))
    return [Link.objects.get(url=url) for url in urls]
