from django.contrib import admin
from django.urls import include, path

from articles.own_apps import own_apps, own_modules
from readpaths.admin import own_uploads
from readpaths.mcp.view import endpoint

urlpatterns = [
    path("admin/", admin.site.urls),
    path("mcp", endpoint, name="mcp"),
    # Clients do not follow a redirect with their POST.
    path("mcp/", endpoint),
    path("", include("readpaths.api.urls")),
    *(own_uploads.urlpatterns if own_apps() else ()),
    path("", include("readpaths.web.urls")),
    *(path("", include(module)) for module in own_modules("urls")),
]

handler400 = "config.errors.bad_request"
handler404 = "readpaths.web.utility.not_found"
handler500 = "config.errors.handle_exception"
