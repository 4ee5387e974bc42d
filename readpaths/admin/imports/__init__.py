"""Content coming in through one door, and going out as downloads."""

from django.urls import path

from readpaths.admin.imports import downloads, screens
from readpaths.admin.imports.screens import may_open

urlpatterns = [
    path("import/", screens.start, name="import_start"),
    path("import/<uuid:import_id>/", screens.review, name="import_review"),
    path("export/paths/<int:path_id>/", downloads.path_file, name="path_export"),
    path("export/articles/", downloads.articles_zip, name="articles_export"),
]
