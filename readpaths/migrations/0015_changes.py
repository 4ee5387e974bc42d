import uuid

import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models


def list_what_is_live(apps: Apps, _editor: object) -> None:
    # An index that was made for no language is built anew as the upgrade ends, which lists it all.
    apps.get_model("articles", "ContentVersion").objects.update(languages="")


class Migration(migrations.Migration):
    dependencies = [
        ("readpaths", "0014_drafting_runs"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChangeBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.UUIDField(default=uuid.uuid4)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="LiveChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("slug", models.CharField(max_length=200)),
                ("batch", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("item_id", models.BigIntegerField(null=True)),
                ("renamed_to", models.CharField(blank=True, max_length=200)),
                ("ties", models.JSONField(default=dict)),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["batch", "id"], name="live_change_order"),
                    models.Index(fields=["kind", "item_id"], name="live_change_item"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "slug"), name="live_change_address")
                ],
            },
        ),
        migrations.RunPython(list_what_is_live, migrations.RunPython.noop),
    ]
