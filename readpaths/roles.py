"""The ready-made groups. Each migration resets them, so that they keep up with the product."""

from typing import Any

from django.contrib.auth.models import Group, Permission
from django.utils.translation import gettext_noop


def _may(verbs: str, things: str) -> set[str]:
    return {f"{verb}_{thing}" for verb in verbs.split() for thing in things.split()}


# Guides, categories and authors have no drafts. A new one is unseen until live content uses it,
# but a change shows at once, and so is an editor's to make.
WRITER = _may("view add change", "path article") | _may("view add", "guide category author")
EDITOR = (
    WRITER
    | _may("publish delete", "path article")
    | _may("change delete", "guide category author")
    | _may("view", "site")
)
ADMINISTRATOR = EDITOR | _may("change", "site") | _may("view add change delete", "user group")

ROLES = {
    gettext_noop("Writer"): WRITER,
    gettext_noop("Editor"): EDITOR,
    gettext_noop("Administrator"): ADMINISTRATOR,
}


def reset_roles(using: str, **kwargs: Any) -> None:
    """A `post_migrate` receiver."""
    for name, codenames in ROLES.items():
        group, _created = Group.objects.using(using).get_or_create(name=name)
        group.permissions.set(Permission.objects.using(using).filter(codename__in=codenames))
