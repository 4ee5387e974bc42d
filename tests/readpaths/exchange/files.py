"""Small files to import, and ways to look at the result."""

import json

from articles.actors import SYSTEM
from articles.models import Article, Revision
from articles.publishing.version import content_version
from readpaths.exchange.export import path_document
from readpaths.exchange.options import Options
from readpaths.exchange.paths import import_source
from readpaths.formats.sources import from_bytes
from readpaths.models import Path

ENGLISH = """\
# Bread, in order

> From flour to *crust*.

URL: https://example.org/en/home-baking/bread/

- Author: The Bakery (https://example.org/en/about/)
- Reviewed on: 3 March 2026

> **Key takeaway:** Time does the work.

Start with [a scale](https://example.org/scale).

## Read in this order

A sentence that the site prints.

### Stages 1: Dough: the basics

What goes in.

1. [Flour](https://example.org/en/blog/flour/): Protein **matters**.
2. [Water](https://example.org/en/blog/water/): How wet.

### Stage 2

3. [Ovens](https://example.org/en/blog/ovens/)

## More from the Home Baking guide

- [Cakes](https://example.org/en/home-baking/cakes/): Sweet. (2 articles)

---

- HTML version: https://example.org/en/home-baking/bread/
"""

INDONESIAN = """\
# Roti, berurutan

URL: https://example.org/id/home-baking/bread/

> **Poin utama:** Waktu yang bekerja.

## Baca sesuai urutan ini

Kalimat dari situs.

### Tahap 1: Adonan

1. [Air](https://example.org/id/blog/water/): Seberapa basah.
2. [Tepung](https://example.org/id/blog/flour/): Protein itu penting.

### Tahap 2

3. [Oven](https://example.org/id/blog/ovens/)
"""


def bring(content, **options):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    data = content if isinstance(content, bytes) else content.encode()
    return import_source(SYSTEM, from_bytes("reading list.md", data), Options(**options))


def draft():
    return path_document(Path.objects.get())


def steps(document):
    return [step for stage in document["stages"] for step in stage["steps"]]


def state():
    """Differs after any write."""
    paths = [path_document(path) for path in Path.objects.all()]
    return paths, Article.objects.count(), Revision.objects.count(), content_version()
