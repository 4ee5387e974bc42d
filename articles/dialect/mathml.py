"""Fits the converter's MathML to what browsers draw, and reads it back as one line of text."""

import re
import unicodedata
from html import unescape
from xml.etree.ElementTree import Element

# Unicode had some of these letters before it had the alphabets, and left them under older names.
_OLDER_STYLES = {"FRAKTUR": "BLACK-LETTER"}
_ON_ONE_LINE = {
    "mfrac": "{}/{}",
    "mroot": "{1}√{0}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "msup": "{}^{}",
    "munderover": "{}_{}^{}",
}


def fit(element: Element) -> None:
    # The converter holds symbols as references, and its writer would leave `\text{<b>}` unescaped.
    written = element.text or ""
    text = re.sub(r"&#x\w+;", lambda found: unescape(found[0]), written)
    if element.tag == "mi" and text != written and text.isascii():
        # That is how it writes `\mathrm{d}`, which a browser would slant.
        element.attrib.setdefault("mathvariant", "normal")
    if element.tag == "mi" and len(text) > 1 and text.isalpha():
        # A function's name, such as "log", needs the room that an operator gets.
        element.tag = "mo"
        element.attrib |= {"lspace": "0.17em", "rspace": "0.17em"}
    # Chromium knows no variant but "normal".
    if text and element.get("mathvariant", "normal") != "normal":
        style = element.attrib.pop("mathvariant").upper().replace("BOLD-", "BOLD ")
        text = "".join(_styled(character, style) for character in text)
    element.text = text


def _styled(character: str, style: str) -> str:
    letter = re.sub(r"(LATIN|GREEK|LETTER) ", "", unicodedata.name(character, ""))
    for name in (f"MATHEMATICAL {style} {letter}", f"{_OLDER_STYLES.get(style, style)} {letter}"):
        try:
            return unicodedata.lookup(name)
        except KeyError:
            continue
    return character


def on_one_line(element: Element) -> str:
    """Such as "(a+b)/2". Without its marks, a fraction would read as a product."""
    parts = [on_one_line(child) for child in element]
    if element.tag == "msqrt":
        return f"√{_grouped(''.join(parts))}"
    if element.tag in _ON_ONE_LINE:
        return _ON_ONE_LINE[element.tag].format(*map(_grouped, parts))
    return (element.text or "") + {"mtable": "; ", "mtr": " "}.get(element.tag, "").join(parts)


def _grouped(part: str) -> str:
    return part if len(part) == 1 or part.isdigit() else f"({part})"
