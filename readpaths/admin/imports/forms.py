"""What an editor gives to an import, and says about it."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from articles.actors import Actor
from articles.languages import language_name, site_languages
from articles.models import Article
from articles.models.content import validate_web_url
from readpaths.formats.sources import MAX_BYTES
from readpaths.models import Guide, Import, Path

FLAG = re.compile(
    r"(?<![\w/-])--(title|guide|encoding|language|link-base|update-articles"
    r"|overwrite|prune|old-site)\b(?: URL)?"
)
COMMAND = re.compile(r"(?<= )import_(path|articles)(?=\.(?!\w))")
QUOTED = re.compile(r"(“[^”]*”)")
KINDS = {"path": _("A path"), "articles": _("Articles")}
PATH_ONLY = ["slug", "title", "guide", "link_base", "update_articles"]
# Offered only once a message names their flag.
_ON_DEMAND = ("encoding", "overwrite", "prune")
# Each with a language or two that it is for, in their own words.
_ENCODINGS = {
    "Windows-1252": "English, Français",
    "Windows-1250": "Polski, Čeština",
    "Windows-1251": "Русский",
    "Windows-1253": "Ελληνικά",
    "Windows-1254": "Türkçe",
    "Windows-1255": "עברית",
    "Windows-1256": "العربية",
    "Windows-1257": "Lietuvių, Eesti",
    "Windows-1258": "Tiếng Việt",
    "Macintosh": "English, Français",
    "CP874": "ไทย",
    "CP932": "日本語",
    "CP949": "한국어",
    "GB18030": "简体中文",
    "Big5": "繁體中文",
}
AS_THE_FILE_SAYS = ("", _("As the file says"))


def _text_field(label: Any) -> forms.CharField:
    widget = forms.Textarea({"class": "pasted", "dir": "auto", "spellcheck": "false"})
    return forms.CharField(label=label, widget=widget, required=False, strip=False)


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("Markdown, JSON, CSV, XLSX, bookmarks, a feed, a blog's export, or a zip."),
        required=False,
    )
    text = _text_field(_("Or paste text"))

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()
        if file and file.size > MAX_BYTES:
            self.add_error("file", _("An import can be at most 100 MB."))
        elif not self.errors and bool(file) == bool(text):
            self.add_error("file", _("Either choose a file or paste text."))


class OptionsForm(forms.Form):
    kind = forms.ChoiceField(label=_("Import as"), choices=list(KINDS.items()))
    slug = forms.ChoiceField(
        label=_("Existing path"),
        help_text=_("The one to update. For a translation, choose its language too."),
        required=False,
    )
    language = forms.ChoiceField(label=_("Language"), required=False)
    encoding = forms.ChoiceField(label=_("Encoding"), required=False)
    title = forms.CharField(
        label=_("Title"), required=False, widget=forms.TextInput({"dir": "auto"})
    )
    guide = forms.ChoiceField(label=_("Guide"), required=False)
    link_base = forms.CharField(
        label=_("Link base"),
        help_text=_("The web address that relative links start from."),
        validators=[validate_web_url],
        widget=forms.URLInput,
        required=False,
    )
    update_articles = forms.BooleanField(label=_("Update existing articles"), required=False)
    old_site = forms.CharField(
        label=_("Old site"),
        help_text=_("Links to this address will lead to the articles here."),
        validators=[validate_web_url],
        widget=forms.URLInput,
        required=False,
    )
    overwrite = forms.BooleanField(label=_("Let the files win conflicts"), required=False)
    prune = forms.BooleanField(label=_("Unpublish what has left"), required=False)
    text = _text_field(_("Pasted text"))

    def __init__(self, data: Any, upload: Import, text: str) -> None:
        kind = "articles" if upload.is_articles else "path"
        super().__init__(data, initial={**upload.options, "kind": kind, "text": text})
        paths = [(path.slug, f"{path} ({path.slug})") for path in Path.for_lists().order_by("slug")]
        guides = [(guide.slug, str(guide)) for guide in Guide.objects.all()]
        languages = [(code, language_name(code)) for code in site_languages()]
        encodings = [(name, f"{name} ({words})") for name, words in _ENCODINGS.items()]
        lists = {"slug": paths, "guide": guides, "language": languages, "encoding": encodings}
        for name, choices in lists.items():
            self.fields[name].choices = [AS_THE_FILE_SAYS, *choices]  # type: ignore[attr-defined]
        if upload.is_articles:
            self.fields = {name: f for name, f in self.fields.items() if name not in PATH_ONLY}
        if not upload.is_pasted:
            del self.fields["text"]
        messages = [upload.report.get("refusal", ""), *upload.report.get("warnings", [])]
        # A big import's preview cannot tell whether it has conflicts, or files that have left.
        unknown = ("overwrite", "prune") if upload.report.get("is_big") else ()
        for name in _ON_DEMAND:
            is_wanted = name in unknown or any(f"--{name}" in each for each in messages)
            if not (is_wanted or name in upload.options):
                del self.fields[name]
        if not Actor(upload.user).may("publish", Article):
            self.fields.pop("prune", None)

    def options(self) -> dict[str, Any]:
        names = [
            "language",
            "old_site",
            *_ON_DEMAND,
            *(PATH_ONLY if self.cleaned_data["kind"] == "path" else []),
        ]
        return {name: value for name in names if (value := self.cleaned_data.get(name))}


def in_form_words(message: str) -> str:
    """Where a message names a command or its flag, names the control that does the same."""
    fields = OptionsForm.base_fields

    def reworded(text: str) -> str:
        text = COMMAND.sub(lambda command: f"“{fields['kind'].label}: {KINDS[command[1]]}”", text)
        return FLAG.sub(lambda flag: f"“{fields[flag[1].replace('-', '_')].label}”", text)

    # What stands in quotes is the file's own text.
    parts = QUOTED.split(message)
    return "".join(part if QUOTED.match(part) else reworded(part) for part in parts)
