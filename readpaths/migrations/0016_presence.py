from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("readpaths", "0015_changes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("item_id", models.BigIntegerField()),
                ("user_id", models.BigIntegerField()),
                ("page", models.CharField(max_length=32)),
                ("at", models.DateTimeField()),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("kind", "item_id", "user_id"), name="one_presence"
                    )
                ],
            },
        ),
    ]
