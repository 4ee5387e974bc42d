"""For the views of the operator's own apps."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from django.utils import translation

from articles.languages import default_language, site_languages
from readpaths.web.pages import Address, ReadersResponse, frame
from readpaths.web.rendering import render


def site_page(template: str, context: Mapping[str, Any], language: str = "") -> HttpResponse:
    """Renders a Jinja template that extends site/base.html, with the site's header and footer."""
    language = language if language in site_languages() else default_language()
    with translation.override(language):
        return ReadersResponse(render(template, {**frame(Address(language)), **context}))
