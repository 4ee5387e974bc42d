"""The operator's own Django apps, whose models follow none of our conventions."""

from importlib.util import find_spec

from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models import Model


def own_apps() -> list[AppConfig]:
    return [app for app in apps.get_app_configs() if app.name in settings.OWN_APPS]


def own_labels() -> list[str]:
    return [app.label for app in own_apps()]


def own_models() -> list[type[Model]]:
    return [model for app in own_apps() for model in app.get_models()]


def own_modules(name: str) -> list[str]:
    """The dotted name of that module, for each app that has one."""
    return list(filter(find_spec, (f"{app.name}.{name}" for app in own_apps())))
