"""Gives real addresses to the links in entries that lead to other entries and to images."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from articles.actions.images import add_image, known_image
from articles.actors import Actor
from articles.errors import Invalid
from readpaths.exchange.entry_groups import Groups
from readpaths.exchange.options import Options
from readpaths.formats.entries import PENDING_LINK, Entry
from readpaths.formats.sources import Source
from readpaths.live import location


@dataclass(frozen=True)
class Links:
    slugs: dict[str, str]
    images: dict[str, str]

    def body(self, entry: Entry) -> str:
        def address(kind: str, target: str) -> str:
            if kind == "entry" and (slug := self.slugs.get(unquote(target))):
                return location(entry.language, "blog", slug)
            return self.images.get(unquote(target)) or target.replace("%2F", "/")

        return PENDING_LINK.sub(lambda link: address(link[1], link[2]), entry.body)


def image_files(source: Source, groups: Groups) -> list[str]:
    texts = (f"{entry.body} {entry.cover}" for group in groups.values() for entry in group)
    links = (link for text in texts for link in PENDING_LINK.findall(text))
    files = {unquote(target) for kind, target in links if kind == "image"}
    # Reading them now refuses a damaged archive before anything is stored.
    return [file for file in sorted(files) if source.read(file) is not None]


def image_addresses(
    actor: Actor, source: Source, files: list[str], options: Options, warnings: list[str]
) -> Iterator[tuple[str, str]]:
    """Each file's address on this site. A dry run stores none, and knows those stored before."""
    for file in files:
        stream = io.BytesIO(source.read(file) or b"")
        stream.name = file
        try:
            image = known_image(stream.getvalue(), file)
            image = image or (None if options.dry_run else add_image(actor, stream))
        except Invalid as refusal:
            warnings.append(f"{file}: {refusal}")
        else:
            yield file, image.url if image else ""
