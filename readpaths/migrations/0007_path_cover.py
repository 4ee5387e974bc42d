from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("readpaths", "0006_live_plain_fields"),
    ]

    operations = [
        migrations.AddField(
            model_name="path",
            name="cover",
            field=models.CharField(
                blank=True,
                help_text="Shown on its page, on cards and where it is shared.",
                max_length=200,
                verbose_name="cover",
            ),
        ),
    ]
