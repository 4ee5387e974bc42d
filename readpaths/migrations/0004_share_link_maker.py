from collections import defaultdict

import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def find_makers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A link holds only a name. It ends unless everyone known by that name can log in."""
    links = apps.get_model("readpaths.ShareLink").objects.exclude(created_by="Readpaths")
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.all()
    names = set(links.values_list("created_by", flat=True))
    known_as = defaultdict(set)
    for user in users:
        known_as[f"{user.first_name} {user.last_name}".strip() or user.username].add(user.pk)
    # History knows former names, and has None for a user who was deleted.
    signed = apps.get_model("articles.Revision").objects.filter(actor_name__in=names)
    for name, user_id in signed.values_list("actor_name", "user").distinct():
        known_as[name].add(user_id)
    staff = set(users.filter(is_active=True, is_staff=True).values_list("pk", flat=True))
    for name in names:
        if known_as[name] and known_as[name] <= staff:
            links.filter(created_by=name).update(maker=min(known_as[name]))
        else:
            links.filter(created_by=name).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("readpaths", "0003_search_words"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="sharelink",
            name="maker",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="share_links",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(find_makers, migrations.RunPython.noop),
    ]
