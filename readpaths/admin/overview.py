"""The Translations overview: items by languages, with a link into each piece of work."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms, urls
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from articles.actors import Actor
from articles.languages import language_name
from articles.languages.status import State
from articles.models import Item, Publishable
from readpaths.admin.screens import admin_page, page_of
from readpaths.models import Path
from readpaths.upkeep import todo

PER_PAGE = 50

Work = Mapping[type[Item], Sequence[str]]


class Cell(NamedTuple):
    language: str
    name: str
    left: todo.Left
    # Of a path: its articles' titles, which its Translate screen shows too.
    titles: int
    is_source: bool
    url: str


class Filters(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, max_length=200)
    language = forms.ChoiceField(label=_("Language"), required=False)
    kind = forms.ChoiceField(label=_("Kind"), required=False)
    state = forms.ChoiceField(label=_("Status"), required=False)

    def __init__(self, data: Any, work: Work) -> None:
        super().__init__(data)
        self.work = work
        languages = [(code, language_name(code)) for code in todo.languages_in(work)]
        kinds = [(model.kind(), capfirst(model._meta.verbose_name_plural)) for model in work]
        states = [(state.value, state.label) for state in (State.MISSING, State.OUTDATED)]
        states.append(("machine", _("Machine’s, to check")))
        offered: dict[str, list[Any]] = {"language": languages, "kind": kinds, "state": states}
        for name, choices in offered.items():
            self.fields[name].choices = [("", _("All")), *choices]  # type: ignore[attr-defined]

    def worklist(self) -> todo.Worklist:
        """A filter that is not valid is left out, and the page says so."""
        self.full_clean()
        q, language, kind, state = (self.cleaned_data.get(name, "") for name in self.fields)
        work = {
            model: [code for code in codes if language in ("", code)]
            for model, codes in self.work.items()
            if kind in ("", model.kind())
        }
        return todo.Worklist(work, state, q)


def may_open(actor: Actor) -> bool:
    """A translator who has no language yet may too, and is told so."""
    is_translator = actor.user is not None and actor.user.has_perm("articles.translate")
    return is_translator or any(actor.may("change", model) for model in todo.KINDS)


def named_totals(work: Work) -> list[tuple[str, str, todo.Left]]:
    return [(code, language_name(code), left) for code, left in todo.totals(work).items()]


@require_safe
def overview(request: HttpRequest) -> TemplateResponse:
    actor = Actor(request.user)
    if not may_open(actor):
        raise PermissionDenied
    work = todo.work_of(actor)
    filters = Filters(request.GET, work)
    worklist = filters.worklist()
    page = page_of(request, worklist, PER_PAGE)
    codes = todo.languages_in(worklist.work)
    context = {
        "title": _("Translations"),
        "totals": named_totals(work),
        "translates_site": any(not issubclass(model, Publishable) for model in work),
        "filters": filters,
        "columns": {code: language_name(code) for code in codes},
        "page": page,
        "rows": _rows(list(page), codes),
    }
    return admin_page(request, "admin/translations/overview.html", **context)


def _rows(entries: Sequence[todo.Entry], codes: Sequence[str]) -> list[dict[str, Any]]:
    titles = todo.titles_left([item for item, _left in entries if isinstance(item, Path)])
    return [
        {
            "item": entry.item,
            "kind": entry.item._meta.verbose_name,
            "cells": [_cell(entry, code, titles) for code in codes],
        }
        for entry in entries
    ]


def _cell(entry: todo.Entry, code: str, titles: Counter[tuple[int, str]]) -> Cell:
    item, left = entry.item, entry.left.get(code, todo.Left())
    own_titles = titles[item.pk, code] if isinstance(item, Path) else 0
    is_source = isinstance(item, Publishable) and item.source_language == code
    url = f"{_screen(item)}?language={code}{'&left=1' if left or own_titles else ''}"
    return Cell(code, language_name(code), left, own_titles, is_source, url)


def _screen(item: Item) -> str:
    if isinstance(item, Publishable):
        return urls.reverse(f"admin:{item.kind()}_translate", args=[item.pk])
    return urls.reverse("admin:site_translate")


urlpatterns = [urls.path("translations/", overview, name="translations")]
