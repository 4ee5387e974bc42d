from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actions.images import MAX_VIDEO_BYTES, add_image, delete_image, most_bytes
from articles.errors import InUse, Missing, invalid
from articles.images.uses import revisions_with, uses_of
from articles.models import Image
from articles.models.images import ALT_LENGTH
from readpaths import live
from readpaths.actions.documents.shape import Document, require_keys
from readpaths.api import problems
from readpaths.api.drafts.base import Editing
from readpaths.api.drafts.item_input import query_in
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.items import DraftItemInUse, DraftItemUser, described_users, in_use
from readpaths.api.drafts.parsing import TooLarge

TOO_LARGE = "An image or a PDF can be at most 20 MB, and a video 100 MB."
# For the description, and the headers and boundaries of the parts.
ENVELOPE_BYTES = 64 * 1024
SAMPLE = "https://example.com/media/0123456789abcdef0123456789abcdef-800x600"


@extend_schema_field(OpenApiTypes.BINARY)
class Upload(serializers.FileField):
    pass


class DraftImageInput(Shape):
    file = Upload(help_text=f"An image, an MP4 or WebM video, or a PDF. {TOO_LARGE}")
    alt = serializers.CharField(required=False, max_length=ALT_LENGTH, help_text="What it shows.")

    example = {"file": "(the bytes of loaf.jpg)", "alt": "A round loaf"}
    is_closed = True


class DraftImage(Shape):
    id = serializers.CharField()
    content_type = serializers.CharField()
    url = serializers.CharField(help_text="For Markdown, or for the site's `logo`.")
    thumbnail = serializers.CharField(help_text="An icon for a video or a PDF.")
    name = serializers.CharField()
    alt = serializers.CharField()
    width = serializers.IntegerField(help_text="0 for a video or a PDF, as is `height`.")
    height = serializers.IntegerField()

    example = {
        "id": "0123456789abcdef0123456789abcdef",
        "content_type": "image/jpeg",
        "url": f"{SAMPLE}.jpg",
        "thumbnail": f"{SAMPLE}-400w.jpg",
        "name": "loaf.jpg",
        "alt": "A round loaf",
        "width": 800,
        "height": 600,
    }


class DraftImageRevision(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="`path` or `article`.")
    slug = serializers.CharField(help_text="As it was in that revision.")
    number = serializers.IntegerField()


class DraftImageUses(DraftImage):
    used_by = DraftItemUser(many=True, help_text="Drafts, and what is live or scheduled.")
    revisions = DraftImageRevision(many=True, help_text="Those that deleting would take it from.")

    example = DraftImage.example | {
        "used_by": [],
        "revisions": [{"kind": "article", "slug": "flour", "number": 2}],
    }


class DraftImageSearch(serializers.Serializer[Any]):
    search = serializers.CharField(
        default="", allow_blank=True, max_length=200, help_text="A part of its `name` or `alt`."
    )


class Images(Editing):
    """Images, videos and PDFs. The same file is stored once."""

    model = Image
    lookup_field = "id"
    lookup_value_regex = "[0-9a-f]+"
    parser_classes: Any = [MultiPartParser]

    @extend_schema(
        summary="List the files, newest first",
        parameters=[DraftImageSearch],
        responses=DraftImage(many=True),
    )
    def list(self, request: Request) -> Response:
        words = query_in(request, DraftImageSearch).get("search", "")
        page = self.paginate_queryset(Image.search(words)) or ()
        return self.answer(self.get_paginated_response([_document(each) for each in page]).data)

    @extend_schema(summary="Upload a file", request=DraftImageInput, responses={201: DraftImage})
    def create(self, request: Request) -> Response:
        file, alt = _upload_in(request)
        image = add_image(self.actor, file, alt)
        return self.answer(_document(image), created_at=image.url)

    @extend_schema(summary="Read what uses the file", responses=DraftImageUses)
    def retrieve(self, request: Request, id: str) -> Response:
        image = _find(id)
        users = described_users(self.actor, list(uses_of([image])[image]))
        rows = revisions_with(image, self.actor).values_list("kind", "content__slug", "number")
        revisions = [{"kind": kind, "slug": str(slug), "number": n} for kind, slug, n in rows]
        return self.answer(_document(image) | {"used_by": users, "revisions": revisions})

    @extend_schema(
        summary="Delete the file for good",
        responses={
            204: None,
            (409, problems.MEDIA_TYPE): OpenApiResponse(DraftItemInUse, "It is in use."),
        },
    )
    def destroy(self, request: Request, id: str) -> Response:
        image = _find(id)
        try:
            delete_image(self.actor, image)
        except InUse as refusal:
            return in_use(self.actor, image, refusal)
        return Response(status=204)


def _find(token: str) -> Image:
    if image := Image.objects.filter(token=token).first():
        return image
    raise Missing("There is no file with that id.")


def _upload_in(request: Request) -> tuple[Any, str]:
    # Refused by its declared length first, so that nothing huge is written to disk.
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > MAX_VIDEO_BYTES + ENVELOPE_BYTES:
        raise TooLarge(TOO_LARGE)
    try:
        require_keys(request.data, ["file"], ["alt"])
    except ParseError as error:
        raise invalid("", str(error)) from None
    files = request.FILES.getlist("file")
    if len(files) != 1:
        raise invalid("/file", "Send one file, as the part `file` of a multipart form.")
    if files[0].size > most_bytes(files[0]):
        raise TooLarge(TOO_LARGE)
    if not isinstance(alt := request.data.get("alt", ""), str):
        raise invalid("/alt", "This must be text.")
    return files[0], alt


def _document(image: Image) -> Document:
    return {
        "id": image.token,
        "content_type": image.picture.content_type,
        "url": live.absolute(image.url),
        "thumbnail": live.absolute(image.thumbnail_url),
        "name": image.name,
        "alt": image.alt,
        "width": image.width,
        "height": image.height,
    }
