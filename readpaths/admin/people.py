"""Django's screens for users and roles, with plain tick boxes for what they may do."""

import json
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as stock
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group, Permission, User
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_otp.plugins.otp_totp.models import TOTPDevice

from articles.actions.conflicts import fingerprint
from articles.actors import Actor
from articles.admin.base import PlainAdmin
from articles.errors import Refused
from articles.languages import language_name, on_site, site_languages
from articles.own_apps import own_labels
from readpaths.actions.access import assign_languages, require_a_manager_after
from readpaths.actions.sign_in import outranks
from readpaths.roles import ADMINISTRATOR, ROLES, permissions_of
from readpaths.upkeep.todo import work_of

admin.site.unregister([Group, User])
# Django's headings, filters and messages all take the word from here. Migrations do not.
Group._meta.verbose_name, Group._meta.verbose_name_plural = _("role"), _("roles")
User._meta.get_field("groups").verbose_name = _("roles")


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, permission: Permission) -> str:
        return _permission_name(permission)


class RolesField(forms.ModelMultipleChoiceField[Group]):
    def label_from_instance(self, group: Group) -> str:
        role = ROLES.get(group.name)
        return f"{gettext(group.name)}: {role.purpose}" if role else group.name


class AccessForm(forms.ModelForm[Any]):
    """For a user or a role, either of which can take the last manager's rights away."""

    # What each input held when the page was rendered.
    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = [name for name in self.fields if name != "seen"]
        self.initial["seen"] = {name: fingerprint(_ids(self[name].initial)) for name in names}

    def clean(self) -> None:
        """Or a form that was left open would let someone back in who has just left."""
        super().clean()
        seen, now = self.cleaned_data.pop("seen", None), self.initial["seen"]
        if not isinstance(seen, dict):
            return
        message = _("Someone else has just changed this. Save again to replace their change.")
        for name in self.changed_data:
            if name in now and seen.get(name) != now[name]:
                self.add_error(name, message)
        self.data = data = cast("QueryDict", self.data).copy()
        data["seen"] = json.dumps(now)

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_valid() and self.instance.pk:
            try:
                require_a_manager_after(self.save)
            except Refused as refusal:
                self.add_error(None, str(refusal))


class LanguagesForm(forms.ModelForm[User]):
    languages = forms.MultipleChoiceField(
        label=_("Translates into"),
        help_text=_("For a Translator. Writers and editors work in every language."),
        choices=lambda: [(code, language_name(code)) for code in site_languages()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["languages"] = _languages_of(self.instance) if self.instance.pk else []


class AddUserForm(LanguagesForm, AdminUserCreationForm):
    pass


class ChangeUserForm(AccessForm, LanguagesForm, UserChangeForm[User]):
    pass


class PeopleAdmin(PlainAdmin[Any]):
    filter_horizontal = ()

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if not db_field.many_to_many:
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        options: dict[str, Any] = {"widget": forms.CheckboxSelectMultiple}
        if db_field.related_model is Group:
            options |= {"form_class": RolesField, "help_text": ""}
        if db_field.related_model is Permission:
            # An administrator can do it all, so the other permissions would grant nothing.
            useful = permissions_of(ADMINISTRATOR)
            options |= {"form_class": PermissionsField, "queryset": useful.select_related()}
        field: forms.Field = db_field.formfield(**options)
        return field

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The last of the four is what stands in the way."""
        *found, obstacles = super().get_deleted_objects(objs, request)
        rows = self.model.objects.filter(pk__in=[obj.pk for obj in objs])
        try:
            if request.method == "POST":
                require_a_manager_after(rows.delete)
        except Refused as refusal:
            obstacles = [str(refusal)]
        return *found, obstacles


@admin.register(User)
class UserAdmin(PeopleAdmin, stock.UserAdmin[User]):
    add_form = AddUserForm
    form = ChangeUserForm
    add_form_template = "admin/change_form.html"
    add_fieldsets = [
        (None, {"fields": ["username", "email", "password1", "password2", "groups", "languages"]})
    ]
    change_user_password_template = "admin/user_password.html"
    fieldsets = [
        (None, {"fields": ["username", "first_name", "last_name", "email", "password"]}),
        (_("Access"), {"fields": ["is_active", "is_staff", "is_superuser", "groups", "languages"]}),
        (None, {"fields": ["user_permissions"]}),
    ]
    change_form_template = "admin/user.html"
    change_list_template = "admin/users.html"
    list_display = [
        "username",
        "first_name",
        "last_name",
        "roles",
        "languages",
        "two_factor",
        "is_active",
    ]
    list_filter = ["groups", "is_active"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        has_app = Exists(TOTPDevice.objects.filter(user=OuterRef("pk")))
        users: QuerySet[User] = super().get_queryset(request).annotate(has_two_factor=has_app)
        return users.prefetch_related("groups", "assignments")

    @admin.display(description=_("Two-factor"), boolean=True, ordering="has_two_factor")
    def two_factor(self, user: Any) -> bool:
        return bool(user.has_two_factor)

    @admin.display(description=_("Roles"))
    def roles(self, user: User) -> str:
        names = [gettext(g.name) if g.name in ROLES else g.name for g in user.groups.all()]
        return gettext("Superuser") if user.is_superuser else ", ".join(names)

    @admin.display(description=_("Translates into"))
    def languages(self, user: User) -> str:
        return ", ".join(map(language_name, _languages_of(user)))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        user = form.instance
        assign_languages(Actor(request.user), user, form.cleaned_data["languages"])
        if user.has_perm("articles.translate") and not work_of(Actor(user)):
            message = _("%(name)s cannot translate until you tick a language for them.")
            messages.warning(request, message % {"name": user})

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return [] if request.user.is_superuser else ["is_superuser"]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request, obj) and not outranks(
            obj, Actor(request.user)
        )

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        allowed = super().has_delete_permission(request, obj)
        return allowed and obj != request.user and not outranks(obj, Actor(request.user))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        # Readers have no accounts, so whoever is added here is meant to log in.
        obj.is_staff = obj.is_staff or not change
        super().save_model(request, obj, form, change)


@admin.register(Group)
class GroupAdmin(PeopleAdmin, stock.GroupAdmin):
    """The ready-made groups are read-only, because each upgrade resets them."""

    form = AccessForm

    def get_fields(self, request: HttpRequest, obj: Group | None = None) -> list[Any]:
        is_read_only = obj and not self.has_change_permission(request, obj)
        return ["name", "granted" if is_read_only else "permissions"]

    @admin.display(description=_("permissions"))
    def granted(self, group: Group) -> str:
        return ", ".join(map(_permission_name, group.permissions.select_related()))

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.name in ROLES)

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.name in ROLES)


def _ids(value: object) -> object:
    """The rows behind tick boxes come in no particular order."""
    return (
        sorted(str(getattr(each, "pk", each)) for each in value) if type(value) is list else value
    )


def _permission_name(permission: Permission) -> str:
    if (label := permission.content_type.app_label) in own_labels():
        return f"{permission.name} ({label})"
    return permission.name.replace("group", "role")


def _languages_of(user: Any) -> list[str]:
    return on_site(assignment.language for assignment in user.assignments.all())
