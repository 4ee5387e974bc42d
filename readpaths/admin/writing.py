"""What the Markdown editor asks for: its preview, and uploads."""

from django import forms, urls
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from articles import markdown
from articles.actions.images import add_image
from articles.actions.values import clean
from articles.actors import Actor
from articles.errors import invalid
from articles.models import Article, Image
from readpaths.admin.replies import parse, refusals_as_json
from readpaths.admin.screens import page_of

IMAGES_PER_PAGE = 24


@require_POST
@refusals_as_json
def render_markdown(request: HttpRequest) -> HttpResponse:
    """Open to all staff, for it reads nothing that is stored."""
    languages = forms.ChoiceField(choices=settings.LANGUAGES, required=False)
    asked = parse(request.POST, scope=forms.SlugField(max_length=50), language=languages)
    try:
        text = clean(Article(), "body", request.POST.get("text"))
    except forms.ValidationError as error:
        raise invalid("/text", " ".join(error.messages)) from error
    with translation.override(asked["language"] or translation.get_language()):
        return JsonResponse({"html": markdown.render(text or "", asked["scope"])})


@require_GET
@refusals_as_json
def list_images(request: HttpRequest) -> HttpResponse:
    Actor(request.user).require("view", Image)
    words = parse(request.GET, q=forms.CharField(required=False, max_length=200))["q"]
    page = page_of(request, Image.search(words), IMAGES_PER_PAGE)
    following = page.next_page_number() if page.has_next() else None
    return JsonResponse({"images": [_describe(image) for image in page], "next": following})


@require_POST
@refusals_as_json
def upload_image(request: HttpRequest) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("add", Image)
    if "file" not in request.FILES:
        raise invalid("/file", _("Choose an image, a video or a PDF first."))
    image = add_image(actor, request.FILES.getlist("file")[0], request.POST.get("alt", ""))
    return JsonResponse(_describe(image))


def _describe(image: Image) -> dict[str, str]:
    return {
        "url": image.url,
        "thumbnail": image.thumbnail_url,
        "name": image.name,
        "alt": image.alt,
        "kind": image.picture.kind,
    }


urlpatterns = [
    urls.path("markdown/", render_markdown, name="render_markdown"),
    urls.path("images/", list_images, name="list_images"),
    urls.path("images/upload/", upload_image, name="upload_image"),
]
