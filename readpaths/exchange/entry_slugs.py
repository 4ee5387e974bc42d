"""Which article each entry of an import means, and what the new ones are called."""

import itertools
from collections.abc import Sequence

from articles.languages import first_language
from articles.models import Article
from articles.publishing.slugs import free_slug, slug_from, slug_problem
from readpaths.actions.documents import identity
from readpaths.exchange.collections import Members
from readpaths.exchange.entry_groups import Groups, is_valid
from readpaths.exchange.renames import copies
from readpaths.formats.entries import Entry
from readpaths.models import Baseline


def existing(groups: Groups, members: Members) -> Members:
    """What an earlier import made, else by stated slug or URL. No two entries get the same."""
    found, taken = dict(members), set(members.values())
    for key, group in groups.items():
        node = {"slug": _stated(group), "url": {e.language: e.url for e in group if e.url}}
        if key not in found and (article := identity.find_article(node)) and article not in taken:
            found[key] = article
            taken.add(article)
    return found


def imported_as(sort: str, groups: Groups, found: Members) -> Members:
    """What the other command made of the same files, under the slugs that they would get now."""
    slugs = {key: _likely_slugs(group) for key, group in groups.items() if key not in found}
    made = Article.objects.filter(pk__in=Baseline.objects.filter(source=sort).values("article"))
    by_slug = made.in_bulk({slug for each in slugs.values() for slug in each}, field_name="slug")
    for article in found.values():
        by_slug.pop(article.slug, None)
    return copies(groups, {k: [by_slug[s] for s in slugs[k] if s in by_slug] for k in slugs})


def settle_slugs(groups: Groups, found: Members) -> dict[str, str]:
    slugs = {key: article.slug for key, article in found.items()}
    taken = set(slugs.values())
    # A slug that a file states goes before one that is only derived.
    for key in sorted(groups, key=lambda key: not _stated(groups[key])):
        if key not in slugs:
            slugs[key] = _new_slug(groups[key], taken)
            taken.add(slugs[key])
    return slugs


def _source_entry(group: Sequence[Entry]) -> Entry:
    """It names the article. A translation's own slug only redirects."""
    language = first_language(entry.language for entry in group)
    return next((entry for entry in group if entry.language == language), group[0])


def _stated(group: Sequence[Entry]) -> str:
    slug = _source_entry(group).slug
    return slug if slug and is_valid("slug", slug) else slug_from(slug)


def _new_slug(group: Sequence[Entry], taken: set[str]) -> str:
    """On a clash it takes parent segments, and then a number."""
    stem = slug_from(_segments(_source_entry(group))[-1]) or free_slug(Article(), "")
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    slugs = itertools.chain(_likely_slugs(group), [stem], numbered)
    return next(s for s in slugs if s not in taken and not slug_problem(Article(), s))


def _likely_slugs(group: Sequence[Entry]) -> list[str]:
    segments = _segments(_source_entry(group))[-4:]
    derived = (slug_from("-".join(segments[-n:])) for n in range(1, len(segments) + 1))
    return list(filter(None, [_stated(group), *derived]))


def _segments(entry: Entry) -> list[str]:
    if hint := entry.slug_hint or entry.title.replace("/", " "):
        return hint.split("/")
    return identity.name_segments(entry.url) or entry.key.split("/")
