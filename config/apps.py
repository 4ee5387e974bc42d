from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "readpaths.admin.site.EditorSite"

    def ready(self) -> None:
        super().ready()
        # These register their models. Their package cannot import them, as it holds the site too.
        from readpaths.admin import articles, guides, paths, people, settings  # noqa: F401
