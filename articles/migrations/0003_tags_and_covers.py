import django.db.models.deletion
from django.db import migrations, models

import articles.models.slug
from articles.languages.schema import translated


class Migration(migrations.Migration):
    dependencies = [
        ("articles", "0002_live_plain_fields"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    articles.models.slug.SlugField(
                        help_text="Its name in URLs, the same in every language.",
                        max_length=200,
                        unique=True,
                        verbose_name="slug",
                    ),
                ),
                *translated(
                    "name", models.CharField(blank=True, max_length=500, verbose_name="name")
                ),
            ],
            options={
                "verbose_name": "tag",
                "verbose_name_plural": "tags",
                "ordering": ["slug"],
            },
        ),
        migrations.AddField(
            model_name="article",
            name="cover",
            field=models.CharField(
                blank=True,
                help_text="Shown on its page, on cards and where it is shared.",
                max_length=200,
                verbose_name="cover",
            ),
        ),
        migrations.AddField(
            model_name="article",
            name="tags",
            field=models.JSONField(
                blank=True, default=list, help_text="Put a comma after each.", verbose_name="tags"
            ),
        ),
        migrations.AddField(
            model_name="article",
            name="updated_on",
            field=models.DateField(
                blank=True,
                help_text="Set it after a change that readers should know of.",
                null=True,
                verbose_name="updated on",
            ),
        ),
        migrations.CreateModel(
            name="LiveTagging",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="taggings",
                        to="articles.livearticle",
                    ),
                ),
                (
                    "tag",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="live_taggings",
                        to="articles.tag",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Tagging",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="taggings",
                        to="articles.article",
                    ),
                ),
                (
                    "tag",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="taggings",
                        to="articles.tag",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
