"""Finds the articles that an earlier import made of the same folder, feed or export."""

import hashlib
import re
import uuid
from collections import defaultdict
from collections.abc import Sequence

from articles.models import Alias, Article
from articles.publishing.slugs import remember
from readpaths.exchange.entry_groups import Groups
from readpaths.formats.entries import PENDING_LINK, Entry
from readpaths.formats.sources import Source

# The kind of the aliases named "digest of a key/digest of the collection's name.its id".
MEMBER = "member"

Members = dict[str, Article]


def recognise(source: Source, origin: str, groups: Groups) -> tuple[str, Members]:
    """The collection that these entries belong to, and its articles by key.

    Folders get moved and zipped, and many are called "docs". So short of being in the same place
    on disk, it is the one whose files of the same names say much the same.
    """
    known = _members(groups)
    if origin:
        return _digest(origin), known.get(_digest(origin), {})
    name = _digest(source.name)
    own = _digest(source.place) if source.place else f"{name}.{uuid.uuid4().hex}"
    scores = {
        collection: sum(likeness(groups[key], article) for key, article in members.items())
        for collection, members in known.items()
    }
    if own in known and (scores[own] or 2 * len(known[own]) >= len(groups)):
        return own, known[own]
    for collection in sorted(scores, key=scores.__getitem__, reverse=True):
        score, members = scores[collection], known[collection]
        is_alike = score > len(members) and score >= min(len(groups), 3)
        is_uploaded_again = collection.startswith(name) and not source.place
        if is_alike or (is_uploaded_again and score >= len(members) > len(groups) / 2):
            return own if source.place else collection, members
    return own, {}


def likeness(group: Sequence[Entry], article: Article) -> int:
    """A point for the same title, and one for much the same body."""
    titles, bodies = article.texts("title").values(), article.texts("body").values()
    same_title = any(not entry.title or entry.title in titles for entry in group)
    return same_title + any(_overlap(e.body, body) for e in group for body in bodies or [""])


def enrol(collection: str, articles: Members) -> None:
    rows = Alias.objects.filter(kind=MEMBER, name__endswith=f"/{collection}")
    known = dict(rows.values_list("name", "item_id"))
    for key, article in articles.items():
        if known.get(name := f"{_digest(key)}/{collection}") != article.pk:
            remember(MEMBER, name, article.pk)


def _overlap(one: str, other: str) -> bool:
    ours, theirs = (set(re.findall(r"\w+", PENDING_LINK.sub("", each))) for each in (one, other))
    return ours == theirs or 2 * len(ours & theirs) > len(ours | theirs)


def _members(groups: Groups) -> dict[str, Members]:
    keys = {_digest(key): key for key in groups}
    aliases = Alias.objects.filter(kind=MEMBER).values_list("name", "item_id").iterator()
    own = [(name.split("/"), pk) for name, pk in aliases if name.partition("/")[0] in keys]
    articles = Article.objects.in_bulk({pk for _name, pk in own})
    members: dict[str, Members] = defaultdict(dict)
    for (digest, collection), pk in own:
        if pk in articles:
            members[collection][keys[digest]] = articles[pk]
    return members


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
