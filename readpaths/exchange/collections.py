"""Finds the articles that an earlier import made of the same folder, feed or export."""

import hashlib
import uuid
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from articles.models import Alias, Article
from articles.publishing.slugs import remember
from readpaths.exchange.entry_groups import Groups
from readpaths.exchange.renames import renamed, share_of, words_in
from readpaths.formats.entries import Entry
from readpaths.formats.sources import Source

# The kind of the aliases named "digest of a key/digest of the collection's name.its id".
MEMBER = "member"

Members = dict[str, Article]


@dataclass(frozen=True)
class Known:
    """A collection, and what earlier imports of it made."""

    name: str
    # A folder's name changes when it moves.
    former_name: str
    members: Members = field(default_factory=dict)
    # Those whose keys are not among today's. Only a folder or a zip can tell.
    absent: Sequence[Article] = ()
    is_whole: bool = False


def recognise(source: Source, origin: str, groups: Groups) -> tuple[str, Members]:
    """The collection that these entries belong to, and its articles by key."""
    known = find(source, origin, groups)
    return known.name, known.members


def find(source: Source, origin: str, groups: Groups) -> Known:
    """Folders get moved and zipped, and many are called "docs". So short of being in the same
    place on disk, the collection is the one whose files, renamed or not, say much the same.
    """
    name = _digest(source.name)
    own = (
        _digest(origin or source.place) if origin or source.place else f"{name}.{uuid.uuid4().hex}"
    )
    known = _collections(groups, (own, name), is_whole=source.data is None)
    if origin:
        return known.get(own, Known(own, own))
    matched = {each: _with_renamed(known[each], groups) for each in known}
    scores = {
        collection: sum(likeness(groups[key], article) for key, article in members.items())
        for collection, members in matched.items()
    }
    if own in known and (scores[own] or 2 * len(matched[own]) >= len(groups)):
        return known[own]
    for collection in sorted(scores, key=scores.__getitem__, reverse=True):
        score, members = scores[collection], matched[collection]
        is_alike = score > len(members) and score >= min(len(groups), 3)
        is_uploaded_again = collection.startswith(name) and not source.place
        former = known[collection]
        size = min(len(groups), len(former.members) + len(former.absent))
        if is_alike and 2 * len(members) < size:
            # Two sites with a few pages in common. The rest of one has not left the other.
            return Known(own, own, former.members)
        if is_alike or (is_uploaded_again and score >= len(members) > len(groups) / 2):
            return replace(former, name=own) if source.place else former
    return Known(own, own)


def move(known: Known, found: Members) -> None:
    """Forgets the former keys of renamed files. A moved folder takes its absent members along."""
    rows = Alias.objects.filter(kind=MEMBER, name__endswith=f"/{known.former_name}")
    present = {article.pk for article in found.values()}
    absent = {article.pk for article in known.absent}
    rows.filter(item_id__in=absent & present).delete()
    if known.name != known.former_name and known.is_whole:
        for name, pk in rows.filter(item_id__in=absent).values_list("name", "item_id"):
            remember(MEMBER, f"{name.partition('/')[0]}/{known.name}", pk)
        rows.delete()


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
    return share_of(words_in(one), words_in(other)) > 0.5


def _with_renamed(known: Known, groups: Groups) -> Members:
    arrived = {key: group for key, group in groups.items() if key not in known.members}
    return known.members | renamed(arrived, known.absent)


def _collections(groups: Groups, names: tuple[str, ...], *, is_whole: bool) -> dict[str, Known]:
    """Those that have any of these keys, and for a whole folder those called one of `names`."""
    keys = {_digest(key): key for key in groups}
    ids: dict[str, dict[str, int]] = defaultdict(dict)
    for name, pk in Alias.objects.filter(kind=MEMBER).values_list("name", "item_id").iterator():
        digest, collection = name.split("/")
        if is_whole or digest in keys:
            ids[collection][digest] = pk
    known = {}
    for collection, by_digest in ids.items():
        if collection.startswith(names) or not keys.keys().isdisjoint(by_digest):
            articles = Article.objects.order_by("pk").in_bulk(by_digest.values())
            members = {
                keys[d]: articles[pk] for d, pk in by_digest.items() if d in keys and pk in articles
            }
            present = set(members.values())
            absent = [article for article in articles.values() if article not in present]
            known[collection] = Known(collection, collection, members, absent, is_whole)
    return known


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
