"""Minutes, dates and links as people type them into cells."""

import datetime
import math
import re
from collections.abc import Iterable
from urllib.parse import quote

from readpaths.formats.files import Unreadable

NOTHING = {"-", "\u2013", "\u2014", "?", "n/a", "#n/a", "na", "none", "null", "tbd"}
NUMBER = r"(\d{1,6}(?:[.,]\d+)?(?:e\+0\d)?)"
DURATION = re.compile(
    rf"(?:~|≈|ca\.|about|approx\.)? ?(?:{NUMBER} ?(?:h|hrs?|hours?|jam)\.?,? ?(?:and )?)?"
    rf"(?:{NUMBER} ?(?:m|mins?|minutes?|menit|mnt|['\u2032])?\.?)?(?: read)?"
)
CLOCK = re.compile(r"(\d{1,4}):([0-5]\d):([0-5]\d)")
THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
TIME_OF_DAY = r"(?:[T ,]+\d\d?:\d\d.*)?"
YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){TIME_OF_DAY}")
YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}){TIME_OF_DAY}")
# How a spreadsheet shows a date from 1954 to 2064 that has lost its format.
SERIAL = re.compile(r"[2-5]\d{4}([.,]\d+)?")
SERIAL_ZERO = datetime.date(1899, 12, 30)
BARE_HOST = re.compile(r"www\.|([a-z\d-]+\.)+([a-z]{2,}/|(com|org|net|io|dev|edu)$)", re.IGNORECASE)
WEB_URL = re.compile(r"https?://\S+", re.IGNORECASE)
_DOI = re.compile(r"(?:doi: ?)?(10\.\d{4,9}/\S+)", re.IGNORECASE)


# One value of a cell that lists several, as in `gpu, "Food, drink"`.
LISTED = re.compile(r'(?:^|[,;|\n]) *(?:"((?:[^"]|"")*+)" *(?=[,;|\n]|$)|([^,;|\n]*))')


def split_list(cell: str) -> list[str]:
    """Empty values stay, so that two cells can be read side by side."""
    cell = cell.strip()
    # Instapaper writes its tags as JSON.
    cell = cell[1:-1] if cell.startswith("[") and cell.endswith("]") else cell
    # The space keeps a first value that is empty.
    return [
        quoted.replace('""', '"') or bare.strip() for quoted, bare in LISTED.findall(f" {cell}")
    ]


def join_list(values: Iterable[str]) -> str:
    return ", ".join(
        '"{}"'.format(value.replace('"', '""')) if re.search(r'[,;|"\[]', value) else value
        for value in values
    )


def read_minutes(text: str, line: int) -> int | None:
    words = " ".join(text.lower().split())
    if words in NOTHING:
        return None
    if clock := CLOCK.fullmatch(words):
        minutes = int(clock[1]) * 60 + int(clock[2]) + int(clock[3]) / 60
    elif (found := DURATION.fullmatch(words)) and found.lastindex and not THOUSANDS.match(words):
        hours, rest = (float(each.replace(",", ".")) for each in found.groups("0"))
        minutes = hours * 60 + rest
    else:
        message = f"“{text[:50]}” is not a clear reading time. Write it like 12, or 1 h 5 min."
        raise Unreadable(message, line)
    return max(1, math.floor(minutes + 0.5)) if minutes else None


def is_day_first(dates: Iterable[str]) -> bool | None:
    """What a column's dates show of their order, if they show one."""
    pairs = [(int(m[1]), int(m[3])) for text in dates if (m := YEAR_LAST.fullmatch(text))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def read_numeric_date(text: str, line: int, day_first: bool | None) -> datetime.date | None:
    if found := YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, found.groups())
        # Reference managers write what they do not know as zeros.
        if not day:
            return None
    elif found := YEAR_LAST.fullmatch(text):
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        if day_first is None and found[2] != "." and day != month:
            message = f"The date “{text}” could start with a day or a month. Write it year first."
            raise Unreadable(message, line)
        if day_first is False:
            day, month = month, day
    elif SERIAL.fullmatch(text):
        return SERIAL_ZERO + datetime.timedelta(days=int(text[:5]))
    else:
        return None
    try:
        return datetime.date(year, month, day)
    except ValueError as error:
        raise Unreadable(f"There is no date “{text}”.", line) from error


def read_link(text: str) -> str:
    link = text.strip().removeprefix("<").removesuffix(">")
    if link.lower() in NOTHING:
        return ""
    if doi := _DOI.fullmatch(link):
        return f"https://doi.org/{quote(doi[1], safe='/():;')}"
    return f"https://{link.lstrip('/')}" if link[:2] == "//" or BARE_HOST.match(link) else link
