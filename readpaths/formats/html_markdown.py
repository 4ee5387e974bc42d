"""Turns a post's HTML into Markdown that shows the same.

For what each blog writes in its own way, there are tags of our own: `<callout folded="Title">`,
`<formula>`, and `<footnote-mark name="a">` with its `<footnote name="a">`.
"""

import re
from collections.abc import Callable
from html import escape as escape_html
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement
from markdownify import MarkdownConverter

from readpaths.formats.markdown_text import (
    SPECIAL,
    STARTS_A_BLOCK,
    blockquote,
    escape,
    fence_for,
    link,
    list_item,
)

BLOCK = re.compile(
    r"p|div|h[1-6r]|br|[oud]l|li|d[dt]|pre|blockquote|fig\w+|address|section|details|summary"
    r"|table|caption|col|colgroup|thead|tbody|tfoot|t[rdh]|callout|footnote|formula"
)
# Taken out of the text, as each removal from the tree costs as much as the post is long.
COMMENT = re.compile(r"\n?<!-- /?wp:.*?(?:-->\s*|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
BARE_URL = re.compile(r"\s*(https?://[^\s<>]+)\s*")
CODE_LANGUAGE = re.compile(r"(?:language-|lang-|brush:\s*)([\w+#-]+)")
PLAYERS = ["iframe", "video", "audio", "embed", "object"]
# Markdown has no way to write these, and lets them through as they are.
KEPT = {"sub", "sup", "kbd", "ins", "mark", "u", "q", "cite"}
_ID = re.compile(r"[\w.:-]+")


def to_markdown(
    markup: str,
    address: Callable[[str], str],
    *,
    by_lines: bool,
    prepare: Callable[[BeautifulSoup], None] | None = None,
) -> str:
    """`address` gives each link its new target. `by_lines` is for text typed without `<p>`.

    `prepare` may change the tree first.
    """
    soup = BeautifulSoup(f"<div>{COMMENT.sub('', markup)}</div>", "html.parser")
    for unseen in soup(["script", "style"]):
        unseen.extract()
    if prepare:
        prepare(soup)
    _number_footnotes(soup)
    _keep_link_targets(soup)
    _link_players(soup)
    for name, attribute in (("a", "href"), ("img", "src")):
        for tag in soup.select(f"{name}[{attribute}]"):
            tag[attribute] = quote(address(str(tag[attribute]).strip()), safe="%/:?#&=@+,;!$*'")
    for text in soup(string=re.compile("\n")):
        if not text.find_parent(["pre", "code", "formula"]):
            words = _trimmed(text)
            text.replace_with(*(_lines(soup, words) if by_lines else [words]))
    return _Converter(heading_style="atx", bullets="-").convert_soup(soup).strip()


def _number_footnotes(soup: BeautifulSoup) -> None:
    """A mark without its note stays as it looks, and a note that nothing refers to as text."""
    marks, notes = soup("footnote-mark"), soup("footnote")
    written = {note.get("name") for note in notes}
    names = dict.fromkeys(mark.get("name") for mark in marks if mark.get("name") in written)
    numbers = {name: str(number) for number, name in enumerate(names, 1)}
    for tag in (*marks, *notes):
        if number := numbers.get(tag.get("name")):
            tag["name"] = number
        else:
            tag.name = "p" if tag.name == "footnote" else "sup"
    for note in soup("footnote"):
        soup.append(note)


def _keep_link_targets(soup: BeautifulSoup) -> None:
    """Any element may be what a link within the post leads to. Headings keep their own ids."""
    wanted = {unquote(str(link["href"])[1:]) for link in soup.select("a[href^='#']")}
    for tag in soup.select(":is(a, p, span, li, div, figure, blockquote)[id], a[name]"):
        if (name := unquote(str(tag.get("id") or tag["name"]))) in wanted and _ID.fullmatch(name):
            target = soup.new_tag("link-target", id=name)
            if tag.name == "a":
                tag.insert_before(target)
            else:
                tag.insert(0, target)


def _link_players(soup: BeautifulSoup) -> None:
    for player in soup(PLAYERS):
        sources = (each.get("src") or each.get("data") for each in (player, *player("source")))
        if url := next(filter(None, sources), None):
            anchor = soup.new_tag("a", href=str(url), string=str(player.get("title") or url))
            player.replace_with(anchor)
            anchor.wrap(soup.new_tag("p"))


def _trimmed(text: NavigableString) -> str:
    """Line ends beside a block mean nothing."""
    words = str(text)
    if _is_block(text.previous_sibling or text.parent):
        words = words.lstrip()
    if _is_block(text.next_sibling or text.parent):
        words = words.rstrip()
    return words


def _lines(soup: BeautifulSoup, words: str) -> list[PageElement | str]:
    """A blank line starts a paragraph, and a line end is a break."""
    gaps = {0: "", 1: "br"}
    return [
        soup.new_tag(name) if (name := gaps.get(part.count("\n"), "gap")) else part
        for part in re.split(r"(\n\s*)", words)
    ]


def _is_block(element: PageElement | None) -> bool:
    return isinstance(element, Tag) and bool(BLOCK.fullmatch(element.name))


def _emphasis(mark: str, name: str) -> Callable[..., str]:
    def convert(_self: object, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "_noformat" in parent_tags or not (words := text.strip()):
            return text
        # Markdown's marks fail between punctuation and a letter, and across paragraphs.
        after, before = el.next_sibling, el.previous_sibling
        touches_end = after and after.get_text()[:1].strip() and not words[-1].isalnum()
        touches_start = before and before.get_text()[-1:].strip() and not words[0].isalnum()
        start, end = (f"<{name}>", f"</{name}>") if touches_end or touches_start else (mark, mark)
        parts = (f"{start}{part.strip()}{end}" for part in words.split("\n\n") if part.strip())
        return text.replace(words, "\n\n".join(parts), 1)

    return convert


class _Converter(MarkdownConverter):
    convert_b = convert_strong = _emphasis("**", "strong")
    convert_i = convert_em = _emphasis("*", "em")
    convert_s = convert_del = convert_strike = _emphasis("~~", "del")

    def escape(self, text: str, parent_tags: set[str]) -> str:
        if "a" not in parent_tags and (url := BARE_URL.fullmatch(text)):
            return text.replace(url[1], f"<{url[1]}>")
        text = SPECIAL.sub(r"\\\g<0>", text.replace("\n", " "))
        words = text.lstrip()
        return text.removesuffix(words) + (words and STARTS_A_BLOCK.sub(r"\1\\", words))

    def get_conv_fn(self, tag_name: str) -> Any:
        if tag_name in KEPT:
            return self.keep
        return super().get_conv_fn(tag_name)  # type: ignore[misc]

    def keep(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if "_noformat" in parent_tags else f"<{el.name}>{text}</{el.name}>"

    def convert_gap(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "_inline" in parent_tags:
            return f" {text} "
        return f"\n\n{text.strip()}\n\n" if text.strip() else "\n\n"

    convert_dd = convert_figure = convert_address = convert_summary = convert_gap

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        name, words = unquote(str(el.get("id", ""))), el.get_text().strip()
        is_implied = name == re.sub(r"[^\w-]", "", words.lower().replace(" ", "-"))
        if _ID.fullmatch(name) and words and not is_implied and "_inline" not in parent_tags:
            text = f"{text.strip()} {{#{name}}}"
        return str(super().convert_hN(n, el, text, parent_tags))  # type: ignore[misc]

    def convert_link_target(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return (
            "" if "_noformat" in parent_tags else f'<a id="{escape_html(str(el.get("id")))}"></a>'
        )

    def convert_footnote_mark(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"[^{el['name']}]"

    def convert_footnote(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n[^{el['name']}]:{list_item('   ', text.strip())[3:]}\n\n"

    def convert_callout(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        head = f"[!NOTE]- {escape(str(el['folded']))}" if el.has_attr("folded") else "[!NOTE]"
        quoted = blockquote(f"{head}\n{text.strip()}")
        return f"\n\n{quoted}\n\n"

    def convert_formula(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        fence = fence_for(formula := el.get_text().strip())
        return f"\n\n{fence}math\n{formula}\n{fence}\n\n"

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self.convert_gap(el, self.convert_b(el, text, parent_tags), parent_tags)

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        alt, source = str(el.get("alt", "")), str(el.get("src", ""))
        return f"!{link(alt, source)}" if source else escape(alt)

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        for line_break in el("br"):
            line_break.replace_with("\n")
        code = el.get_text().strip("\n")
        fence = fence_for(code)
        classes = (name for tag in (el, *el("code")) for name in tag.get_attribute_list("class"))
        language = CODE_LANGUAGE.search(" ".join(filter(None, classes)))
        return f"\n\n{fence}{language[1] if language else ''}\n{code}\n{fence}\n\n" if code else ""

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return " " + re.sub(r"\s*\n\s*", " ", text.strip()).replace("|", r"\|") + " |"

    convert_th = convert_td

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Merged cells, and blocks within cells, are beyond a Markdown table."""
        if el.select_one("[colspan], [rowspan], pre, table, ul, ol") or not el.select_one("tr th"):
            # Markdown's marks mean nothing within HTML, so the footnotes' follow the table.
            marks = "".join(f"[^{mark['name']}]" for mark in el("footnote-mark"))
            for mark in el("footnote-mark"):
                mark.name, mark.string, mark.attrs = "sup", str(mark["name"]), {}
            text = str(el).replace("<gap></gap>", "<br>").replace("\n", "&#10;")
            text = re.sub(r"(</t[dh]>)", r"\1 ", text).replace("</tr>", "</tr>\n")
            text += f"\n\n{marks}"
        return f"\n\n{text.strip()}\n\n"
