from django import template

from readpaths.admin.addresses import editing_url, place_url, public_url
from readpaths.admin.readers import has_readers_tab
from readpaths.web.enhancements import prose_words
from readpaths.web.exports import EXPORTS, Format

register = template.Library()
register.filter(editing_url)
register.filter(has_readers_tab)
register.filter(place_url)
register.filter(public_url)
register.simple_tag(prose_words)


@register.simple_tag
def export_formats(*, of_draft: bool) -> list[Format]:
    return [each for each in EXPORTS.values() if bool(each.draft_name) == of_draft]
