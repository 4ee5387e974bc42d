"""Languages come and go by a setting, and no text is lost on the way."""

import json

import pytest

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
for app, model, field in [
    ("articles", "article", "minutes"),
    ("readpaths", "path", "order"),
    ("readpaths", "step", "order"),
]:
    migration = migrations.Migration("rebuild", app)
    migration.operations = [migrations.AlterField(model, field, models.BigIntegerField(null=True))]
    with connection.schema_editor() as editor:
        migration.apply(MigrationExecutor(connection).loader.project_state(), editor)
"""


START = """
import json
from articles.actions.items import create, update
from articles.actors import SYSTEM
from articles.models import Article
from articles.publishing.revisions import live_content
from readpaths.actions import outline
from readpaths.actions.publish import publish_path
from readpaths.management.database import prepare_database
from readpaths.models import Guide, Path
prepare_database()
def text(name, codes):
    return {code: f"{name} {code}" for code in codes}
def show():
    items = Path.objects.get(), Article.objects.get()
    print(json.dumps([[item.snapshot(), live_content(item)] for item in items]))
"""

FILL = """
both = ["en", "id"]
guide = create(SYSTEM, Guide, {"title": text("Guide", both)})
article = create(SYSTEM, Article, {"title": text("Rice", both), "body": text("Rinse", both)})
path = create(SYSTEM, Path, {"title": text("Path", both), "guide": guide})
stage = outline.add_stage(SYSTEM, path, {"title": text("Stage", both)})
outline.add_step(SYSTEM, path, stage.uuid, {"article": article, "note": text("Note", both)})
publish_path(SYSTEM, path)
"""

ADD_JAPANESE = """
path = update(SYSTEM, Path.objects.get(), {"title": text("Path", ["ja"])})
update(SYSTEM, Article.objects.get(), {"title": text("Rice", ["ja"])})
step = outline.steps_of(path).get()
outline.update_step(SYSTEM, path, step.uuid, {"note": text("Note", ["ja"])})
publish_path(SYSTEM, path, articles=Article.objects.all())
show()
"""


@pytest.mark.prepared
def test_text_survives_a_new_language_a_table_rebuild_and_a_retirement(installation):
    installation.python(START + FILL)
    before = json.loads(installation.python(START + ADD_JAPANESE, READPATHS_LANGUAGES="en,id,ja"))
    retired = {"READPATHS_LANGUAGES": "en,ja", "READPATHS_RETIRED_LANGUAGES": "id"}
    installation.python(START + REBUILD, **retired)

    dropped = installation.run("migrate", check=False, READPATHS_LANGUAGES="en,ja")
    assert dropped.returncode == 1
    assert "“id”" in dropped.stderr
    assert "READPATHS_RETIRED_LANGUAGES" in dropped.stderr

    # It comes back as the default, which must lose nothing either.
    after = json.loads(installation.python(START + "show()", READPATHS_LANGUAGES="id,ja,en"))
    assert after == before
    for path in after[0]:
        [stage] = path["stages"]
        assert path["text"]["title"] == {"en": "Path en", "id": "Path id", "ja": "Path ja"}
        assert stage["text"]["title"] == {"en": "Stage en", "id": "Stage id"}
        assert sorted(stage["steps"][0]["text"]["note"]) == ["en", "id", "ja"]
    for article in after[1]:
        assert article["text"]["body"] == {"en": "Rinse en", "id": "Rinse id"}


@pytest.mark.prepared
def test_a_language_whose_text_is_only_live_cannot_be_dropped(installation):
    only_live = """
from articles.actions.publish import publish_articles
article = create(SYSTEM, Article, {"title": {"en": "Rice"}, "body": text("Rinse", ["en", "id"])})
publish_articles(SYSTEM, [article])
update(SYSTEM, article, {"body": {"id": None}})
"""
    installation.python(START + only_live)
    dropped = installation.run("rebuild_search", check=False, READPATHS_LANGUAGES="en")
    assert dropped.returncode == 1
    assert "text in “id”" in dropped.stderr


def test_a_language_without_text_can_simply_be_dropped(installation):
    installation.run("migrate")
    changed = installation.run("migrate", "--noinput", READPATHS_LANGUAGES="en,pt-br")
    is_on_sqlite = not installation.variables["DATABASE_URL"]
    assert ("A copy of it" in changed.stderr) == is_on_sqlite
    titles = installation.python(WRITE % {"pt-br": "Arroz"}, READPATHS_LANGUAGES="pt-br,en")
    assert titles == "{'pt-br': 'Arroz', 'en': 'Rice'}"
