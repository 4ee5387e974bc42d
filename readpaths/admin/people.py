"""Django's screens for users and groups, with plain tick boxes for what they may do."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Group, Permission, User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from articles.admin.base import PlainAdmin

admin.site.unregister([Group, User])


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, permission: Permission) -> str:
        return permission.name


class PeopleAdmin(PlainAdmin[Any]):
    filter_horizontal = ()

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if not db_field.many_to_many:
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        options: dict[str, Any] = {"widget": forms.CheckboxSelectMultiple}
        if db_field.related_model is Permission:
            # The other tables have no screen, so their permissions would grant nothing.
            kinds = [model._meta.model_name for model in self.admin_site._registry]
            useful = Permission.objects.filter(content_type__model__in=kinds)
            options |= {"form_class": PermissionsField, "queryset": useful}
        field: forms.Field = db_field.formfield(**options)
        return field


@admin.register(User)
class UserAdmin(PeopleAdmin, stock.UserAdmin[User]):
    add_form_template = "admin/change_form.html"
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "groups"]})]
    change_user_password_template = "admin/user_password.html"
    fieldsets = [
        (None, {"fields": ["username", "first_name", "last_name", "email", "password"]}),
        (_("Access"), {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
        (None, {"fields": ["user_permissions"]}),
    ]
    list_display = ["username", "first_name", "last_name", "email", "is_active"]
    list_filter = ["groups", "is_active"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        # Readers have no accounts, so whoever is added here is meant to log in.
        obj.is_staff = obj.is_staff or not change
        super().save_model(request, obj, form, change)


@admin.register(Group)
class GroupAdmin(PeopleAdmin, stock.GroupAdmin):
    pass
