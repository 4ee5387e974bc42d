"""Finds the site's language that a file means, however its tool spells the code."""

from django.utils.translation import gettext as _

from articles.errors import Refused
from articles.languages import no_such_language, site_languages
from readpaths.formats import site_layout

FORMER_CODES = site_layout.FORMER_CODES


def site_language(code: str) -> str:
    if found := site_layout.match_language(code, site_languages()):
        return found
    raise Refused(no_such_language(code[:40]))


class LanguageNeeded(Refused):
    """Each door adds how to choose one."""


def file_language(declared: str, chosen: str) -> str:
    codes = {site_language(code) for code in (declared, chosen) if code}
    if not codes:
        raise LanguageNeeded(_("The file does not say which language it is for."))
    if len(codes) > 1:
        message = _("The file is for “%(declared)s”, not “%(chosen)s”.")
        raise Refused(message % {"declared": declared, "chosen": chosen})
    return codes.pop()
