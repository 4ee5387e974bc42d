from typing import Any

from django.db.models import Q
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actions.images import MAX_BYTES, add_image
from articles.errors import invalid
from articles.models import Image
from articles.models.images import ALT_LENGTH
from readpaths import live
from readpaths.actions.documents.shape import Document, require_keys
from readpaths.api.drafts.base import Editing
from readpaths.api.drafts.item_input import query_in
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.parsing import TooLarge

TOO_LARGE = "An image can be at most 20 MB."
# For the description, and the headers and boundaries of the parts.
ENVELOPE_BYTES = 64 * 1024
SAMPLE = "https://example.com/media/0123456789abcdef0123456789abcdef-800x600"


@extend_schema_field(OpenApiTypes.BINARY)
class Upload(serializers.FileField):
    pass


class DraftImageInput(Shape):
    file = Upload(help_text="At most 20 MB and 50 megapixels.")
    alt = serializers.CharField(required=False, max_length=ALT_LENGTH, help_text="What it shows.")

    example = {"file": "(the bytes of loaf.jpg)", "alt": "A round loaf"}
    is_closed = True


class DraftImage(Shape):
    url = serializers.CharField(help_text="For Markdown, or for the site's `logo`.")
    thumbnail = serializers.CharField()
    name = serializers.CharField()
    alt = serializers.CharField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()

    example = {
        "url": f"{SAMPLE}.jpg",
        "thumbnail": f"{SAMPLE}-400w.jpg",
        "name": "loaf.jpg",
        "alt": "A round loaf",
        "width": 800,
        "height": 600,
    }


class DraftImageSearch(serializers.Serializer[Any]):
    search = serializers.CharField(
        default="", allow_blank=True, max_length=200, help_text="A part of its `name` or `alt`."
    )


class Images(Editing):
    """An image is never deleted, since old revisions may show it. The same file is stored once."""

    model = Image
    parser_classes: Any = [MultiPartParser]

    @extend_schema(
        summary="List the images, newest first",
        parameters=[DraftImageSearch],
        responses=DraftImage(many=True),
    )
    def list(self, request: Request) -> Response:
        words = query_in(request, DraftImageSearch).get("search", "")
        found = Image.objects.filter(Q(name__icontains=words) | Q(alt__icontains=words))
        page = self.paginate_queryset(found) or ()
        return self.answer(self.get_paginated_response([_document(each) for each in page]).data)

    @extend_schema(summary="Upload an image", request=DraftImageInput, responses={201: DraftImage})
    def create(self, request: Request) -> Response:
        file, alt = _upload_in(request)
        image = add_image(self.actor, file, alt)
        return self.answer(_document(image), created_at=image.url)


def _upload_in(request: Request) -> tuple[Any, str]:
    # Refused by its declared length first, so that nothing huge is written to disk.
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > MAX_BYTES + ENVELOPE_BYTES:
        raise TooLarge(TOO_LARGE)
    try:
        require_keys(request.data, ["file"], ["alt"])
    except ParseError as error:
        raise invalid("", str(error)) from None
    files = request.FILES.getlist("file")
    if len(files) != 1:
        raise invalid("/file", "Send one image, as the file `file` of a multipart form.")
    if files[0].size > MAX_BYTES:
        raise TooLarge(TOO_LARGE)
    if not isinstance(alt := request.data.get("alt", ""), str):
        raise invalid("/alt", "This must be text.")
    return files[0], alt


def _document(image: Image) -> Document:
    return {
        "url": live.absolute(image.url),
        "thumbnail": live.absolute(image.thumbnail_url),
        "name": image.name,
        "alt": image.alt,
        "width": image.width,
        "height": image.height,
    }
