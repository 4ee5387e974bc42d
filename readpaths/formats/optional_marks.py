"""How outlines and tables say that a step is optional, in each language of the readers' pages."""

import re

WORDS = (
    *("optional", "opsional", "opcional", "facultatif", "facultative", "optionnel", "optionnelle"),
    *("任意", "اختياري", "اختيارية"),
)
_YES = {*WORDS, "yes", "true", "on", "y", "x", "1", "✓", "✔", "ya", "ja", "sí", "si", "sim", "oui"}
_YES |= {"wahr", "verdadero", "verdadeiro", "vrai", "はい", "○", "نعم"}
_NO = {"no", "false", "off", "n", "0", "-", "required", "tidak", "wajib", "nein", "não", "non"}
_NO |= {"falsch", "falso", "faux", "いいえ", "必須", "لا", ""}

_WORD = f"(?:{'|'.join(WORDS)})"
_BRACKETED = rf"\\?[(（\[]{_WORD}\\?[)）\]]"
# After a colon the note has begun, and its words stay as they are.
_AFTER = re.compile(rf"([*_]{{0,3}})[ \xa0]*([*_]{{0,3}}){_BRACKETED}\2(?![(\[])", re.IGNORECASE)
_BEFORE = re.compile(
    rf"(\[[ x]\] *)?([*_]{{0,3}})(?:{_BRACKETED}\2|{_WORD}(?: ?[:：]\2|\2 ?[:：])) *(?=[*_]*$)",
    re.IGNORECASE,
)


def without_mark(before: str, after: str) -> tuple[str, str] | None:
    """The text on both sides of a link, if one of them has a mark such as "(optional)"."""
    if found := _AFTER.match(after):
        return before, found[1] + after[found.end() :]
    found = _BEFORE.match(before)
    return (before[found.end() :], after) if found else None


def read_optional(cell: str) -> bool | None:
    """None if it is unclear."""
    word = cell.strip().casefold()
    return True if word in _YES else False if word in _NO else None
