"""Which articles an earlier import of the same files made. A file's path means nothing elsewhere."""

import hashlib
import uuid
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from articles.models import Alias, Article
from articles.publishing.slugs import remember
from readpaths.formats.entries import Entry

# The kind of the aliases named "digest of a key/digest of the collection's name.its id".
MEMBER = "member"

Groups = Mapping[str, Sequence[Entry]]


def recognise(name: str, groups: Groups) -> tuple[str, dict[str, Article]]:
    """The collection that these entries belong to, and its articles by key.

    Folders get renamed, and many are called "docs". So it is the one that shares the most files
    with the same title, or else one of the same name that shares most of the files.
    """
    known = _members(groups)
    votes = Counter(
        collection
        for collection, members in known.items()
        for key, article in members.items()
        if any(entry.title in article.texts("title").values() for entry in groups[key])
    )
    for collection, count in votes.most_common():
        if 2 * count > len(known[collection]) and 2 * count >= min(len(groups), 3):
            return collection, known[collection]
    for collection, members in known.items():
        if collection.startswith(_digest(name)) and 2 * len(members) > len(groups):
            return collection, members
    return f"{_digest(name)}.{uuid.uuid4().hex}", {}


def enrol(collection: str, key: str, article: Article) -> None:
    remember(MEMBER, f"{_digest(key)}/{collection}", article.pk)


def _members(groups: Groups) -> dict[str, dict[str, Article]]:
    keys = {_digest(key): key for key in groups}
    aliases = Alias.objects.filter(kind=MEMBER).values_list("name", "item_id").iterator()
    own = [(name.split("/"), pk) for name, pk in aliases if name.partition("/")[0] in keys]
    articles = Article.objects.in_bulk({pk for _name, pk in own})
    members: dict[str, dict[str, Article]] = defaultdict(dict)
    for (digest, collection), pk in own:
        if pk in articles:
            members[collection][keys[digest]] = articles[pk]
    return members


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
