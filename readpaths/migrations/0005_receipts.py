import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("readpaths", "0004_share_link_maker"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("request", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("answer", models.BinaryField()),
                ("user_id", models.BigIntegerField(null=True)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
