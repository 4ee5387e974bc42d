from django.contrib import admin

from readpaths.models import Path


class PathAdmin(admin.ModelAdmin[Path]):
    list_display = ["__str__", "status"]
