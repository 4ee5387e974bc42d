"""The site's languages, and the text of one field in each of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import get_language_info, to_locale
from django.utils.translation import gettext as _
from modeltranslation.utils import build_localized_fieldname

from articles.errors import invalid

# One field's text by language code. Only languages that have text are in it.
Texts = dict[str, str]


def default_language() -> str:
    return settings.LANGUAGE_CODE


def site_languages() -> list[str]:
    """The languages that readers and editors see, the default first."""
    return [code for code, _name in settings.LANGUAGES]


def stored_languages() -> list[str]:
    """The languages that have columns: the site's, then the retired ones."""
    return list(settings.MODELTRANSLATION_LANGUAGES)


def retired_languages() -> list[str]:
    """The languages whose text is kept, but shown to no one."""
    return [code for code in stored_languages() if code not in site_languages()]


def on_site(codes: Iterable[str]) -> list[str]:
    """Those of `codes` that the site shows, in the site's order."""
    wanted = set(codes)
    return [code for code in site_languages() if code in wanted]


def no_such_language(*codes: str) -> str:
    message = _("This site has no language “%(code)s”. It has: %(codes)s.")
    return message % {"code": "”, “".join(codes), "codes": ", ".join(site_languages())}


def require_language(code: str, pointer: str = "") -> str:
    if code not in site_languages():
        raise invalid(pointer, no_such_language(code))
    return code


def first_language(codes: Iterable[str]) -> str:
    """The source language of a new item that has text in these."""
    found = list(codes)
    return found[0] if found and default_language() not in found else default_language()


def language_name(code: str) -> str:
    """The language's name for itself, as in "Bahasa Indonesia"."""
    name = str(get_language_info(code)["name_local"])
    return name[0].upper() + name[1:]


def language_tag(code: str) -> str:
    """As BCP 47 spells it, for markup and headers: "pt-BR" and "zh-Hans"."""
    return code if code == "x-default" else to_locale(code).replace("_", "-")


def direction(code: str) -> str:
    return "rtl" if get_language_info(code)["bidi"] else "ltr"


def column(field: str, language: str) -> str:
    """Never build this name by hand: Indonesian `title` is `title_ind`, not `title_id`."""
    return build_localized_fieldname(field, language)


@dataclass(frozen=True, slots=True)
class Text:
    """A field's text for one reader, and the language that it turned out to be in."""

    value: str
    language: str

    def __str__(self) -> str:
        return self.value

    def __bool__(self) -> bool:
        return bool(self.value)


def pick(texts: Mapping[str, str], language: str, source: str | None = None) -> Text:
    """The text in `language`, else in `source`; with no source, the default's, else any."""
    if language in texts:
        return Text(texts[language], language)
    for code in (source,) if source else site_languages():
        if code in texts:
            return Text(texts[code], code)
    return Text("", language)
