import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import articles.models.slug
import readpaths.models.webhooks
from articles.languages.schema import translated


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("articles", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("payload", models.JSONField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("has_arrived", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["-pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Guide",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "order",
                    models.PositiveIntegerField(
                        db_index=True, editable=False, verbose_name="order"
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
                    "title", models.CharField(blank=True, max_length=500, verbose_name="title")
                ),
                *translated(
                    "summary",
                    models.TextField(blank=True, max_length=20000, verbose_name="summary"),
                ),
            ],
            options={
                "verbose_name": "guide",
                "verbose_name_plural": "guides",
                "ordering": ["order"],
            },
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("worker", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
                ("key_mark", models.CharField(blank=True, max_length=16)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("url", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("ok", "Working"),
                            ("moved", "Moved"),
                            ("gone", "Gone"),
                            ("unknown", "Unknown"),
                        ],
                        db_index=True,
                        max_length=10,
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("answered", "The site answered with status %(code)s."),
                            ("moved", "It redirects permanently to another address."),
                            ("missing", "The site says that there is no such page (%(code)s)."),
                            ("not_live", "Nothing is published at this address on this site."),
                            ("no_host", "There is no site of this name."),
                            ("barred", "The site does not let this check in (%(code)s)."),
                            ("login", "It redirects to a login page."),
                            ("faulty", "The site has a fault (%(code)s)."),
                            ("busy", "The site asked to be left alone for a while."),
                            ("timeout", "The site took too long to answer."),
                            ("skipped", "It was not asked for, because its site kept stalling."),
                            ("loop", "The address redirects too many times."),
                            ("tls", "The site's certificate or encryption is faulty."),
                            ("connection", "The connection failed."),
                            ("resolver", "The site's name could not be looked up just then."),
                            ("private", "It leads to a private address, which was not asked."),
                            ("invalid", "This is not a valid web address."),
                        ],
                        max_length=10,
                    ),
                ),
                ("code", models.PositiveSmallIntegerField(null=True)),
                ("moved_to", models.TextField(blank=True)),
                ("checked_at", models.DateTimeField()),
                ("since", models.DateTimeField()),
                ("dismissed_at", models.DateTimeField(null=True)),
                ("known_as", models.TextField(blank=True)),
                ("known_since", models.DateTimeField(null=True)),
                ("unresolved_days", models.PositiveSmallIntegerField(default=0)),
                ("unresolved_on", models.DateField(null=True)),
            ],
            options={
                "verbose_name": "link",
                "verbose_name_plural": "links",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="LinkCheck",
            fields=[
                ("scope", models.BigIntegerField(primary_key=True, serialize=False)),
                ("asked_at", models.DateTimeField()),
                ("free_at", models.DateTimeField()),
                ("finished_at", models.DateTimeField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Path",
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
                (
                    "order",
                    models.PositiveIntegerField(
                        db_index=True, editable=False, verbose_name="order"
                    ),
                ),
                *translated(
                    "title", models.CharField(blank=True, max_length=500, verbose_name="title")
                ),
                *translated(
                    "short_title",
                    models.CharField(
                        blank=True,
                        help_text="For cards. Leave empty to use the title.",
                        max_length=500,
                        verbose_name="short title",
                    ),
                ),
                *translated(
                    "topic",
                    models.CharField(
                        blank=True,
                        help_text="A word or two, shown above the title.",
                        max_length=500,
                        verbose_name="topic",
                    ),
                ),
                *translated(
                    "summary",
                    models.TextField(
                        blank=True,
                        help_text="One sentence for search engines and programs.",
                        max_length=20000,
                        verbose_name="summary",
                    ),
                ),
                *translated(
                    "teaser",
                    models.TextField(
                        blank=True,
                        help_text="For cards. Leave empty to use the summary.",
                        max_length=20000,
                        verbose_name="teaser",
                    ),
                ),
                *translated(
                    "intro",
                    models.TextField(
                        blank=True,
                        help_text="What readers see under the title.",
                        max_length=20000,
                        verbose_name="intro",
                    ),
                ),
                *translated(
                    "takeaway",
                    models.TextField(
                        blank=True,
                        help_text="What a reader will know at the end.",
                        max_length=20000,
                        verbose_name="key takeaway",
                    ),
                ),
                (
                    "reviewed_on",
                    models.DateField(blank=True, null=True, verbose_name="reviewed on"),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="paths",
                        to="articles.author",
                        verbose_name="author",
                    ),
                ),
                (
                    "guide",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="paths",
                        to="readpaths.guide",
                        verbose_name="guide",
                    ),
                ),
            ],
            options={
                "verbose_name": "path",
                "verbose_name_plural": "paths",
                "ordering": ["order"],
                "permissions": [("publish_path", "Can publish path")],
            },
        ),
        migrations.CreateModel(
            name="QuietHost",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("until", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SearchEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.BigIntegerField(db_index=True, null=True)),
                ("article", models.BigIntegerField(db_index=True, null=True)),
                ("language", models.CharField(db_index=True, max_length=15)),
                ("passages", models.JSONField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                ("client", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("minute", models.BigIntegerField()),
                ("requests", models.PositiveIntegerField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(max_length=2000)),
                ("events", models.JSONField()),
                (
                    "secret",
                    models.CharField(default=readpaths.models.webhooks.new_secret, max_length=60),
                ),
                ("former_secret", models.CharField(blank=True, max_length=60)),
                ("rotated_at", models.DateTimeField(null=True)),
                ("is_enabled", models.BooleanField(default=True)),
                ("is_gone", models.BooleanField(default=False)),
                ("free_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "webhook",
                "verbose_name_plural": "webhooks",
                "ordering": ["pk"],
                "default_permissions": ("change",),
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("status", models.PositiveSmallIntegerField(null=True)),
                ("text", models.TextField(blank=True)),
                (
                    "delivery",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="readpaths.delivery",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("is_pasted", models.BooleanField(default=False)),
                ("is_articles", models.BooleanField(default=False)),
                ("options", models.JSONField(default=dict)),
                ("report", models.JSONField(default=dict)),
                ("job_id", models.UUIDField(null=True)),
                ("is_done", models.BooleanField(default=False)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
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
            name="LivePath",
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
                        to="readpaths.path",
                    ),
                ),
                ("reviewed_on", models.DateField(null=True)),
                ("reviewed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("order", models.PositiveIntegerField(default=0)),
                ("article_ids", models.JSONField(default=list)),
                ("minutes", models.JSONField(default=dict)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="live_paths",
                        to="articles.author",
                    ),
                ),
                (
                    "guide",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="live_paths",
                        to="readpaths.guide",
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
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_live", models.BooleanField()),
                ("part", models.CharField(blank=True, max_length=36)),
                ("field", models.CharField(max_length=20)),
                ("language", models.CharField(max_length=15)),
                ("href", models.TextField()),
                ("url", models.TextField()),
                (
                    "article",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="articles.article",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="mentions",
                        to="readpaths.link",
                    ),
                ),
                (
                    "path",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="readpaths.path",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ShareLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32, unique=True)),
                ("created_by", models.CharField(max_length=320)),
                ("expires_at", models.DateTimeField()),
                (
                    "article",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="share_links",
                        to="articles.article",
                    ),
                ),
                (
                    "path",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="share_links",
                        to="readpaths.path",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                *translated(
                    "name", models.CharField(blank=True, max_length=500, verbose_name="name")
                ),
                *translated(
                    "tagline", models.CharField(blank=True, max_length=500, verbose_name="tagline")
                ),
                *translated(
                    "about",
                    models.TextField(
                        blank=True,
                        help_text="The text of the About page, in Markdown.",
                        max_length=20000,
                        verbose_name="about",
                    ),
                ),
                (
                    "accent",
                    models.CharField(
                        default="#0f6b5c",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Enter a colour like #0f6b5c."
                            )
                        ],
                        verbose_name="accent colour",
                    ),
                ),
                (
                    "review_days",
                    models.PositiveSmallIntegerField(
                        default=180,
                        help_text="A path that has not been reviewed for this long enters the review queue.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3650),
                        ],
                        verbose_name="days between reviews",
                    ),
                ),
                (
                    "checks_links",
                    models.BooleanField(
                        default=False,
                        help_text="This contacts every site that a path or an article links to.",
                        verbose_name="check links every week",
                    ),
                ),
                (
                    "logo",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="articles.image",
                        verbose_name="logo",
                    ),
                ),
            ],
            options={
                "verbose_name": "site",
                "verbose_name_plural": "site settings",
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "order",
                    models.PositiveIntegerField(
                        db_index=True, editable=False, verbose_name="order"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                *translated(
                    "title", models.CharField(blank=True, max_length=500, verbose_name="title")
                ),
                *translated(
                    "summary",
                    models.TextField(blank=True, max_length=20000, verbose_name="summary"),
                ),
                (
                    "path",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="readpaths.path",
                    ),
                ),
            ],
            options={
                "verbose_name": "stage",
                "verbose_name_plural": "stages",
                "ordering": ["order"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "order",
                    models.PositiveIntegerField(
                        db_index=True, editable=False, verbose_name="order"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False)),
                *translated(
                    "note",
                    models.TextField(blank=True, max_length=20000, verbose_name="why this step"),
                ),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="articles.article",
                        verbose_name="article",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="readpaths.stage",
                    ),
                ),
            ],
            options={
                "verbose_name": "step",
                "verbose_name_plural": "steps",
                "ordering": ["order"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("read", "Read drafts"),
                            ("write", "Read and write drafts"),
                            ("publish", "Read, write and publish"),
                        ],
                        max_length=10,
                        verbose_name="scope",
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("hint", models.CharField(max_length=4)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(verbose_name="expires")),
                ("last_used_at", models.DateTimeField(null=True, verbose_name="last used")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
                "verbose_name_plural": "API tokens",
                "ordering": ["-created_at"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="UploadPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("start", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
                ("kept_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("name", "start"), name="one_upload_part")
                ],
            },
        ),
        migrations.AddField(
            model_name="delivery",
            name="webhook",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deliveries",
                to="readpaths.webhook",
            ),
        ),
        migrations.CreateModel(
            name="LiveStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField()),
                ("order", models.PositiveIntegerField()),
                ("added_at", models.DateTimeField()),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="live_steps",
                        to="articles.article",
                    ),
                ),
                (
                    "path",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="readpaths.livepath",
                    ),
                ),
            ],
            options={
                "ordering": ["order"],
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="path",
            index=models.Index(fields=["-updated_at", "-id"], name="path_recent"),
        ),
        migrations.AddIndex(
            model_name="path",
            index=models.Index(fields=["guide", "order"], name="path_order"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["webhook", "due_at"], name="delivery_due"),
        ),
        migrations.AddIndex(
            model_name="livepath",
            index=models.Index(fields=["guide", "order"], name="live_path_order"),
        ),
    ]
