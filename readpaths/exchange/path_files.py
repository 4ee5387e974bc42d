"""Takes a path's images, videos and PDFs along: into its zip, and from there into another site."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from articles.actions.images import add_image, known_image
from articles.actors import Actor
from articles.errors import Invalid
from articles.images import FILE_NAME, media_addresses
from articles.models import Image
from readpaths.actions.documents.shape import PICTURES
from readpaths.exchange.article_export import IMAGES
from readpaths.exchange.export import path_document
from readpaths.exchange.options import Options, Plan
from readpaths.formats.bundles import PATH_DOCUMENT
from readpaths.formats.files import some
from readpaths.formats.sources import Source
from readpaths.models import Path

# What editors call each file, and its description. A PDF is downloaded under that name.
_LABELS = "media.json"
# On this site or on the one that the document came from.
_ADDRESS = re.compile(
    rf"(?<![\w/])(?P<origin>https?://[\w.:-]+)?/media/(?P<name>{FILE_NAME.pattern})"
)


def path_zip(path: Path) -> bytes:
    document = path_document(path)
    tokens = _tokens(document, media_addresses)
    images = Image.objects.in_bulk(tokens.values(), field_name="token")
    stream, labels = io.BytesIO(), {}
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(PATH_DOCUMENT, json.dumps(document, ensure_ascii=False, indent=2))
        for name, token in tokens.items():
            if (image := images.get(token)) and default_storage.exists(name):
                labels[name] = {"name": image.name, "alt": image.alt}
                with default_storage.open(name) as file:
                    archive.writestr(IMAGES + name, file.read(), zipfile.ZIP_STORED)
        archive.writestr(_LABELS, json.dumps(labels, ensure_ascii=False, indent=2))
    return stream.getvalue()


def missing_files(node: object, source: Source | None = None) -> list[str]:
    """A warning that names the files which neither this site nor `source` has.

    Covers are named when they are left out.
    """
    unknown = _unknown(_mapped(node, str, cover=lambda address: ""), media_addresses)
    names = [name for name in unknown if not source or source.read(IMAGES + name) is None]
    message = _(
        "These files are not on this site, so they will not show: %(names)s. "
        "To bring them along, export the path with --format zip."
    )
    return [message % {"names": some(names, 20)}] if names else []


def bring_files(actor: Actor, source: Source, plan: Plan, options: Options) -> None:
    """Stores the files that came with a plan's document, and gives it their new addresses."""
    addresses = {}
    for name in _unknown(plan.document, _ADDRESS.finditer):
        if (data := source.read(IMAGES + name)) is None:
            continue
        try:
            image = known_image(data)
            if not image and not options.dry_run:
                label, alt = _labels(source, name)
                image = add_image(actor, ContentFile(data, label), alt)
            addresses[name] = image.url if image else ""
        except Invalid as refusal:
            plan.warnings.append(f"{IMAGES}{name}: {refusal}")

    def moved(found: re.Match[str]) -> str:
        url = addresses.get(found["name"])
        return (settings.BASE_URL if found["origin"] else "") + url if url else found[0]

    def cover(address: str) -> str:
        """A dry run has no address for it, but must not say that it was left out."""
        return addresses.get(address.rpartition("/")[2], address)

    if addresses:
        plan.document = _mapped(plan.document, lambda text: _ADDRESS.sub(moved, text), cover)


def _labels(source: Source, name: str) -> tuple[str, str]:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        given = json.loads(source.read(_LABELS) or b"")[name]
        return str(given["name"]), str(given["alt"])
    return name, ""


_Find = Callable[[str], Iterable[re.Match[str]]]


def _tokens(node: object, find: _Find) -> dict[str, str]:
    """By the names of the files that any text in `node` refers to."""
    tokens = {}

    def note(text: str) -> str:
        tokens.update({found["name"]: found["token"] for found in find(text)})
        return text

    _mapped(node, note, note)
    return tokens


def _unknown(node: object, find: _Find) -> list[str]:
    tokens = _tokens(node, find)
    here = Image.objects.in_bulk(tokens.values(), field_name="token")
    return [name for name, token in tokens.items() if token not in here]


def _mapped(node: Any, text: Callable[[str], str], cover: Callable[[str], str]) -> Any:
    if isinstance(node, dict):
        return {k: _mapped(v, cover if k in PICTURES else text, cover) for k, v in node.items()}
    if isinstance(node, list):
        return [_mapped(each, text, cover) for each in node]
    return text(node) if isinstance(node, str) else node
