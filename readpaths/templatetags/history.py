from django import template
from django.urls import reverse

from articles.actors import Actor
from readpaths.actions.deleted import may_bring_back
from readpaths.history import unpublished_changes
from readpaths.history.compare import MODELS
from readpaths.history.labels import all_unpublished_changes

register = template.Library()
register.filter(unpublished_changes)
register.filter(all_unpublished_changes)


@register.simple_tag(takes_context=True)
def deleted_url(context: template.RequestContext, kind: str) -> str:
    """Empty for those who could not bring anything back."""
    allowed = may_bring_back(Actor(context.request.user), MODELS[kind])
    return reverse(f"admin:{kind}_deleted") if allowed else ""
