"""What bench/large.py asks for: a book of 25 MB, a long sitemap, and short and long search hits."""

import io
import random

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from articles.actions.images import add_image
from articles.actors import SYSTEM
from articles.models import Article
from bench.content import Drafts, _add_articles, _insert, _publish_paths
from bench.prose import Writer
from readpaths.models import Stage, Step
from readpaths.search import index

HITS, LISTED, IMAGES = 20, 2_500, 6


def fill() -> None:
    drafts, writer = Drafts(), Writer("en")

    def article(number: int, body: str) -> Article:
        row = drafts.article(number)
        row.set_texts({"title": {"en": writer.title()}, "body": {"en": body}})
        return row

    def prose(size: int) -> str:
        return "\n\n".join(writer.paragraph() for _ in range(size // 200))[: size - 20]

    # The word that is searched for comes last, where it takes longest to find.
    bodies = [f"{prose(3_000)} — shorter." for _ in range(HITS)]
    bodies += [f"{prose(30_000)} — lengthy." for _ in range(HITS)]
    _add_articles([article(number, body) for number, body in enumerate(bodies)])
    index.rebuild()
    chapters = [article(len(bodies) + n, f"![]({_noise(n)})") for n in range(IMAGES)]
    _add_articles([*chapters, *(article(1000 + n, "Short.") for n in range(LISTED))])
    [path] = _insert([drafts.path(0)])
    [stage] = _insert([Stage(path=path, order=0)])
    _insert([Step(stage=stage, order=n, article=each) for n, each in enumerate(chapters)])
    _publish_paths([path])


def _noise(seed: int) -> str:
    """The address of an image of 4.2 MB."""
    file = io.BytesIO()
    Image.frombytes("RGB", (1400, 1000), random.Random(seed).randbytes(4_200_000)).save(file, "PNG")
    return add_image(SYSTEM, SimpleUploadedFile("noise.png", file.getvalue())).url
