"""Writes XLIFF 1.2, and reads 1.2 and 2.0."""

import itertools
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError
from xml.sax.saxutils import escape, quoteattr

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from readpaths.formats.catalogue import Catalogue, Entry, stamp_in
from readpaths.formats.files import Unreadable
from readpaths.formats.xliff_inline import marked_up, plain_text
from readpaths.formats.xml_text import xml_safe

UNTRANSLATED = {"new", "needs-translation", "initial"}


def write_xliff(catalogue: Catalogue) -> str:
    """Each document is a <file>, because each has a source language of its own."""
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">',
    ]
    grouped = itertools.groupby(catalogue.entries, lambda e: (e.document, e.source_language))
    for (document, source), entries in grouped:
        languages = f'source-language="{source}" target-language="{catalogue.language}"'
        lines += [f'  <file original={quoteattr(document)} {languages} datatype="plaintext">']
        lines += ["    <body>", *(f"      {line}" for e in entries for line in _unit_lines(e))]
        lines += ["    </body>", "  </file>"]
    return "\n".join([*lines, "</xliff>", ""])


def read_xliff(text: str) -> Catalogue:
    root = _parsed(text)
    named = [root.get("trgLang"), *(file.get("target-language") for file in root.iter("file"))]
    languages = {code.lower(): code for code in named if code}
    if len(languages) > 1:
        raise Unreadable(f"The file mixes languages: {', '.join(languages.values())[:100]}.")
    try:
        return Catalogue(next(iter(languages.values()), ""), list(_entries(root)))
    except RecursionError as error:
        raise Unreadable("The XML is nested too deeply.") from error


def _unit_lines(entry: Entry) -> Iterator[str]:
    state = "needs-review-translation" if entry.is_fuzzy else "translated"
    qualifier = ' state-qualifier="mt-suggestion"' if entry.is_machine else ""
    # An empty target has no state, which someone who types into it would have to change.
    target = f'<target state="{state}"{qualifier}>' if entry.target else "<target>"
    yield f'<trans-unit id={quoteattr(entry.id)} xml:space="preserve">'
    yield f"  <source>{marked_up(entry.source)}</source>"
    yield f"  {target}{marked_up(entry.target)}</target>"
    yield from (f"  <note>{escape(xml_safe(note))}</note>" for note in entry.notes)
    yield "</trans-unit>"


def _parsed(text: str) -> Element:
    """The tree, without XLIFF's own namespaces."""
    try:
        root: Element = fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException as error:
        raise Unreadable("The file has a DTD or entities. Save it without its DOCTYPE.") from error
    except ParseError as error:
        raise Unreadable("The XML is broken or cut short here.", error.position[0]) from error
    for element in root.iter():
        if element.tag.startswith("{urn:oasis:names:tc:xliff:document:"):
            element.tag = element.tag.partition("}")[2]
    if root.tag != "xliff":
        raise Unreadable("This is XML, but not XLIFF.")
    return root


def _entries(parent: Element, *, is_wanted: bool = True) -> Iterator[Entry]:
    for child in parent:
        wanted = child.get("translate", "yes" if is_wanted else "no") != "no"
        if child.tag in ("file", "body", "group"):
            yield from _entries(child, is_wanted=wanted)
        elif child.tag in ("trans-unit", "unit") and wanted:
            yield _entry(child)


def _entry(unit: Element) -> Entry:
    parts = [part for part in unit if part.tag in ("segment", "ignorable")] or [unit]
    codes = {data.get("id", ""): plain_text(data, {}) for data in unit.iterfind("originalData/*")}
    sources = [plain_text(part.find("source"), codes) for part in parts]
    targets = [_target(part, source, codes) for part, source in zip(parts, sources, strict=True)]
    # Each segment that has something to translate, with its translation.
    done = {
        part: target.strip()
        for part, source, target in zip(parts, sources, targets, strict=True)
        if part.tag != "ignorable" and (source + target).strip()
    }
    ordered = sorted(range(len(parts)), key=lambda index: _order(parts[index], index + 1))
    has_target = any(done.values())
    return Entry(
        id=unit.get("id", ""),
        source="".join(sources),
        target="".join(targets[i] or sources[i] for i in ordered) if has_target else "",
        is_fuzzy=has_target and any(not text or _needs_work(part) for part, text in done.items()),
        stamp=stamp_in(note.text or "" for note in unit.iter("note")),
    )


def _target(part: Element, source: str, codes: dict[str, str]) -> str:
    """Tools fill an untranslated target with a copy of its source."""
    text = plain_text(part.find("target"), codes)
    return "" if text == source and _state(part) in UNTRANSLATED else text


def _state(part: Element) -> str:
    target = part.find("target")
    return part.get("state") or ("" if target is None else target.get("state", ""))


def _needs_work(part: Element) -> bool:
    state, approved = _state(part), part.get("approved")
    segments = part.iterfind("target/mrk[@mtype='seg']")
    if any(not len(segment) and not segment.text for segment in segments):
        return True
    if not state or approved == "yes":
        return approved == "no"
    return state in UNTRANSLATED or state.startswith("needs-")


def _order(part: Element, default: int) -> int:
    target = part.find("target")
    order = "" if target is None else target.get("order", "")
    return int(order) if order.isdecimal() and len(order) < 10 else default
