"""Finds faults in the operator's templates and static files before a reader does."""

from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.template import Engine, Template, TemplateDoesNotExist, TemplateSyntaxError
from django.template.base import FilterExpression
from django.template.loader_tags import ExtendsNode, IncludeNode
from django.templatetags.static import StaticNode
from whitenoise.storage import MissingFileError

from readpaths.management.database import one_process_at_a_time


def check_templates() -> None:
    for file in sorted(settings.OWN_TEMPLATES_DIR.rglob("[!.]*.html")):
        try:
            _check(file)
        except TemplateDoesNotExist as error:
            raise CommandError(f"{file} needs the template “{error}”, which is missing.") from error
        except (TemplateSyntaxError, UnicodeDecodeError, OSError) as error:
            raise CommandError(f"{file} cannot be used: {error}") from error


def collect_static_files() -> None:
    try:
        with one_process_at_a_time():
            call_command("collectstatic", interactive=False, verbosity=0)
    except (MissingFileError, UnicodeDecodeError, OSError) as error:
        reason = " ".join(str(error).split())
        raise CommandError(f"A file in {settings.OWN_STATIC_DIR} is broken: {reason}") from error


def _check(file: Path) -> None:
    engine = Engine.get_default()
    template = engine.get_template(file.relative_to(settings.OWN_TEMPLATES_DIR).as_posix())
    for name in _names(template, ExtendsNode, "parent_name"):
        # Skipping itself is what lets it extend the template that it replaces.
        engine.find_template(name, skip=[template.origin])  # type: ignore[call-arg, unused-ignore]
    for name in _names(template, IncludeNode, "template"):
        engine.get_template(name)
    for name in _names(template, StaticNode, "path"):
        if name.startswith("/") or not finders.find(name):
            raise CommandError(f"{file} needs the static file “{name}”, which is missing.")


def _names(template: Template, tag: type, attribute: str) -> Iterator[str]:
    """The files that such tags name outright, rather than through a variable."""
    for node in template.nodelist.get_nodes_by_type(tag):
        argument: FilterExpression = getattr(node, attribute)
        if isinstance(argument.var, str) and not argument.filters:
            yield argument.var
