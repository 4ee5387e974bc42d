"""Checks a path document before anything is looked up, and says where each problem is."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import BooleanField, Model
from django.utils.translation import gettext as _

from articles.actions.values import clean, require_short_list
from articles.errors import Invalid, Problem, invalid
from articles.languages import no_such_language, site_languages, stored_languages
from articles.models import Article, Item, Publishable, Status, Translated
from articles.models.base import target_of
from articles.models.traits import traits_of
from readpaths.actions.outline import require_within_limits
from readpaths.models import Path, Stage, Step

FORMAT = "readpaths/1"

# A path document, or one of the objects in it.
Document = dict[str, Any]

# The fields that a document spells out as objects, with the kind of item that each refers to.
REFERENCES: dict[str, type[Item]] = {
    name: target
    for model in (Path, Step, Article)
    for name, field in model.content_fields.items()
    if (target := target_of(field))
}
PICTURES = {name for model in (Path, Article) for name in model.fields_that_are("picture")}
CHILDREN: dict[type[Model], tuple[str, type[Translated]]] = {
    Path: ("stages", Stage),
    Stage: ("steps", Step),
}


def checked(document: object) -> Document:
    """A copy of `document` with each value as it would be stored, or all of its problems."""
    if not isinstance(document, dict):
        raise invalid("", _("A path document is a JSON object."))
    if document.get("format", FORMAT) != FORMAT:
        raise invalid("/format", _("The format must be “%(format)s”.") % {"format": FORMAT})
    stages = [stage for stage in _list(document.get("stages")) if isinstance(stage, dict)]
    require_within_limits(
        stages=len(_list(document.get("stages"))),
        steps=sum(len(_list(stage.get("steps"))) for stage in stages),
    )
    return checked_part(Path, {k: v for k, v in document.items() if k != "format"})


def checked_part(model: type[Translated], node: Document) -> Document:
    """Likewise for one of a document's objects, sent by itself."""
    check = _Check()
    result = check.node(model, node, "")
    if check.problems:
        raise Invalid(*check.problems)
    return result


def require_keys(node: Document, required: Sequence[str], optional: Sequence[str] = ()) -> None:
    unknown = [name for name in node if name not in (*required, *optional)]
    problems = [Problem(f"/{_escaped(name)}", _no_field(name)) for name in unknown]
    problems += [Problem(f"/{n}", _("This field is required.")) for n in required if n not in node]
    if problems:
        raise Invalid(*problems)


def located_steps(document: Document) -> Iterator[tuple[str, Document]]:
    """Each step with its pointer. The document need not have been checked."""
    for row, stage in enumerate(_list(document.get("stages"))):
        for index, step in enumerate(_list(isinstance(stage, dict) and stage.get("steps"))):
            if isinstance(step, dict):
                yield f"/stages/{row}/steps/{index}", step


def languages_in(node: Document, model: type[Translated] = Path) -> set[str]:
    """The languages that a checked document speaks for, in the path and in its articles."""
    codes = {code for name in model.translated_fields for code in node.get(name) or ()}
    if model in CHILDREN:
        key, child = CHILDREN[model]
        codes.update(*(languages_in(each, child) for each in node.get(key, ())))
    return codes | languages_in(node["article"], Article) if "article" in node else codes


def with_text(node: Document, name: str) -> dict[str, str]:
    """The languages of a translated field that the document does not clear."""
    return {code: text for code, text in (node.get(name) or {}).items() if text}


class _Check:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.ids: set[str] = set()
        # Checking only reads a row, and making one costs more than the check.
        self.blank = cache(lambda model: model())

    def node(self, model: type[Translated], node: object, pointer: str) -> Document:
        if not isinstance(node, dict):
            self.problems.append(Problem(pointer, _("This must be an object.")))
            return {}
        row, result = self.blank(model), {}
        for name, value in node.items():
            # The API shows it, and what the API shows can be sent back.
            if name == "status" and isinstance(row, Publishable) and value in Status.values:
                continue
            here = f"{pointer}/{_escaped(name)}"
            try:
                result[name] = self.field(row, name, value, here)
            except ValidationError as error:
                self.problems.append(Problem(here, " ".join(error.messages)))
        return result

    def field(self, row: Translated, name: str, value: Any, pointer: str) -> Any:
        if name in row.translated_fields:
            return self.texts(row, name, value, pointer)
        if name in row.plain_fields and (model := traits_of(row.content_fields[name]).lists):
            nodes = enumerate(require_short_list(value))
            return [self.node(model, node, f"{pointer}/{index}") for index, node in nodes]
        if name in row.plain_fields and name in REFERENCES:
            is_cleared = value is None and name != "article"
            return None if is_cleared else self.node(REFERENCES[name], value, pointer)
        if name in row.plain_fields:
            return _plain(row, name, value)
        if name == "id" and isinstance(row, Stage | Step):
            return self.id(value)
        if (children := CHILDREN.get(type(row))) and name == children[0]:
            if not isinstance(value, list | None):
                raise ValidationError(_("This must be a list."))
            return [self.node(children[1], v, f"{pointer}/{i}") for i, v in enumerate(value or ())]
        raise ValidationError(_no_field(name))

    def texts(self, row: Translated, name: str, value: Any, pointer: str) -> Document | None:
        if value is None:
            return None
        if not isinstance(value, dict):
            message = _('This takes text by language, as in {"%(code)s": "…"}.')
            raise ValidationError(message % {"code": site_languages()[0]})
        texts = {}
        for code, text in value.items():
            try:
                texts[_language(code)] = clean(row, name, text)
            except ValidationError as error:
                here = f"{pointer}/{_escaped(code)}"
                self.problems.append(Problem(here, " ".join(error.messages)))
        return texts

    def id(self, value: object) -> str | None:
        if value is None:
            return None
        try:
            key = str(UUID(value if isinstance(value, str) else ""))
        except ValueError:
            raise ValidationError(_("An id is a UUID. Leave it out to get a new one.")) from None
        if key in self.ids:
            raise ValidationError(_("Two stages or steps have the same id."))
        self.ids.add(key)
        return key


def _plain(row: Translated, name: str, value: Any) -> Any:
    # Django would read true as 1 minute, and 2.9 as 2.
    is_fraction = isinstance(value, float) and not value.is_integer()
    is_switch = isinstance(row.content_fields[name], BooleanField)
    if is_fraction or isinstance(value, list | dict) or isinstance(value, bool) != is_switch:
        raise ValidationError(_("This is not the right kind of value."))
    # Whether the site has the image is for the write to say: an import goes on without it.
    if traits_of(row.content_fields[name]).picture and isinstance(value, str):
        return value
    value = clean(row, name, value)
    return _language(value) if name == "source_language" else value


def _language(code: str) -> str:
    if code not in stored_languages():
        raise ValidationError(no_such_language(_printable(code)))
    return code


def _no_field(name: str) -> str:
    return _("There is no field “%(name)s”.") % {"name": _printable(name)}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _printable(key: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in key[:100])


def _escaped(key: str) -> str:
    return _printable(key).replace("~", "~0").replace("/", "~1")
