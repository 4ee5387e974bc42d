"""The Markdown for rich text that was pasted into the editor."""

from django import forms, urls
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from readpaths.admin.replies import parse, refusals_as_json

LONGEST = 1_000_000


@require_POST
@refusals_as_json
def convert(request: HttpRequest) -> HttpResponse:
    """Open to all staff, for it reads nothing that is stored."""
    # Here, or every web worker would hold Beautiful Soup and markdownify.
    from readpaths.formats.clipboard import pasted_markdown

    html = parse(request.POST, html=forms.CharField(max_length=LONGEST))["html"]
    return JsonResponse({"markdown": pasted_markdown(html)})


urlpatterns = [urls.path("markdown/pasted/", convert, name="pasted_markdown")]
