"""Finds the site's language that a file means, however its tool spells the code."""

import re

from django.conf.locale import LANG_INFO
from django.utils.translation import gettext as _

from articles.errors import Refused
from articles.languages import no_such_language, site_languages

# Java, on which many translators' tools are built, long kept these.
FORMER_CODES = {"in": "id", "iw": "he"}


def site_language(code: str) -> str:
    """`ja_JP` is `ja`, and `pt` is a site's only Portuguese, but `pt-PT` is never `pt-br`."""
    first, *rest = re.split("[-_@]", code[:40].strip().lower().partition(".")[0])
    tags = [FORMER_CODES.get(first, first), *rest]
    wider = ["-".join(tags[:length]) for length in range(len(tags), 0, -1)]
    aliases = LANG_INFO.get(wider[0], {}).get("fallback", [])
    narrower = [each for each in site_languages() if each.startswith(f"{wider[0]}-")]
    for candidate in (*wider, *aliases, *(narrower if len(narrower) == 1 else [])):
        if candidate in site_languages():
            return str(candidate)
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
