from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("readpaths.api.urls")),
    path("", include("readpaths.web.urls")),
]

handler400 = "config.errors.bad_request"
handler404 = "readpaths.web.utility.not_found"
handler500 = "config.errors.handle_exception"
