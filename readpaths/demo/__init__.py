"""A small site to look around in.

`paths/` holds path documents, imported in the order of their names. The body of a hosted article
is kept beside them, as `articles/SLUG.LANGUAGE.md`.
"""

import json
from pathlib import Path as FilePath

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Refused
from articles.languages import default_language, site_languages
from articles.models import Article, Author, Category
from articles.publishing.version import lock_site
from readpaths.actions.documents.shape import Document, located_steps
from readpaths.actions.site import update_site
from readpaths.exchange.paths import import_document
from readpaths.models import Guide, Path, Site

FOLDER = FilePath(__file__).parent
SOURCE, TRANSLATION = "en", "id"


@transaction.atomic
def fill(actor: Actor) -> bool:
    """Publishes the demo if the site is empty, and says whether it did."""
    lock_site()
    if any(model.objects.exists() for model in (Site, Guide, Path, Article, Category, Author)):
        return False
    if SOURCE not in site_languages():
        raise Refused(_("The demo is written in English. Add “en” to READPATHS_LANGUAGES."))
    site = _read(FOLDER / "site.json")
    # Otherwise a third default language would keep the stock name.
    site["name"].setdefault(default_language(), site["name"][SOURCE])
    update_site(actor, site)
    for file in sorted(FOLDER.glob("paths/*.json")):
        document = _with_bodies(_read(file)) | {"reviewed_on": str(timezone.localdate())}
        import_document(actor, document, publish=True)
    return True


def _read(file: FilePath) -> Document:
    return dict(json.loads(file.read_text("utf-8"), object_hook=_in_site_languages))


def _with_bodies(document: Document) -> Document:
    for _pointer, step in located_steps(document):
        files = FOLDER.glob(f"articles/{step['article']['slug']}.*.md")
        if bodies := {file.suffixes[0][1:]: file.read_text("utf-8") for file in files}:
            step["article"]["body"] = _in_site_languages(bodies)
    return document


def _in_site_languages(node: Document) -> Document:
    """Drops the translation from a map of texts, on a site that doesn't have its language."""
    if SOURCE in node and TRANSLATION not in site_languages():
        return {SOURCE: node[SOURCE]}
    return node
