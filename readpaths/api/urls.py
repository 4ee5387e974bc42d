from django.urls import include, path

from readpaths.api import description

app_name = "api"
urlpatterns = [
    path("api/v1/drafts/", include("readpaths.api.drafts.urls")),
    path("api/v1/", include("readpaths.api.public.urls")),
    path("api/v1/openapi.json", description.public_openapi, name="public-openapi"),
    path("api/docs/", description.docs, name="docs"),
    path("openapi.json", description.openapi, name="openapi"),
]
