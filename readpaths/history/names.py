"""What to call the things that a snapshot refers to by id, deleted ones included."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from articles.languages import column, pick, stored_languages
from articles.models import Item, Publishable, Reason, Revision, Snapshot


class Ref(NamedTuple):
    model: type[Item]
    pk: int


def names_of(refs: Iterable[Ref]) -> dict[Ref, str]:
    """In the order given. One query for each model, and one more if some of its rows are gone."""
    refs = list(refs)
    wanted: dict[type[Item], set[int]] = defaultdict(set)
    for ref in refs:
        wanted[ref.model].add(ref.pk)
    names = {model: _names(model, ids) for model, ids in wanted.items()}
    return {ref: names[ref.model][ref.pk] for ref in refs}


def name_in(model: type[Item], content: Snapshot) -> str:
    if model.name_field not in model.translated_fields:
        return str(content[model.name_field])
    texts = content["text"].get(model.name_field, {})
    return pick(texts, get_language(), content.get("source_language")).value


def _names(model: type[Item], ids: set[int]) -> dict[int, str]:
    names = _current_names(model, ids)
    if gone := ids - names.keys():
        last = Revision.objects.filter(kind=model.kind(), item_id__in=gone, reason=Reason.DELETED)
        for pk, content in last.order_by("number").values_list("item_id", "content").iterator(50):
            names[pk] = name_in(model, content)
    return {pk: names.get(pk) or _("(deleted)") for pk in ids}


def _current_names(model: type[Item], ids: set[int]) -> dict[int, str]:
    # Plain values, not instances: there may be 2,000, and their bodies are not needed.
    rows, field = model._default_manager.filter(pk__in=ids), model.name_field
    if field not in model.translated_fields:
        return dict(rows.values_list("pk", field))
    columns = {code: column(field, code) for code in stored_languages()}
    source = ["source_language"] if issubclass(model, Publishable) else []
    names, language = {}, get_language()
    for row in rows.values("pk", *source, *columns.values()):
        texts = {code: row[name] for code, name in columns.items() if row[name]}
        names[row["pk"]] = pick(texts, language, row.get("source_language")).value
    return names
