"""The ready-made groups. Each migration resets them, so that they keep up with the product."""

from typing import Any, NamedTuple

from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from django_stubs_ext import StrOrPromise

from articles.own_apps import own_apps, own_labels


class Role(NamedTuple):
    permissions: set[str]
    purpose: StrOrPromise


def _may(verbs: str, things: str) -> set[str]:
    return {f"{verb}_{thing}" for verb in verbs.split() for thing in things.split()}


# Guides, categories, tags and authors have no drafts. A new one is unseen until live content uses
# it, but a change shows at once, and so is an editor's to make.
TRANSLATOR = {"translate"} | _may("view", "path article") | _may("add", "comment")
WRITER = (
    _may("view add change", "path article")
    | _may("view add", "guide category tag author image")
    | _may("add", "comment")
)
EDITOR = (
    WRITER
    | _may("publish delete", "path article")
    | _may("change delete", "guide category tag author")
    | _may("delete", "image comment")
    | _may("view add change delete", "redirect")
    | _may("view", "site")
)
ADMINISTRATOR = (
    TRANSLATOR
    | EDITOR
    | _may("change", "site webhook")
    | _may("view add change delete", "user group")
)

ROLES = {
    gettext_noop("Translator"): Role(TRANSLATOR, _("translates into their languages")),
    gettext_noop("Writer"): Role(WRITER, _("writes drafts")),
    gettext_noop("Editor"): Role(EDITOR, _("also publishes and deletes")),
    gettext_noop("Administrator"): Role(ADMINISTRATOR, _("also manages users and the site")),
}


def permissions_of(codenames: set[str]) -> QuerySet[Permission]:
    """Those of the operator's own apps are an administrator's, even if one is named as ours is."""
    own, named = Q(content_type__app_label__in=own_labels()), Q(codename__in=codenames)
    if codenames == ADMINISTRATOR:
        return Permission.objects.filter(named | own)
    return Permission.objects.filter(named).exclude(own)


def reset_roles(using: str, **kwargs: Any) -> None:
    """A `post_migrate` receiver."""
    # Django would come to these apps only after this.
    for app in own_apps():
        create_permissions(app, verbosity=0, using=using)
    for name, role in ROLES.items():
        group, _created = Group.objects.using(using).get_or_create(name=name)
        group.permissions.set(permissions_of(role.permissions).using(using))
