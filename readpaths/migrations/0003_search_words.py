from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_words(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute(
            """ALTER TABLE readpaths_searchterms
               ADD title text NOT NULL DEFAULT '', ADD words text NOT NULL DEFAULT ''"""
        )
    # An index that was made for no language is built anew as the upgrade ends.
    apps.get_model("articles", "ContentVersion").objects.update(languages="")


def drop_words(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("ALTER TABLE readpaths_searchterms DROP title, DROP words")


class Migration(migrations.Migration):
    dependencies = [("articles", "0001_initial"), ("readpaths", "0002_search_terms")]
    operations = [migrations.RunPython(add_words, drop_words)]
