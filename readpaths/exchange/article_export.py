"""Writes every article's draft as Markdown files with front matter, and the uploads in them."""

from collections.abc import Iterator

from django.core.files.storage import default_storage

from articles.images import media_addresses
from articles.models import Article
from readpaths.exchange.export import item_document
from readpaths.formats import front_matter
from readpaths.formats.article_fields import FORMAT
from readpaths.formats.files import CONTROL

IMAGES = "media/"
BATCH = 50


def article_files() -> Iterator[tuple[str, bytes]]:
    """Each file's name and content: SLUG.LANGUAGE.md, then media/NAME."""
    used = set[str]()
    articles = Article.objects.select_related("author", "category", "live__revision")
    for article in articles.order_by("slug").iterator(BATCH):
        for language, fields in _by_language(article):
            body = fields.pop("body", "")
            if images := _images_in(f"{body}\n{article.cover}"):
                fields["images"] = images
                used.update(images.values())
            yield f"{article.slug}.{language}.md", _markdown(fields, body).encode()
    for file in sorted(used):
        with default_storage.open(file.removeprefix(IMAGES)) as stream:
            yield file, stream.read()


def _by_language(article: Article) -> Iterator[tuple[str, front_matter.Fields]]:
    plain = item_document(article)
    texts = {name: plain.pop(name) for name in article.translated_fields if name in plain}
    published = article.live.revision.content["text"].values() if article.is_live else ()
    for language in sorted(set().union(*texts.values())):
        own = {name: text[language] for name, text in texts.items() if language in text}
        is_draft = not any(language in text for text in published)
        yield language, {"format": FORMAT, "language": language, **own, **plain, "draft": is_draft}


def _images_in(body: str) -> dict[str, str]:
    """The exported files, by the addresses that the body has for them."""
    found = media_addresses(body)
    return {url[0]: IMAGES + url["name"] for url in found if default_storage.exists(url["name"])}


def _markdown(fields: front_matter.Fields, body: str) -> str:
    if CONTROL.search(body):
        # A text file cannot hold these, but YAML can spell them.
        return front_matter.join(fields | {"body": body}, "")
    return front_matter.join(fields, f"\n{body}\n" if body else "")
