"""What the names above a table's columns mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from readpaths.formats.optional_marks import WORDS

# What people call the common fields, by each one's place in a row; `add_column` brings the rest.
# An export uses the first name and this order. Where a table has several names of one field, the
# earliest here wins. A star marks text by language.
_FIELDS = """
stage.title*: stage, stage title, stage name, section, chapter, module, part, unit, week, phase,
  group, folder, topic, tahap, bagian, bab
article.title*: title, article title, step title, page title, name, article, step, headline,
  resource, reading, lesson, judul
article.url*: url, link, article url, article link, address, web address, href, uri, hyperlink,
  website, urls, links, tautan
step.note*: note, notes, step note, why, why read, comment, comments, annotation, remarks,
  description, catatan, keterangan
article.category.name*: category, category name, type, kategori
article.tags.name*: tags, tag, manual tags
article.minutes: minutes, min, mins, reading time, read time, reading minutes, duration, time,
  length, estimated time, menit, durasi
article.date: date, published, date published, published on, publication date, tanggal
article.author.name: author, author name, authors, by, writer, penulis
article.summary*: summary, article summary, excerpt, abstract, abstract note, ringkasan
article.doi: doi
stage.number: stage number
stage.summary*: stage summary, stage description
path.guide.title*: guide title, guide
"""
_LINES = [line.split(": ") for line in _FIELDS.replace(",\n  ", ", ").strip().splitlines()]
NAMES = {field.rstrip("*"): names.split(", ") for field, names in _LINES}
OPTIONAL = "step.optional"
NAMES[OPTIONAL] = list(WORDS)
TRANSLATED = {field.rstrip("*") for field, _names in _LINES if field.endswith("*")}
FIELD_BY_NAME = {name: field for field, names in NAMES.items() for name in names}
TITLE, URL, MINUTES = "article.title", "article.url", "article.minutes"
# No field of an article: it stands in for a missing URL.
DOI = "article.doi"

UNIT = re.compile(r" (in )?(min|mins|minutes|menit|optional|required)$")
CONTINUED = re.compile(r"(.+) \+(\d{1,3})")


@dataclass(frozen=True)
class Column:
    field: str
    # "" for the table's main language, and for what has none.
    language: str = ""
    # Text too long for a spreadsheet's cell goes on in further columns, counted from 1.
    part: int = 0

    @property
    def heading(self) -> str:
        language = f" ({self.language})" if self.language else ""
        return NAMES[self.field][0] + language + (f" +{self.part}" if self.part else "")


def add_column(field: str, names: Sequence[str], *, is_translated: bool) -> None:
    """The first of `names` is the field's own heading, which wins over another's synonym."""
    NAMES[field] = list(dict.fromkeys([names[0], *NAMES.get(field, ()), *names]))
    FIELD_BY_NAME.update(dict.fromkeys(names, field))
    if is_translated:
        TRANSLATED.add(field)


def read_heading(heading: str, languages: Mapping[str, str]) -> tuple[Column, int] | None:
    """The column, and how far down its field's names the heading is."""
    if len(heading) > 80 or re.match(r"\s*([#>|<\[]|[-*+] )", heading):
        return None
    continued = CONTINUED.fullmatch(heading.strip())
    heading, part = (continued[1], int(continued[2])) if continued else (heading, 0)
    words = words_of(heading)
    for name in (words, UNIT.sub("", words)):
        if field := FIELD_BY_NAME.get(name):
            return Column(field, "", part), NAMES[field].index(name)
    for gap in re.finditer(" ", words):
        name, language = words[: gap.start()], languages.get(words[gap.end() :])
        if language and (field := FIELD_BY_NAME.get(name)) and field in TRANSLATED:
            return Column(field, language, part), NAMES[field].index(name)
    return None


def words_of(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()))
