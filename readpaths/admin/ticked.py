"""What can be done with the ticked articles of their list. Each asks on a page of its own."""

import datetime
from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import ORDER_VAR
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy as _lazy

from articles.actions.items import delete, require_unused
from articles.actors import Actor
from articles.admin.fields import input_for
from articles.errors import InUse, Refused
from articles.languages import first_language
from articles.models import Article, Author, Category, Item, Tag
from articles.models.base import TITLE_LENGTH
from readpaths.actions import arranging
from readpaths.actions.filing import file_articles
from readpaths.admin.screens import admin_page
from readpaths.models import Path

_NONE = "none"


@admin.action(description=_lazy("Add to a path…"), permissions=["arrange"])
def add_to_path(_admin: Any, request: HttpRequest, rows: QuerySet[Article]) -> HttpResponse:
    articles = _in_reading_order(request, rows)

    def add(data: dict[str, Any]) -> HttpResponse:
        count = len(arranging.add_articles(Actor(request.user), data["path"], articles))
        if count:
            message = ngettext("Added %(count)s step.", "Added %(count)s steps.", count)
            messages.success(request, message % {"count": count})
        if present := len(articles) - count:
            message = ngettext(
                "%(count)s article was in this path already.",
                "%(count)s articles were in this path already.",
                present,
            )
            messages.info(request, message % {"count": present})
        return redirect("admin:path_outline", data["path"].pk)

    path = forms.ModelChoiceField(
        Path.objects.order_by("-updated_at", "-id"),
        empty_label=None,
        label=_("Path"),
        help_text=_("They go to the end of its last stage."),
    )
    return _ask(request, articles, {"path": path}, add, title=_("Add to a path"), submit=_("Add"))


@admin.action(description=_lazy("Start a path…"), permissions=["start_path"])
def start_path(_admin: Any, request: HttpRequest, rows: QuerySet[Article]) -> HttpResponse:
    articles = _in_reading_order(request, rows)

    def start(data: dict[str, Any]) -> HttpResponse:
        language = first_language([each.source_language for each in articles] or [get_language()])
        values = {"title": {language: data["title"]}, "guide": data["guide"]}
        path = arranging.start_path(Actor(request.user), values, articles)
        return redirect("admin:path_outline", path.pk)

    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH)
    title.widget.attrs.update(dir="auto", autocomplete="off")
    fields = {"title": title, "guide": input_for(Path.content_fields["guide"])}
    return _ask(request, articles, fields, start, title=_("Start a path"), submit=_("Create path"))


@admin.action(description=_lazy("Category, author, tags…"), permissions=["change"])
def file_under(_admin: Any, request: HttpRequest, rows: QuerySet[Article]) -> HttpResponse:
    articles = _as_shown(request, rows)

    def save(data: dict[str, Any]) -> HttpResponse:
        values = {
            name: None if data[name] == _NONE else model(pk=int(data[name]))
            for name, model in (("category", Category), ("author", Author))
            if data[name]
        }
        tags = {"add_tags": data["tags"], "remove_tags": set(data.get("remove_tags", ()))}
        file_articles(Actor(request.user), articles, values, **tags)
        message = ngettext(
            "Saved %(count)s draft. Readers see the change once it is published.",
            "Saved %(count)s drafts. Readers see the changes once they are published.",
            len(articles),
        )
        messages.success(request, message % {"count": len(articles)})
        return redirect(request.get_full_path())

    fields = {
        "category": _choice_among(Category.objects.all(), _("Category")),
        "author": _choice_among(Author.objects.all(), _("Author")),
        "tags": input_for(Article.content_fields["tags"]),
    }
    fields["tags"].label = _("Add tags")
    if in_use := {pk for article in articles for pk in article.tags}:
        fields["remove_tags"] = forms.ModelMultipleChoiceField(
            Tag.objects.filter(pk__in=in_use),
            widget=forms.CheckboxSelectMultiple,
            required=False,
            label=_("Remove tags"),
        )
    title = _("Set category, author or tags")
    return _ask(request, articles, fields, save, title=title, submit=_("Save"))


@admin.action(description=_lazy("Delete…"), permissions=["delete"])
def delete_ticked(_admin: Any, request: HttpRequest, rows: QuerySet[Article]) -> HttpResponse:
    articles, kept = [], []
    for article in _as_shown(request, rows):
        try:
            require_unused(article)
            articles.append(article)
        except InUse as refusal:
            kept.append((article, refusal))

    @transaction.atomic
    def delete_all(_data: dict[str, Any]) -> HttpResponse:
        if kept:
            raise Refused(_("Some have just come into use, so nothing was deleted."))
        for article in articles:
            delete(Actor(request.user), article)
        message = ngettext(
            "Deleted %(count)s article.", "Deleted %(count)s articles.", len(articles)
        )
        messages.success(request, message % {"count": len(articles)})
        return redirect(request.get_full_path())

    page = {"title": _("Delete articles"), "submit": _("Delete"), "deletes": True, "kept": kept}
    return _ask(request, articles, {}, delete_all, **page)


def _ask(
    request: HttpRequest,
    articles: list[Article],
    fields: dict[str, Any],
    act: Callable[[dict[str, Any]], HttpResponse],
    **page: Any,
) -> HttpResponse:
    """Shows the articles and a form. Once that is confirmed and valid, `act` gets its data."""
    form = forms.Form(request.POST if "confirmed" in request.POST else None, label_suffix="")
    form.fields = fields
    for field in list(fields.values())[:1]:
        field.widget.attrs["autofocus"] = True
    if form.is_valid():
        try:
            return act(form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return admin_page(request, "admin/article/ticked.html", form=form, articles=articles, **page)


def _as_shown(request: HttpRequest, rows: QuerySet[Article]) -> list[Article]:
    """Once confirmed, those that the page named, even if some no longer pass the filters."""
    if "confirmed" not in request.POST:
        return list(rows)
    ids = dict.fromkeys(map(int, request.POST.getlist(ACTION_CHECKBOX_NAME)))
    found = Article.for_lists().in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def _in_reading_order(request: HttpRequest, rows: QuerySet[Article]) -> list[Article]:
    """As the editor has sorted the list. Its own order, by the last edit, would suit no path."""
    articles = _as_shown(request, rows)
    if ORDER_VAR in request.GET or "confirmed" in request.POST:
        return articles
    return sorted(articles, key=lambda each: (each.date or datetime.date.max, each.pk))


def _choice_among(items: Iterable[Item], label: str) -> forms.ChoiceField:
    choices = [("", _("Leave as it is")), (_NONE, _("None")), *((i.pk, str(i)) for i in items)]
    return forms.ChoiceField(choices=choices, required=False, label=label)
