"""Finds faults in the operator's templates and static files before a reader does."""

import hashlib
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import cast

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.core.management import CommandError, call_command
from django.template import Engine, Template, TemplateDoesNotExist, TemplateSyntaxError
from django.template.base import FilterExpression
from django.template.loader_tags import ExtendsNode, IncludeNode
from django.templatetags.static import StaticNode
from whitenoise.storage import MissingFileError

from readpaths.management.database import one_process_at_a_time
from readpaths.outages import outage_of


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
            _collect_if_changed()
    except (MissingFileError, UnicodeDecodeError, OSError) as error:
        if outage_of(error):
            raise
        reason = " ".join(str(error).split())
        raise CommandError(f"A file in {settings.OWN_STATIC_DIR} is broken: {reason}") from error


def _collect_if_changed() -> None:
    stamp, sources = settings.STATIC_ROOT / ".sources", _digest_of_static_files()
    if not stamp.exists() or stamp.read_text() != sources:
        # Gone meanwhile, so that a run that is cut short never counts as done.
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(sources)


def _digest_of_static_files() -> str:
    """By content: a package's files can change and keep their dates."""
    ignored = cast(StaticFilesConfig, apps.get_app_config("staticfiles")).ignore_patterns
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(ignored), key=itemgetter(0)):
            digest.update(f"{name!a}".encode())
            digest.update(hashlib.sha256(Path(storage.path(name)).read_bytes()).digest())
    return digest.hexdigest()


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
