"""The operator's translations of the interface: .po files in the data folder's `locale/`."""

import gettext
import io
import re
from collections import defaultdict
from pathlib import Path

import polib
from django.conf import settings
from django.conf.locale import LANG_INFO
from django.core.management import CommandError
from django.utils.translation import to_language, to_locale
from django.utils.translation.reloader import translation_file_changed
from django.utils.translation.trans_real import DjangoTranslation

PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[sd]|%")


def compile_catalogues() -> None:
    """Leaves the compiled folder holding just what the operator's files say."""
    folder = settings.COMPILED_LOCALE_DIR
    wanted = {
        folder / to_locale(code) / "LC_MESSAGES/django.mo": catalogue.to_binary()
        for code, catalogue in _own_catalogues().items()
    }
    for file in {*folder.rglob("*.mo"), *wanted}:
        if file not in wanted:
            file.unlink()
        elif not file.exists() or file.read_bytes() != wanted[file]:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.with_suffix(".new").write_bytes(wanted[file])
            file.with_suffix(".new").replace(file)
        else:
            continue
        translation_file_changed(None, file)


def blank_catalogue(code: str, *, admin: bool) -> polib.POFile:
    """Every string of the interface, with as many plural forms as the language has."""
    blank = polib.POFile()
    blank.metadata = _headers(code)
    forms = int(re.findall(r"nplurals\s*=\s*(\d+)", blank.metadata["Plural-Forms"])[0])
    folders = [settings.READERS_LOCALE_DIR, *([settings.EDITORS_LOCALE_DIR] if admin else [])]
    # The Indonesian catalogues are complete, and so serve as the list of strings.
    files = (polib.pofile(str(folder / "id/LC_MESSAGES/django.po")) for folder in folders)
    entries = {
        each.msgid_with_context: each for file in files for each in file if not each.obsolete
    }
    for entry in entries.values():
        entry.msgstr = ""
        entry.msgstr_plural = dict.fromkeys(range(forms), "") if entry.msgid_plural else {}
        blank.append(entry)
    return blank


def _headers(code: str) -> dict[str, str]:
    plurals = DjangoTranslation(code).info().get("plural-forms", "nplurals=2; plural=(n != 1);")
    return {
        "Language": to_locale(code),
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": plurals,
    }


def _own_catalogues() -> dict[str, polib.POFile]:
    catalogues: dict[str, polib.POFile] = defaultdict(polib.POFile)
    for file in sorted(settings.OWN_LOCALE_DIR.rglob("[!.]*.po")):
        try:
            code = _language_of(file)
            own = _read(file, code)
        except (OSError, ValueError, LookupError) as error:
            raise CommandError(f"{file} cannot be used: {error}") from error
        catalogues[code].metadata = own.metadata
        catalogues[code].extend(own.translated_entries())
    return catalogues


def _language_of(file: Path) -> str:
    """From `pt-br.po`, or from gettext's usual `pt_BR/LC_MESSAGES/django.po`."""
    code = to_language(file.relative_to(settings.OWN_LOCALE_DIR).parts[0].removesuffix(".po"))
    if code not in LANG_INFO:
        raise ValueError("name it after its language, as in ko.po or pt-br.po.")
    return code


def _read(file: Path, code: str) -> polib.POFile:
    catalogue = polib.pofile(str(file))
    plurals = catalogue.metadata.get("Plural-Forms")
    catalogue.metadata = _headers(code) | ({"Plural-Forms": plurals} if plurals else {})
    catalogue.encoding = "utf-8"
    try:
        gettext.GNUTranslations(io.BytesIO(catalogue.to_binary()))
    except (ValueError, LookupError) as error:
        raise ValueError("its Plural-Forms header is not valid.") from error
    for entry in catalogue.translated_entries():
        _check_placeholders(entry)
    return catalogue


def _check_placeholders(entry: polib.POEntry) -> None:
    """One that the original lacks would fail on every page that shows the string."""
    if not (known := set(PLACEHOLDER.findall(entry.msgid + entry.msgid_plural))):
        return
    for text in (entry.msgstr, *entry.msgstr_plural.values()):
        if unknown := set(PLACEHOLDER.findall(text)) - known - {"%%"}:
            raise ValueError(
                f"the translation of “{entry.msgid}” has “{min(unknown)}”, which that lacks. "
                "Copy placeholders as they are, and write a percent sign as %%."
            )
