"""Finds faults in the operator's templates and static files before a reader does."""

import hashlib
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import cast

import jinja2
from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.core.management import CommandError, call_command
from django.template import Engine, Template, TemplateDoesNotExist, TemplateSyntaxError
from django.template.base import FilterExpression
from django.template.loader_tags import ExtendsNode, IncludeNode
from django.templatetags.static import StaticNode
from jinja2.ext import extract_from_ast
from jinja2.meta import find_referenced_templates
from whitenoise.storage import MissingFileError

from articles.languages import default_language
from readpaths.faults.outages import outage_of
from readpaths.management.database import one_process_at_a_time
from readpaths.web.rendering import Environment

# Everything else in the operator's folder is for readers' pages, and so is Jinja.
DJANGOS_TEMPLATES = ("admin/", "api/", "registration/", "403_csrf.html")


def check_templates() -> None:
    for file in sorted(settings.OWN_TEMPLATES_DIR.rglob("[!.]*.html")):
        name = file.relative_to(settings.OWN_TEMPLATES_DIR).as_posix()
        is_djangos = name.startswith(DJANGOS_TEMPLATES)
        try:
            static_files = _load_django_template(name) if is_djangos else _load_jinja_template(name)
        except (TemplateDoesNotExist, jinja2.TemplateNotFound) as error:
            raise CommandError(f"{file} needs the template “{error}”, which is missing.") from error
        except jinja2.TemplateSyntaxError as error:
            problem = f"is not valid Jinja, at line {error.lineno}: {error.message}"
            raise CommandError(f"{file} {problem}") from error
        except (TemplateSyntaxError, UnicodeDecodeError, OSError) as error:
            raise CommandError(f"{file} cannot be used: {error}") from error
        for each in static_files:
            if each.startswith("/") or not finders.find(each):
                raise CommandError(f"{file} needs the static file “{each}”, which is missing.")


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


def _load_jinja_template(name: str) -> list[str]:
    """Loads those that it names too, and returns the static files that it names."""
    jinja = Environment(default_language())
    jinja.get_template(name)
    tree = jinja.parse((settings.OWN_TEMPLATES_DIR / name).read_text("utf-8"))
    for other in filter(None, find_referenced_templates(tree)):
        jinja.get_template(other, parent=name)
    return [file for _line, _call, file in extract_from_ast(tree, ["static"]) if type(file) is str]


def _load_django_template(own_name: str) -> list[str]:
    engine = Engine.get_default()
    template = engine.get_template(own_name)
    for name in _names(template, ExtendsNode, "parent_name"):
        # Skipping itself is what lets it extend the template that it replaces.
        engine.find_template(name, skip=[template.origin])  # type: ignore[call-arg, unused-ignore]
    for name in _names(template, IncludeNode, "template"):
        engine.get_template(name)
    return list(_names(template, StaticNode, "path"))


def _names(template: Template, tag: type, attribute: str) -> Iterator[str]:
    """The files that such tags name outright, rather than through a variable."""
    for node in template.nodelist.get_nodes_by_type(tag):
        argument: FilterExpression = getattr(node, attribute)
        if isinstance(argument.var, str) and not argument.filters:
            yield argument.var
