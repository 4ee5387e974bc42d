import json
import threading
from argparse import ArgumentParser
from collections import Counter, defaultdict
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from readpaths import live
from readpaths.linkcheck.run import check
from readpaths.management.base import ContentCommand
from readpaths.models import Link, Mention, Path, Verdict
from readpaths.models.links import MentionQuerySet
from readpaths.upkeep.findings import WORST_FIRST, versions_by

Entry = dict[str, Any]


class Command(ContentCommand):
    help = "Checks the links in paths and articles. Exits with 1 if one is gone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--path", metavar="SLUG", help="only this path and its articles")
        parser.add_argument("--json", action="store_true", help="print every link, as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        mentions = _mentions(options["path"])
        for done, total in check(mentions, timezone.now(), threading.Event()):
            self.show_progress(f"Checked {done:,} of {total:,} links")
        self.show_progress("")
        entries = _entries(mentions)
        if options["json"]:
            self.stdout.write(json.dumps(entries, ensure_ascii=False, indent=2))
        else:
            self.stdout.write(_report(entries))
        if gone := sum(e["status"] == Verdict.GONE and not e["dismissed"] for e in entries):
            raise CommandError("1 link is gone." if gone == 1 else f"{gone:,} links are gone.")


def _mentions(slug: str | None) -> MentionQuerySet:
    if slug is None:
        return Mention.objects.on_site()
    if path := Path.objects.filter(slug=slug).first():
        return Mention.objects.on_site().within(path.pk)
    raise CommandError(f"There is no path “{slug}”.", returncode=2)


def _entries(mentions: MentionQuerySet) -> list[Entry]:
    places = _places(mentions)
    links = Link.objects.filter(pk__in=mentions.values("link"))
    return [
        {
            "url": live.absolute(link.url),
            "status": link.status,
            "explanation": link.explanation,
            "moved_to": live.absolute(link.moved_to) or None,
            "since": link.since.isoformat(timespec="seconds"),
            "dismissed": link.dismissed_at is not None,
            "places": places[link.url],
        }
        for link in sorted(links, key=lambda k: (WORST_FIRST.index(Verdict(k.status)), k.url))
    ]


def _places(mentions: MentionQuerySet) -> dict[str, list[Entry]]:
    columns = ("url", "path__slug", "article__slug", "field", "language")
    versions = versions_by(mentions.order_by(*columns), *columns)
    places = defaultdict(list)
    for (url, path, article, field, language), where in versions.items():
        item = {"kind": "path" if path else "article", "slug": path or article}
        places[url].append({**item, "field": field, "language": language, "in": where})
    return places


def _report(entries: list[Entry]) -> str:
    findings = [e for e in entries if e["status"] != Verdict.OK and not e["dismissed"]]
    counts = Counter("dismissed" if e["dismissed"] else e["status"] for e in entries)
    tally = ", ".join(f"{counts[s]:,} {s}" for s in (*WORST_FIRST, "dismissed") if counts[s])
    summary = f"Links: {tally}." if entries else "There are no links to check."
    return "\n\n".join([*map(_paragraph, findings), summary])


def _paragraph(entry: Entry) -> str:
    details = [
        entry["explanation"],
        *([f"Now at {entry['moved_to']}"] if entry["moved_to"] else []),
    ]
    for place in entry["places"]:
        where = " and ".join(place["in"])
        details.append("In {kind} {slug}: {field}, {language} ({0})".format(where, **place))
    lines = [f"{entry['status']:<8} {entry['url']}", *(f"{'':<8} {each}" for each in details)]
    # A terminal would obey a control character in a URL.
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)
