"""Sorts a file's entries into articles, and mends or leaves out what the site could not store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from articles.actions.values import UNSTORABLE, clean
from articles.errors import Refused
from articles.languages import default_language, require_language, site_languages
from articles.link_keys import link_key
from articles.models import Article
from articles.models.base import TITLE_LENGTH
from readpaths.actions.documents.shared import listing
from readpaths.formats.entries import Collection, Entry
from readpaths.formats.site_layout import match_language

# Each article's entries, one for each language, by their key.
Groups = Mapping[str, Sequence[Entry]]


def grouped(collection: Collection, language: str, warnings: list[str]) -> Groups:
    language = require_language(language or _declared(collection.language))
    groups: dict[str, dict[str, Entry]] = defaultdict(dict)
    left_out = []
    for entry in (each for each in collection.entries if _mend(each, warnings)):
        entry.language = entry.language or language
        # Tracking parameters make no new article.
        key = link_key(entry.url) if entry.key == entry.url else entry.key
        if entry.language not in site_languages() or entry.language in groups[key]:
            left_out.append(entry.place)
        else:
            groups[key][entry.language] = entry
    if left_out:
        message = _("Left out, as repeats or in a language that the site lacks: %(names)s.")
        warnings.append(message % {"names": listing(left_out)})
    if not any(groups.values()):
        raise Refused(" ".join(warnings))
    return {key: list(group.values()) for key, group in groups.items() if group}


def is_valid(name: str, value: str) -> bool:
    try:
        clean(Article(), name, value)
    except ValidationError:
        return False
    return True


def _declared(tag: str) -> str:
    """The site's language for a tag such as en-US."""
    codes = site_languages()
    if code := match_language(tag.strip() or default_language(), codes, any_region=True):
        return code
    message = _("The file is in “%(code)s”, which this site lacks. Give a --language: %(own)s.")
    raise Refused(message % {"code": tag[:40], "own": ", ".join(codes)})


def _mend(entry: Entry, warnings: list[str]) -> bool:
    """Returns whether anything of the entry is worth keeping."""
    for name in ("title", "author", "category"):
        if isinstance(text := getattr(entry, name), str):
            setattr(entry, name, Truncator(UNSTORABLE.sub("", text)).chars(TITLE_LENGTH, "…"))
            if len(text) > TITLE_LENGTH:
                warnings.append(f"{entry.place}: its {name} was cut to {TITLE_LENGTH} characters.")
    if entry.url and not is_valid("url", entry.url):
        warnings.append(f"{entry.place}: left out, as its link is not valid: {entry.url[:100]}")
        entry.url = ""
        return bool(entry.body)
    return True
