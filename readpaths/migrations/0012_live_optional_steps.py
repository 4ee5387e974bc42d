from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("readpaths", "0011_draft_index"),
    ]

    operations = [
        migrations.AddField(
            model_name="livepath",
            name="optional_steps",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="livestep",
            name="optional",
            field=models.BooleanField(default=False),
        ),
    ]
