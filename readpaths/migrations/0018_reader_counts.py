import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("readpaths", "0017_comments"),
    ]

    operations = [
        migrations.AddField(
            model_name="site",
            name="count_readers",
            field=models.BooleanField(
                default=False,
                help_text="Shows where readers stop, on each path’s Readers tab. Only daily totals are kept, with no cookie or address. The About page tells readers so.",
                verbose_name="count readers",
            ),
        ),
        migrations.CreateModel(
            name="ReaderCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("language", models.CharField(max_length=15)),
                ("step", models.CharField(blank=True, max_length=36)),
                ("started", models.PositiveBigIntegerField(default=0)),
                ("finished", models.PositiveBigIntegerField(default=0)),
                ("opened", models.PositiveBigIntegerField(default=0)),
                ("read", models.PositiveBigIntegerField(default=0)),
                ("skipped", models.PositiveBigIntegerField(default=0)),
                (
                    "path",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="readpaths.path",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("path", "day", "language", "step"), name="reader_count"
                    )
                ],
            },
        ),
    ]
