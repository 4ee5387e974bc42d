from django import template

from readpaths.history import unpublished_changes

register = template.Library()
register.filter(unpublished_changes)
