"""The `readpaths` command, which is also `manage.py`."""

import os
import signal
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, ManagementUtility, get_commands

from config.usage import USAGE

# A library's commands, which go by columns that say nothing of a text's language.
HARMFUL = {"sync_translation_fields", "update_translation_fields"}
# Libraries' commands that need the tables to be there, by name or by app.
_NEED_TABLES = {
    *("dumpdata", "loaddata"),
    *("axes", "django_otp.plugins.otp_static", "django_tasks_db", "ordered_model"),
    *("django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"),
}


class Utility(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        own = "".join(f"\n  {name}" for name in _own_commands())
        return f"{USAGE}\n\nFrom your own apps{own}" if own else USAGE

    def fetch_command(self, subcommand: str) -> BaseCommand:
        if subcommand in HARMFUL:
            sys.exit(f"{subcommand} would damage translations. To add a language, run migrate.")
        if subcommand == "migrate":
            # Here, because it needs the models, which are loaded by now.
            from readpaths.management.migrate import Migrate

            return Migrate()
        command = super().fetch_command(subcommand)
        if _NEED_TABLES & {subcommand, get_commands()[subcommand]} or subcommand in _own_commands():
            from readpaths.management.base import ContentCommand

            if not isinstance(command, ContentCommand):
                command = type("Command", (ContentCommand, type(command)), {})()
        return command


def _own_commands() -> list[str]:
    return sorted(name for name, app in get_commands().items() if app in settings.OWN_APPS)


def main() -> None:
    if sys.argv[1:] in (["version"], ["--version"]):
        sys.stdout.write(f"{version('readpaths')}\n")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Django would swallow a bad setting here and report an unknown command instead.
        settings.INSTALLED_APPS  # noqa: B018
        Utility(sys.argv).execute()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
