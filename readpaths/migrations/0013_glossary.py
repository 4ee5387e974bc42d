from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("readpaths", "0012_live_optional_steps"),
    ]

    operations = [
        migrations.CreateModel(
            name="GlossaryTerm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=15)),
                ("term", models.CharField(max_length=100)),
                ("translation", models.CharField(max_length=100)),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("language", "term"), name="glossary_term")
                ],
            },
        ),
    ]
