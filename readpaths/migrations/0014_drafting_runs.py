import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("readpaths", "0013_glossary"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DraftingRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("item_id", models.BigIntegerField()),
                ("language", models.CharField(max_length=15)),
                ("user_language", models.CharField(max_length=15)),
                ("titles_only", models.BooleanField(default=False)),
                ("replace", models.BooleanField(default=False)),
                ("worker", models.CharField(blank=True, max_length=64)),
                ("tally", models.JSONField(default=dict)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("kind", "item_id", "language"), name="drafting_run"
                    )
                ],
            },
        ),
    ]
