from django.contrib import admin
from django.urls import include, path

from readpaths.mcp.view import endpoint

urlpatterns = [
    path("admin/", admin.site.urls),
    path("mcp", endpoint, name="mcp"),
    # Clients do not follow a redirect with their POST.
    path("mcp/", endpoint),
    path("", include("readpaths.api.urls")),
    path("", include("readpaths.web.urls")),
]

handler400 = "config.errors.bad_request"
handler404 = "readpaths.web.utility.not_found"
handler500 = "config.errors.handle_exception"
