"""Renders what readers get. With Jinja: Django's templates took half the time of a path's page.

Each language has an environment of its own, which remembers the interface's wording.
"""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any

import jinja2
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from jinja2 import nodes
from jinja2.visitor import NodeTransformer
from markupsafe import Markup, _escape_inner, escape  # type: ignore[attr-defined]

from articles.languages import direction, language_name, language_tag
from articles.own_apps import own_apps
from readpaths import live
from readpaths.web import enhancements, filters, wording

BUILT_IN = "built-in"

OF_INTERFACE: list[Callable[..., object]] = [
    *(direction, language_name, language_tag, filters.host, filters.theme_url),
    *(wording.article_count, wording.path_count, wording.read_count),
    *(wording.long_date, wording.reading_time, wording.required_time, wording.total_time),
]
OF_CONTENT: list[Callable[..., object]] = [
    *(live.absolute, filters.contents, filters.id_list, filters.passage),
    *(filters.plain, filters.site_url, filters.utc, filters.words),
    enhancements.prose_files,
]
BY_LANGUAGE: list[Callable[..., object]] = [filters.marked, filters.note, filters.prose]


def render(name: str, context: Mapping[str, Any]) -> str:
    """In the active language."""
    return _environment(translation.get_language()).get_template(name).render(context)


class Template(jinja2.Template):
    @classmethod
    def from_code(cls, *arguments: Any, **options: Any) -> jinja2.Template:
        template = super().from_code(*arguments, **options)
        template.root_render_func.__globals__["escape"] = _escaped
        template.root_render_func = partial(_in_one_piece, template.root_render_func)
        return template


class Environment(jinja2.Environment):
    template_class = Template

    def __init__(self, language: str) -> None:
        ours = jinja2.FileSystemLoader(settings.TEMPLATES_DIR)
        own = jinja2.FileSystemLoader(settings.OWN_TEMPLATES_DIR)
        of_apps = jinja2.FileSystemLoader([f"{app.path}/jinja2" for app in own_apps()])
        super().__init__(
            loader=jinja2.ChoiceLoader([own, ours, jinja2.PrefixLoader({BUILT_IN: ours}), of_apps]),
            autoescape=True,
            auto_reload=settings.DEBUG,
            keep_trailing_newline=True,
            lstrip_blocks=True,
            undefined=jinja2.ChainableUndefined,
        )
        # Typed, or text would be taken for markup that is spelt the same.
        remembered = lru_cache(maxsize=1024, typed=True)
        self.filters |= {each.__name__: remembered(each) for each in OF_INTERFACE}
        self.filters |= {each.__name__: each for each in OF_CONTENT}
        self.filters |= {each.__name__: partial(each, language) for each in BY_LANGUAGE}
        functions: dict[str, Callable[..., object]] = {
            "_": _gettext,
            "ngettext": _ngettext,
            "pgettext": translation.pgettext,
            "progress_messages": wording.progress_messages,
            "prose_words": enhancements.prose_words,
            "static": static,
            "url": lambda name, *arguments: reverse(name, args=arguments),
        }
        self.globals = {name: remembered(each) for name, each in functions.items()}

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Not the default ChainMap, which is slow to copy, and every include copies it."""
        return {**self.globals, **(d or {})}

    def _generate(self, source: nodes.Template, *arguments: Any, **options: Any) -> str:
        return super()._generate(_Constants(self).visit(source), *arguments, **options)

    def join_path(self, template: str, parent: str) -> str:
        """Lets an operator's template extend the one that it replaces."""
        return f"{BUILT_IN}/{template}" if template == parent else template


_environment = cache(Environment)


class _Constants(NodeTransformer):
    """Works out `_("Search")` and `static("site.css")` once, when a template is compiled."""

    def __init__(self, environment: Environment) -> None:
        self.functions: dict[str, Any] = environment.globals

    def visit_Call(self, call: nodes.Call) -> nodes.Node:
        match call.node, call.args, call.kwargs, call.dyn_kwargs:
            case nodes.Name(name="_" | "static" as name), [nodes.Const(value=text)], [], None:
                # A missing file is an error only once a page asks for it.
                with suppress(ValueError):
                    return nodes.Const(self.functions[name](text), lineno=call.lineno)
        return self.generic_visit(call)


def _in_one_piece(pieces: Callable[[Any], Iterator[str]], context: Any) -> Iterator[str]:
    """Or each piece would pass through every template that includes this one."""
    yield "".join(pieces(context))


def _escaped(value: object) -> str:
    """What `{{ value }}` prints. Jinja's also wraps it in Markup, at a tenth of a page's time."""
    if type(value) is str:
        return _escape_inner(value)
    return value if type(value) is Markup else str(value) if type(value) is int else escape(value)


def _gettext(message: str, **values: object) -> Markup:
    """A message that takes values may hold markup. The values are escaped."""
    translated = translation.gettext(message)
    return Markup(translated) % values if values else escape(translated)


def _ngettext(singular: str, plural: str, count: int) -> str:
    return translation.ngettext(singular, plural, count) % {"count": count}
