from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actions.values import image_at
from articles.errors import invalid
from articles.models import Image
from articles.publishing.version import lock_site
from readpaths import live
from readpaths.actions.documents.shape import checked_part
from readpaths.actions.site import update_site
from readpaths.api.drafts import etags
from readpaths.api.drafts.base import Editing
from readpaths.api.drafts.item_input import object_in
from readpaths.api.drafts.item_shapes import input_of, output_of
from readpaths.api.drafts.items import APPLIES
from readpaths.api.schema import EditingSchema
from readpaths.exchange.export import item_document
from readpaths.models import Site

changes_the_site = extend_schema(
    request=input_of(Site), responses=output_of(Site), description=APPLIES
)


class SiteSchema(EditingSchema):
    @property
    def changes_an_item(self) -> bool:
        return self.method != "GET"


class SiteSettings(Editing):
    """The site's name and look have no draft: readers see a change at once."""

    model = Site
    schema = SiteSchema()

    @extend_schema(summary="Read the site's settings", responses=output_of(Site))
    def retrieve(self, request: Request) -> Response:
        return self.show(Site.load())

    @extend_schema(summary="Store the site's settings, if they are as you last saw them")
    @changes_the_site
    def update(self, request: Request) -> Response:
        values = object_in(request)
        with transaction.atomic():
            lock_site()
            etags.require_conditions(request, Site.load(), needs_match=request.method == "PUT")
            if values.get("logo") is not None:
                values["logo"] = _image_at(values["logo"])
            return self.show(update_site(self.actor, checked_part(Site, values)))

    @extend_schema(summary="Change some of the site's settings")
    @changes_the_site
    def partial_update(self, request: Request) -> Response:
        return self.update(request)

    def show(self, site: Site) -> Response:
        logo = {"logo": live.absolute(site.logo.url)} if site.logo else {}
        return self.answer(item_document(site) | logo, site)


def _image_at(url: object) -> Image:
    if image := image_at(url):
        return image
    raise invalid("/logo", "This must be the `url` of an image from `drafts/images/`.")
