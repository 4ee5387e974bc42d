import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import articles.models.content
import articles.models.slug
from articles.languages.schema import translated


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Article",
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
                (
                    "source_language",
                    models.CharField(
                        help_text="The language it is written in. Other languages fall back to it.",
                        max_length=15,
                        verbose_name="source language",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("live", "Live"),
                            ("changed", "Live, with changes"),
                        ],
                        default="draft",
                        editable=False,
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "updated_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="edited"
                    ),
                ),
                ("first_published_at", models.DateTimeField(editable=False, null=True)),
                ("ready_at", models.DateTimeField(db_index=True, editable=False, null=True)),
                ("ready_by", models.CharField(blank=True, editable=False, max_length=320)),
                *translated(
                    "title", models.CharField(blank=True, max_length=500, verbose_name="title")
                ),
                *translated(
                    "summary",
                    models.TextField(blank=True, max_length=20000, verbose_name="summary"),
                ),
                *translated(
                    "body",
                    models.TextField(
                        blank=True,
                        help_text="In Markdown. With a body, the article is read on this site.",
                        validators=[articles.models.content.validate_body_size],
                        verbose_name="body",
                    ),
                ),
                *translated(
                    "url",
                    models.CharField(
                        blank=True,
                        help_text="Where readers go when there is no body.",
                        max_length=2000,
                        validators=[articles.models.content.validate_web_url],
                        verbose_name="link",
                    ),
                ),
                (
                    "minutes",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Leave empty to work it out from the body.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="minutes to read",
                    ),
                ),
                ("date", models.DateField(blank=True, null=True, verbose_name="date")),
            ],
            options={
                "verbose_name": "article",
                "verbose_name_plural": "articles",
                "permissions": [("publish_article", "Can publish article")],
            },
        ),
        migrations.CreateModel(
            name="Author",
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
                ("name", models.CharField(blank=True, max_length=500, verbose_name="name")),
                (
                    "url",
                    models.CharField(
                        blank=True,
                        max_length=2000,
                        validators=[articles.models.content.validate_web_url],
                        verbose_name="website",
                    ),
                ),
                *translated(
                    "bio", models.TextField(blank=True, max_length=20000, verbose_name="bio")
                ),
            ],
            options={
                "verbose_name": "author",
                "verbose_name_plural": "authors",
                "ordering": ["name", "slug"],
            },
        ),
        migrations.CreateModel(
            name="Category",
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
                "verbose_name": "category",
                "verbose_name_plural": "categories",
                "ordering": ["slug"],
            },
        ),
        migrations.CreateModel(
            name="ContentVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32)),
                ("languages", models.TextField(blank=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Image",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32, unique=True)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("extension", models.CharField(max_length=4)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("alt", models.CharField(blank=True, max_length=1000)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "image",
                "verbose_name_plural": "images",
                "ordering": ["-pk"],
                "default_permissions": ("add", "view"),
            },
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("item_id", models.BigIntegerField(db_index=True)),
                (
                    "action",
                    models.CharField(
                        choices=[("publish", "Publish"), ("unpublish", "Unpublish")], max_length=10
                    ),
                ),
                ("at", models.DateTimeField(db_index=True)),
                ("actor_name", models.CharField(max_length=320)),
                ("languages", models.JSONField(default=list)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("draft", models.JSONField(default=dict)),
                ("slug", models.CharField(blank=True, db_index=True, max_length=200)),
                ("problem", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["at", "pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SourceText",
            fields=[
                ("digest", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("text", models.TextField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("item_id", models.BigIntegerField(db_index=True)),
                ("name", models.CharField(max_length=401)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "name"), name="alias_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="ArticleLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=64)),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="articles.article",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="article",
            name="author",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="articles",
                to="articles.author",
                verbose_name="author",
            ),
        ),
        migrations.AddField(
            model_name="article",
            name="category",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="articles",
                to="articles.category",
                verbose_name="category",
            ),
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("item_id", models.BigIntegerField()),
                ("number", models.PositiveIntegerField()),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("created", "Created"),
                            ("edited", "Edited"),
                            ("imported", "Imported"),
                            ("restored", "Restored"),
                            ("discarded", "Changes discarded"),
                            ("published", "Published"),
                            ("unpublished", "Unpublished"),
                            ("withdrawn", "Withdrawn"),
                            ("scheduled", "Scheduled"),
                            ("unscheduled", "Schedule cancelled"),
                            ("deleted", "Deleted"),
                            ("brought_back", "Brought back"),
                        ],
                        max_length=20,
                    ),
                ),
                ("languages", models.JSONField(default=list)),
                ("due_at", models.DateTimeField(null=True)),
                ("actor_name", models.CharField(max_length=320)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("content", models.JSONField()),
                (
                    "along_with",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="companions",
                        to="articles.revision",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("item_id", models.BigIntegerField(db_index=True)),
                (
                    "schedule",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holds",
                        to="articles.schedule",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Companion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("languages", models.JSONField()),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("draft", models.JSONField()),
                ("slug", models.CharField(db_index=True, max_length=200)),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="articles.article",
                    ),
                ),
                (
                    "schedule",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="companions",
                        to="articles.schedule",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Basis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("item_id", models.BigIntegerField()),
                ("part", models.CharField(blank=True, max_length=36)),
                ("field", models.CharField(max_length=20)),
                ("language", models.CharField(max_length=15)),
                ("digest", models.CharField(max_length=32)),
                ("source_language", models.CharField(max_length=15)),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="articles.sourcetext",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Todo",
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
                ("missing", models.PositiveIntegerField()),
                ("outdated", models.PositiveIntegerField()),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("kind", "item_id", "language"), name="todo_item"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="LiveArticle",
            fields=[
                (
                    "slug",
                    articles.models.slug.SlugField(
                        help_text="Its name in URLs, the same in every language.",
                        max_length=200,
                        unique=True,
                        verbose_name="slug",
                    ),
                ),
                ("source_language", models.CharField(max_length=15)),
                ("languages", models.TextField()),
                ("text", models.JSONField()),
                ("published_at", models.DateTimeField()),
                ("updated_at", models.DateTimeField(db_index=True)),
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="live",
                        serialize=False,
                        to="articles.article",
                    ),
                ),
                ("date", models.DateField(null=True)),
                ("listed_on", models.DateField()),
                ("minutes", models.PositiveIntegerField(null=True)),
                ("body_minutes", models.JSONField()),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="live_articles",
                        to="articles.author",
                    ),
                ),
                (
                    "category",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="live_articles",
                        to="articles.category",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="articles.revision",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=15)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "permissions": [("translate", "Can translate into their languages")],
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("user", "language"), name="assignment")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(fields=["-updated_at", "-id"], name="article_recent"),
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(fields=["status", "-updated_at", "-id"], name="article_status"),
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(fields=["category", "-updated_at", "-id"], name="article_category"),
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(fields=["author", "-updated_at", "-id"], name="article_author"),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(fields=["kind", "-updated_at"], name="revision_recent"),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(
                fields=("kind", "item_id", "number"), name="revision_number"
            ),
        ),
        migrations.AddIndex(
            model_name="basis",
            index=models.Index(fields=["kind", "item_id"], name="basis_item"),
        ),
        migrations.AddIndex(
            model_name="livearticle",
            index=models.Index(fields=["-listed_on", "-item"], name="live_article_newest"),
        ),
        migrations.AddIndex(
            model_name="livearticle",
            index=models.Index(
                fields=["category", "-listed_on", "-item"], name="live_article_category"
            ),
        ),
        migrations.AddIndex(
            model_name="livearticle",
            index=models.Index(
                fields=["author", "-listed_on", "-item"], name="live_article_author"
            ),
        ),
        migrations.AddIndex(
            model_name="livearticle",
            index=models.Index(fields=["-published_at", "-item"], name="live_article_published"),
        ),
    ]
