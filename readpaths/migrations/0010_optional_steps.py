from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("readpaths", "0009_baselines"),
    ]

    operations = [
        migrations.AddField(
            model_name="step",
            name="optional",
            field=models.BooleanField(default=False, verbose_name="optional"),
        ),
    ]
