from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReadpathsConfig(AppConfig):
    name = "readpaths"
    verbose_name = _("Reading paths")

    def ready(self) -> None:
        from articles.publishing.version import on_public_change
        from readpaths.actions.derived import refresh_live_paths

        on_public_change(refresh_live_paths)
