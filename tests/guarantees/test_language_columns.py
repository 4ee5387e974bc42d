"""Languages come and go by a setting, and no text is lost on the way."""

WRITE = """
from articles.actions.items import create, update
from articles.actors import SYSTEM
from articles.models import Article
from readpaths.management.database import prepare_database
prepare_database()
article = Article.objects.first() or create(SYSTEM, Article, {"title": {"en": "Rice"}})
print(update(SYSTEM, article, {"title": %r}).texts("title"))
"""

# As a later release's migration would: SQLite copies the table, by Django's picture of it.
REBUILD = """
from django.db import connection, migrations, models
from django.db.migrations.executor import MigrationExecutor
migration = migrations.Migration("rebuild", "articles")
wider = models.BigIntegerField(null=True)
migration.operations = [migrations.AlterField("article", "minutes", wider)]
with connection.schema_editor() as editor:
    migration.apply(MigrationExecutor(connection).loader.project_state(), editor)
"""


def test_text_survives_a_new_language_a_table_rebuild_and_a_retirement(installation):
    three = {"READPATHS_LANGUAGES": "en,id,ja"}
    retired = {"READPATHS_LANGUAGES": "en,ja", "READPATHS_RETIRED_LANGUAGES": "id"}
    installation.python(WRITE % {"id": "Nasi"})
    installation.python(WRITE % {"ja": "ご飯"}, **three)
    installation.python(REBUILD, **retired)

    dropped = installation.run("migrate", check=False, READPATHS_LANGUAGES="en,ja")
    assert dropped.returncode == 1
    assert "“id”" in dropped.stderr
    assert "READPATHS_RETIRED_LANGUAGES" in dropped.stderr

    assert installation.python(WRITE % {}, **three) == "{'en': 'Rice', 'id': 'Nasi', 'ja': 'ご飯'}"


def test_a_language_without_text_can_simply_be_dropped(installation):
    installation.run("migrate")
    installation.run("migrate", READPATHS_LANGUAGES="en,pt-br")
    titles = installation.python(WRITE % {"pt-br": "Arroz"}, READPATHS_LANGUAGES="pt-br,en")
    assert titles == "{'pt-br': 'Arroz', 'en': 'Rice'}"
