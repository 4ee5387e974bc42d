"""Turns what a browser, a word processor or a spreadsheet put on the clipboard into Markdown."""

import re
from contextlib import suppress

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag

from readpaths.formats.html_markdown import to_markdown

_FORMATTING = (
    "h1, h2, h3, h4, h5, h6, a[href], li, table, img, blockquote, b, strong, i, em, s, del"
)
_CODE_FONT = re.compile(r"font-family:[^;]*(mono(?!type)|courier|consolas|menlo)", re.IGNORECASE)
# Google Docs marks its words with styles alone.
_STYLES = {
    "b": re.compile(r"font-weight:\s*(bold|[6-9]00)"),
    "i": re.compile(r"font-style:\s*italic"),
    "s": re.compile(r"line-through"),
}
_WORD_MARKER = re.compile(r"<!(?:--)?\[if !supportLists\](?:--)?>(.*?)<!(?:--)?\[endif\]-*>", re.S)
_KEPT_ATTRIBUTES = {"href", "src", "alt", "class", "start", "colspan", "rowspan"}


def pasted_markdown(markup: str) -> str | None:
    """None where the clipboard's plain text is the better: it has no formatting, or is code."""
    with suppress(RecursionError, ParserRejectedMarkup):
        soup = BeautifulSoup(_WORD_MARKER.sub(r"<marker>\1</marker>", markup), "html.parser")
        _drop_debris(soup)
        if _is_code(soup):
            return None
        _styles_to_tags(soup)
        _mend_lists(soup)
        _mend_tables(soup)
        if soup.select_one(f"{_FORMATTING}, code, pre"):
            for tag in soup():
                tag.attrs = {k: v for k, v in tag.attrs.items() if k in _KEPT_ATTRIBUTES}
            return to_markdown(str(soup), str, by_lines=False) or None
    return None


def _drop_debris(soup: BeautifulSoup) -> None:
    for tag in soup.select("head, style, script, button, svg, colgroup"):
        tag.extract()
    # An address on the writer's own disk, or a whole image spelt out.
    for image in soup.select("img:not([src^=http])"):
        image.replace_with(str(image.get("alt", "")))
    for link in soup.select(":is(h1, h2, h3, h4, h5, h6) a"):
        if link.get_text().strip("#¶§\u200b ") == "":
            link.extract()


def _is_code(soup: BeautifulSoup) -> bool:
    """An IDE sets all its text in a fixed font, and may make keywords bold."""
    blocks = {id(tag) for tag in (*soup("pre"), *soup(style=_CODE_FONT))}
    texts = (text for text in soup.strings if text.strip())
    return bool(blocks) and all(blocks.intersection(map(id, text.parents)) for text in texts)


def _styles_to_tags(soup: BeautifulSoup) -> None:
    for wrapper in soup.select("b[id^=docs-internal-guid]"):
        wrapper.unwrap()
    for span in soup.select("span[style]:not(:is(h1, h2, h3, h4, h5, h6, th, pre) *)"):
        for name, style in _STYLES.items():
            if style.search(str(span["style"])):
                span.wrap(soup.new_tag(name))


def _mend_lists(soup: BeautifulSoup) -> None:
    """Word's items are paragraphs with a marker. Google Docs nests a list beside its item."""
    for marker in soup("marker"):
        item, kind = marker.find_parent("p"), "ol" if "." in marker.get_text() else "ul"
        marker.extract()
        if item:
            before = item.find_previous_sibling()
            item.name = "li"
            if before and before.name == kind:
                before.append(item)
            else:
                item.wrap(soup.new_tag(kind))
    for inner in soup.select("li + :is(ul, ol)"):
        if item := inner.find_previous_sibling("li"):
            item.append(inner)
    for paragraph in soup.select("li > p:only-of-type"):
        paragraph.unwrap()


def _mend_tables(soup: BeautifulSoup) -> None:
    """A Markdown table needs a heading, and a single cell is no table."""
    for table in soup("table"):
        cells: list[Tag] = table.select("td, th")
        if len(cells) == 1:
            table.replace_with(*cells[0].contents)
        elif row := table.select_one("tr"):
            for cell in row("td"):
                cell.name = "th"
