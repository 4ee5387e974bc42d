"""Who is acting, and what they may do."""

from dataclasses import dataclass
from typing import Literal

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Model
from django.utils.translation import gettext as _

from articles.errors import Forbidden
from articles.languages import on_site, site_languages

Verb = Literal["view", "add", "change", "delete", "publish"]


@dataclass(frozen=True)
class Actor:
    user: User | AnonymousUser | None
    # A token's scope: it narrows what the user may do, and never widens it.
    verbs: frozenset[Verb] | None = None

    @property
    def name(self) -> str:
        if isinstance(self.user, User):
            return self.user.get_full_name() or self.user.username
        return "Readpaths"

    @property
    def user_id(self) -> int | None:
        return self.user.pk if self.user else None

    def may(self, verb: Verb, model: type[Model]) -> bool:
        if self is SYSTEM:
            return True
        if not self.is_in_scope(verb):
            return False
        permission = f"{model._meta.app_label}.{verb}_{model._meta.model_name}"
        return self.user is not None and self.user.has_perm(permission)

    def is_in_scope(self, verb: Verb) -> bool:
        return self.verbs is None or verb in self.verbs

    def require(self, verb: Verb, model: type[Model]) -> None:
        if not self.is_in_scope(verb):
            raise Forbidden(_("This token's scope does not allow that."))
        if not self.may(verb, model):
            messages = {
                "view": _("You do not have permission to view %(things)s."),
                "add": _("You do not have permission to add %(things)s."),
                "change": _("You do not have permission to change %(things)s."),
                "delete": _("You do not have permission to delete %(things)s."),
                "publish": _("You do not have permission to publish %(things)s."),
            }
            raise Forbidden(messages[verb] % {"things": model._meta.verbose_name_plural})

    def may_see(self, model: type[Model]) -> bool:
        """As everywhere in Django's admin, who may change a thing may also see it."""
        return self.may("view", model) or self.may("change", model)

    def require_view(self, model: type[Model]) -> None:
        if not self.may_see(model):
            self.require("view", model)

    def languages(self, model: type[Model]) -> list[str]:
        """Those that they may translate such items into: all, if they may change the items."""
        if not self.is_in_scope("change"):
            return []
        if self.may("change", model):
            return site_languages()
        if isinstance(self.user, User) and self.user.has_perm("articles.translate"):
            return on_site(each.language for each in self.user.assignments.all())
        return []

    def require_language(self, language: str, model: type[Model]) -> None:
        if language not in self.languages(model):
            message = _("You do not have permission to translate %(things)s into “%(code)s”.")
            raise Forbidden(message % {"things": model._meta.verbose_name_plural, "code": language})


# Commands and jobs name this actor outright: merely having no user grants nothing.
SYSTEM = Actor(None)
