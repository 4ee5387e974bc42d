import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

STATEMENTS = {
    "sqlite": [
        """CREATE VIRTUAL TABLE readpaths_draftterms
           USING fts5(title, body, tokenize = "ascii tokenchars '_+#'")"""
    ],
    "postgresql": ["CREATE TABLE readpaths_draftterms (LIKE readpaths_searchterms INCLUDING ALL)"],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)
    # An index that was made for no language is built anew as the upgrade ends.
    apps.get_model("articles", "ContentVersion").objects.update(languages="")


def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute("DROP TABLE readpaths_draftterms")


class Migration(migrations.Migration):
    dependencies = [
        ("articles", "0004_deleting_images"),
        ("readpaths", "0010_optional_steps"),
    ]

    operations = [
        migrations.CreateModel(
            name="DraftWords",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=15)),
                ("words", models.JSONField()),
                ("digest", models.CharField(max_length=64)),
                ("lot", models.IntegerField()),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draft_words",
                        to="articles.article",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
                "indexes": [models.Index(fields=["language", "lot"], name="draft_words_sample")],
            },
        ),
        migrations.RunPython(create, drop),
    ]
