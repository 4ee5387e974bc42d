"""A path as one file, and all articles as a zip."""

import tempfile
import zipfile
from contextlib import ExitStack

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from articles.actors import Actor
from articles.models import Article
from readpaths.admin.replies import find
from readpaths.admin.screens import showing_refusals
from readpaths.exchange.article_export import article_files
from readpaths.models import Path
from readpaths.web.exports import EXPORTS, export_path

CONTENT_TYPES = {suffix: format.content_type for suffix, format in EXPORTS.items()}


@require_safe
def path_file(request: HttpRequest, path_id: int) -> HttpResponse:
    # The file holds the drafts of its articles too.
    for model in (Path, Article):
        Actor(request.user).require_view(model)
    path, suffix = find(Path, path_id), request.GET.get("format", "json")
    language = request.GET.get("language") or None
    if suffix not in CONTENT_TYPES:
        raise Http404
    with showing_refusals(request):
        content = export_path(path, suffix, language)
        name = ".".join(filter(None, (path.slug, language, suffix)))
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(content, content_type=CONTENT_TYPES[suffix], headers=headers)
    return redirect("admin:path_outline", path.pk)


@require_safe
def articles_zip(request: HttpRequest) -> FileResponse:
    Actor(request.user).require_view(Article)
    # On disk, as the images come along. The response closes it, unless something fails first.
    with ExitStack() as on_failure:
        stream = on_failure.enter_context(tempfile.TemporaryFile())
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in article_files():
                archive.writestr(f"articles/{name}", content)
        on_failure.pop_all()
    stream.seek(0)
    return FileResponse(stream, as_attachment=True, filename="articles.zip")
