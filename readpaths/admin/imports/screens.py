"""Upload, preview, progress and result. An import keeps one address through the last three."""

import json
from copy import copy
from dataclasses import asdict
from typing import Any, cast
from uuid import UUID

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Refused
from articles.models import Article
from readpaths.admin.imports.forms import OptionsForm, UploadForm, in_form_words
from readpaths.exchange import progress, waiting
from readpaths.exchange.preview import preview
from readpaths.exchange.reports import ROWS_KEPT
from readpaths.history import Change
from readpaths.jobs import heartbeat, imports
from readpaths.models import Import, Path

# Each is a field of the form, and Django takes a thousand of those.
STAGES_SHOWN = 900
# The parts of a report that say what an import does.
_OUTCOME = ("path_id", "changes", "stages", "articles", "new", "changed", "left", "disputes")


def may_open(actor: Actor) -> bool:
    return actor.may("change", Path) or actor.may("change", Article)


def start(request: HttpRequest) -> HttpResponse:
    user = _importer(request)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        recent = _own(user).defer("report").order_by("-updated_at")
        return _page(request, "start", form=form, recent=recent[:10])
    if file := form.cleaned_data["file"]:
        upload = waiting.keep(user, file.name, file.read(), is_pasted=False)
    else:
        text = form.cleaned_data["text"]
        upload = waiting.keep(user, _("Pasted text"), text.encode(), is_pasted=True)
    upload.report = asdict(preview(Actor(user), upload))
    upload.save()
    return redirect("admin:import_review", upload.pk)


def review(request: HttpRequest, import_id: UUID) -> HttpResponse:
    upload = get_object_or_404(_own(_importer(request)), pk=import_id)
    is_running = imports.is_running(upload)
    # A job that ended between those two reads has left its result.
    upload.refresh_from_db()
    if upload.is_done or is_running:
        if request.method == "POST":
            return redirect(request.path)
        return _result(request, upload) if upload.is_done else _progress(request, upload)
    form = OptionsForm(request.POST or None, upload, _pasted(upload))
    if not form.is_valid():
        return _preview(request, upload, form)
    _revise(request, upload, form)
    return redirect(request.path)


def _importer(request: HttpRequest) -> User:
    if not may_open(Actor(request.user)):
        raise PermissionDenied
    return cast(User, request.user)


def _own(user: User) -> QuerySet[Import]:
    return Import.objects.filter(user=user, is_unattended=False)


def _pasted(upload: Import) -> str:
    try:
        return waiting.content(upload).decode() if upload.is_pasted else ""
    except Refused:
        return ""


def _revise(request: HttpRequest, upload: Import, form: OptionsForm) -> None:
    """Other text or another kind is previewed first: the ticks were for what was there before."""
    text = form.cleaned_data.get("text", "")
    # Browsers change the line ends.
    is_edited = text.strip().splitlines() != form.initial["text"].strip().splitlines()
    is_other = is_edited or "kind" in form.changed_data
    if is_edited:
        waiting.rewrite(upload, text.encode())
    shown = copy(upload)
    upload.is_articles = form.cleaned_data["kind"] == "articles"
    upload.options = form.options() | {
        "skip_stages": [] if is_other else _unticked(request, upload),
        "skip_articles": [] if is_other else request.POST.getlist("skip"),
    }
    upload.report = asdict(preview(Actor(request.user), upload))
    begin = "confirm" in request.POST and not upload.report["refusal"]
    # Another tab may have replaced the preview that this one shows.
    is_stale = request.POST.get("seen", shown.previewed_at) != shown.previewed_at
    if begin and (is_other or is_stale or not _does_as_shown(upload, shown)):
        begin = False
        upload.report["notice"] = _(
            "Nothing was imported, because the preview was out of date. Check this new one first."
        )
    elif begin:
        upload.report["previewed_at"] = shown.previewed_at
    imports.settle(upload, begin=begin)


def _does_as_shown(upload: Import, shown: Import) -> bool:
    """Other options need no second look as long as the import only adds new items."""
    # As it will be stored, with lists for tuples.
    report = json.loads(json.dumps(upload.report))
    now, before = _chosen(upload), _chosen(shown)
    if now == before:
        return all(report[name] == shown.report.get(name, []) for name in _OUTCOME)
    # Nor does skipping articles, if the rest is as it was shown.
    if now | {"skip_articles": []} == before | {"skip_articles": []}:
        rows = (row for row in report["articles"] if row["fate"] != "skipped")
        is_same = report["changes"] == shown.report.get("changes")
        return is_same and all(row in shown.report.get("articles", []) for row in rows)
    return not (report["changes"] or report["changed"] or ("prune" in now and report["left"]))


def _chosen(upload: Import) -> dict[str, Any]:
    return {name: value for name, value in upload.options.items() if value}


def _unticked(request: HttpRequest, upload: Import) -> list[int]:
    stages, ticked = upload.report.get("stages", [])[:STAGES_SHOWN], request.POST.getlist("stages")
    return [number for number in range(1, len(stages) + 1) if str(number) not in ticked]


def _preview(request: HttpRequest, upload: Import, form: OptionsForm) -> HttpResponse:
    report = _worded(upload)
    if upload.job_id:
        # A job that ends in order, with a result or a refusal, takes its id off the row.
        report["refusal"] = _("Something went wrong. The server's log has the details.")
    skipped = _unticked(request, upload) if form.is_bound else upload.options.get("skip_stages", [])
    stages = report.get("stages", [])[:STAGES_SHOWN]
    context = {"upload": upload, "report": report, "stages": stages, "skipped": skipped}
    chosen = upload.options.get("skip_articles", [])
    context["skipped_articles"] = request.POST.getlist("skip") if form.is_bound else chosen
    return _page(request, "preview", form=form, **context)


def _progress(request: HttpRequest, upload: Import) -> HttpResponse:
    # On SQLite a worker cannot beat while it imports, so progress is a sign of life too.
    noted = progress.read(upload, heartbeat.SILENCE)
    has_worker = bool(noted) or heartbeat.has_worker()
    done, total = noted or (0, 0)
    return _page(request, "progress", upload=upload, has_worker=has_worker, done=done, total=total)


def _result(request: HttpRequest, upload: Import) -> HttpResponse:
    return _page(request, "result", upload=upload, report=_worded(upload))


def _worded(upload: Import) -> dict[str, Any]:
    report: dict[str, Any] = upload.report
    changes, articles = report.get("changes", []), report.get("articles", [])
    return report | {
        "refusal": in_form_words(report.get("refusal", "")),
        "warnings": [in_form_words(warning) for warning in report.get("warnings", [])],
        **_changes_in(report),
        "articles": [row | _changes_in(row) for row in articles],
        "more": report["total"] - len(articles)
        if upload.is_articles and articles
        else len(changes[ROWS_KEPT:]),
    }


def _changes_in(part: dict[str, Any]) -> dict[str, list[Change]]:
    return {
        name: [Change(**change) for change in part.get(name, [])[:ROWS_KEPT]]
        for name in ("changes", "disputes")
    }


def _page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": _("Import"), **context}
    return TemplateResponse(request, f"admin/imports/{name}.html", context)
