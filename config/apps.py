from django.contrib.admin import apps


class AdminConfig(apps.SimpleAdminConfig):
    """Without autodiscovery, which would add the screens that libraries bring along."""

    default_site = "readpaths.admin.site.EditorSite"

    def ready(self) -> None:
        super().ready()
        # These register their models. Their package cannot import them, as it holds the site too.
        from readpaths.admin import articles, guides, paths, people, settings  # noqa: F401
