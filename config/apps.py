from importlib import import_module

from django.contrib.admin import apps
from django.contrib.staticfiles import apps as staticfiles

from articles.own_apps import own_modules


class AdminConfig(apps.SimpleAdminConfig):
    """Without autodiscovery, which would add the screens that libraries bring along."""

    default_site = "readpaths.admin.site.EditorSite"

    def ready(self) -> None:
        super().ready()
        # These register their models. Their package cannot import them, as it holds the site too.
        from readpaths.admin import articles, guides, paths, people, settings  # noqa: F401

        for module in own_modules("admin"):
            import_module(module)


class StaticFilesConfig(staticfiles.StaticFilesConfig):
    """Leaves out what libraries bring and no page uses, which would take seconds to compress."""

    ignore_patterns = [
        *staticfiles.StaticFilesConfig.ignore_patterns,
        "drf_spectacular_sidecar/*.map",
        "drf_spectacular_sidecar/redoc/*",
        "drf_spectacular_sidecar/*/oauth2-*",
        "drf_spectacular_sidecar/*/swagger-ui-standalone-*",
        "modeltranslation/*",
        "ordered_model/*",
        "rest_framework/*",
    ]
