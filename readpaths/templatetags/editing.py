from django import template

from readpaths.admin.addresses import editing_url, place_url, public_url

register = template.Library()
register.filter(editing_url)
register.filter(place_url)
register.filter(public_url)
