"""Shows a path's outline."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from articles.actors import Actor
from articles.errors import Invalid
from articles.languages import language_name, site_languages
from articles.models import Status
from readpaths.actions.outline import steps_of
from readpaths.admin.comments import panel_context
from readpaths.admin.outline.languages import translation_state, translation_state_around
from readpaths.admin.outline.library import filter_choices
from readpaths.admin.outline.marks import merged
from readpaths.admin.outline.review import review_state
from readpaths.admin.outline.rows import editing_language, row_context, stage_rows
from readpaths.admin.replies import find, refusals_as_json
from readpaths.history.labels import all_unpublished_changes
from readpaths.models import Path

# Between them, these numbers take every plural form that a language can have.
PLURAL_SAMPLES = (0, 1, 2, 3, 5, 7, 11, 21, 100)
LONG_PATH_STEPS = 100

# The messages that the script fills in, by the name of their data attribute.
WORDS = {
    "stage-number": _("Stage %(number)s"),
    "minutes": _("%(minutes)s min"),
    "at-least": _("at least %(minutes)s min"),
    "step-placed": _("“%(title)s” is now step %(step)s, in stage %(stage)s."),
    "stage-placed": _("“%(title)s” is now stage %(stage)s."),
    "repeat": _("Repeats step %(step)s"),
    "steps-placed": _("%(steps)s are now in stage %(stage)s, from step %(step)s."),
    "removed": _("Removed %(title)s."),
    "selected": _("%(count)s selected"),
    "optional": _("Optional"),
    "made-optional": _("Now optional: %(title)s."),
    "made-required": _("No longer optional: %(title)s."),
    "merged": _("Merged the stages."),
    "replaced": _("Replaced the article."),
    "homeless": _("Someone else has removed or replaced what you were editing. Here is your text."),
}


@require_safe
@ensure_csrf_cookie
def outline(request: HttpRequest, path_id: int) -> HttpResponse:
    if _only_translates(Actor(request.user)) and "language" not in request.GET:
        return redirect("admin:path_translate", path_id)
    try:
        context = _draft(request, path_id)
    except Invalid as error:
        raise BadRequest(error) from error
    context |= {
        "words": WORDS,
        "comments": panel_context(Actor(request.user), context["path"]),
        "library": filter_choices(),
        "is_long": sum(len(stage.steps) for stage in context["stages"]) > LONG_PATH_STEPS,
        "state": state_of(request, context["path"]),
        "languages": {code: language_name(code) for code in site_languages()},
        "step_counts": {
            n: ngettext("%(count)s step", "%(count)s steps", n) for n in PLURAL_SAMPLES
        },
    }
    return render(request, "admin/outline/page.html", admin.site.each_context(request) | context)


@require_safe
@refusals_as_json
def rows(request: HttpRequest, path_id: int) -> HttpResponse:
    """All the stages anew, for a screen that has fallen behind someone else's changes."""
    context = _draft(request, path_id)
    html = render_to_string("admin/outline/stages.html", context)
    return JsonResponse({"html": html, **state_of(request, context["path"])})


@require_safe
@refusals_as_json
def state(request: HttpRequest, path_id: int) -> HttpResponse:
    Actor(request.user).require_view(Path)
    return JsonResponse(state_of(request, find(Path, path_id)))


def state_of(request: HttpRequest, path: Path, step_id: UUID | None = None) -> dict[str, Any]:
    """After an edit of one step, `judged` may name the only rows whose translations it marks."""
    actor, draft = Actor(request.user), path.snapshot()
    context = {"path": path, "item": path, "changes": all_unpublished_changes(path, draft)}
    to_review, review_card = review_state(actor, path)
    nearby = step_id and translation_state_around(actor, path, draft, str(step_id))
    to_translate, languages_card, judged = nearby or (*translation_state(actor, path), None)
    return {
        "version": version_of(path),
        "status": render_to_string("admin/path/status.html", context),
        "unpublished": render_to_string("admin/history/unpublished.html", context, request),
        "languages": languages_card,
        "review": review_card,
        "marks": merged(to_review, to_translate),
        "judged": judged,
    }


def version_of(path: Path) -> str:
    """Changes with all that the rows show, which includes their articles."""
    articles = steps_of(path).aggregate(
        edited=Max("article__updated_at"),
        drafts=Count("pk", filter=Q(article__status=Status.DRAFT)),
    )
    return f"{path.updated_at} {articles['edited']} {articles['drafts']}"


def _only_translates(actor: Actor) -> bool:
    """Links to a path lead here, where a translator could only look."""
    return not actor.may("change", Path) and bool(actor.languages(Path))


def _draft(request: HttpRequest, path_id: int) -> dict[str, Any]:
    actor = Actor(request.user)
    actor.require_view(Path)
    path = find(Path, path_id)
    language = editing_language(request, path)
    return {**row_context(actor, path, language), "stages": stage_rows(path, language)}
