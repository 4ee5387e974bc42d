"""What the views that scripts call have in common: checked input, and refusals as JSON."""

from collections.abc import Sequence
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.utils.translation import gettext as _

from articles.actions.items import ItemT
from articles.errors import (
    Conflict,
    Forbidden,
    Invalid,
    Missing,
    Problem,
    Refused,
    Unavailable,
    invalid,
)
from readpaths.view_types import View

Id = TypeVar("Id")


def refusals_as_json(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except Conflict as error:
            return JsonResponse(
                {"error": str(error), "theirs": error.clashes[0].theirs}, status=409
            )
        except Refused as error:
            status = 403 if isinstance(error, Forbidden) else 400
            status = 404 if isinstance(error, Http404) else status
            status = 503 if isinstance(error, Unavailable) else status
            return JsonResponse({"error": str(error)}, status=status)

    return answer


class Several(forms.Field):
    """One or more values for `each`: sent under one name, or with spaces between them."""

    widget = forms.MultipleHiddenInput

    def __init__(self, each: forms.Field) -> None:
        super().__init__()
        self.each = each

    def to_python(self, value: Any) -> list[Any]:
        return [self.each.clean(word) for text in value for word in text.split()]


def parse(data: QueryDict, **fields: forms.Field) -> dict[str, Any]:
    form = forms.Form(data)
    form.fields = fields
    if not form.is_valid():
        errors = ((name, text) for name, texts in form.errors.items() for text in texts)
        raise Invalid(*(Problem(f"/{name}", f"{name}: {text}") for name, text in errors))
    return form.cleaned_data


def unsigned(data: QueryDict, name: str, salt: str) -> Any:
    """What an earlier reply gave the screen to hand back."""
    try:
        return signing.loads(data.get(name, ""), salt=salt)
    except signing.BadSignature as error:
        raise invalid(f"/{name}", _("This page is out of date. Reload it.")) from error


def find(model: type[ItemT], pk: int) -> ItemT:
    if item := model._default_manager.filter(pk=pk).first():
        return item
    raise Missing(_("That %(thing)s has been deleted.") % {"thing": model._meta.verbose_name})


def position_after(siblings: Sequence[Id], moved: Id, after: Id | None) -> int:
    """Screens name a neighbour, not an index: that stays true while others rearrange the list."""
    others = [each for each in siblings if each != moved]
    if after is None:
        return 0
    if after not in others:
        raise Missing(_("Someone else has just rearranged this list, so your move was not made."))
    return others.index(after) + 1
