from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# Terms arrive ready-made and separated by spaces, so neither database needs to know any language.
STATEMENTS = {
    "sqlite": [
        """CREATE VIRTUAL TABLE readpaths_searchterms
           USING fts5(title, body, tokenize = "ascii tokenchars '_+#'")"""
    ],
    "postgresql": [
        "CREATE TABLE readpaths_searchterms (rowid bigint PRIMARY KEY, terms tsvector NOT NULL)",
        "CREATE INDEX readpaths_searchterms_terms ON readpaths_searchterms USING gin (terms)",
    ],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute("DROP TABLE readpaths_searchterms")


class Migration(migrations.Migration):
    dependencies = [("readpaths", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
