"""Callouts, tabs, tasks, videos and tables."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from django.utils.translation import pgettext_lazy
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin

CALLOUTS = {
    "note": pgettext_lazy("callout", "Note"),
    "tip": pgettext_lazy("callout", "Tip"),
    "important": pgettext_lazy("callout", "Important"),
    "warning": pgettext_lazy("callout", "Warning"),
    "caution": pgettext_lazy("callout", "Caution"),
}
_TASKS = {"done": pgettext_lazy("task", "Done"), "to-do": pgettext_lazy("task", "To do")}
_CALLOUT = re.compile(
    rf"\[!({'|'.join(CALLOUTS)})\]([-+]?)(?:[ \t]+([^\n]*))?(?:\n|$)", re.I | re.A
)
_TASK = re.compile(r"\[([ xX])\][ \t]+")
_EMBED = re.compile(
    r"""<?https?://(?:
        (?:(?:www|m)\.)?youtube\.com/(?:watch\?(?:[^\s&]*&){0,9}v=|shorts/|embed/|live/)[\w-]{11}
        | youtu\.be/[\w-]{11} | (?:www\.)?vimeo\.com/\d+(?:/\w+)? | player\.vimeo\.com/video/\d+
    )(?:[?&#/][^\s<>]*)?>?""",
    re.VERBOSE | re.ASCII,
)
_VIDEO = re.compile(r"\.(mp4|webm)([?#]|$)", re.IGNORECASE)


def plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.after("block", "callouts", _find_callouts)
    parser.core.ruler.after("callouts", "marks", _mark_blocks)
    parser.core.ruler.push("videos", _find_videos)
    parser.use(container_plugin, "tabs", validate=lambda info, _: info.strip() == "tabs")
    parser.use(container_plugin, "tab", validate=lambda info, _: info.split()[:1] == ["tab"])
    parser.add_render_rule("container_tab_open", _open_tab)
    parser.add_render_rule("container_tab_close", lambda *_: "</section>\n")


def with_tick_boxes(safe: str) -> str:
    """Comes after the sanitiser, which lets no input through."""
    for state, label in _TASKS.items():
        if (mark := f'<span class="{state}"></span>') in safe:
            checked = ' checked=""' if state == "done" else ""
            box = f'<input type="checkbox" disabled=""{checked} aria-label="{escape(str(label))}">'
            safe = safe.replace(mark, box)
    return safe


def _find_callouts(state: StateCore) -> None:
    state.tokens[:] = list(_with_callouts(state.tokens, state.env.get("words_only", False)))


def _with_callouts(tokens: list[Token], words_only: bool) -> Iterator[Token]:
    """A quotation whose first line is `[!NOTE] Title` becomes a box, with that line as its head."""
    tags: list[str] = []
    for index, token in enumerate(tokens):
        if token.type == "blockquote_close":
            token.tag = tags.pop()
        yield token
        if token.type != "blockquote_open":
            continue
        has_paragraph = tokens[index + 1].type == "paragraph_open"
        if has_paragraph and (found := _CALLOUT.match(tokens[index + 2].content)):
            opening, inline, closing = tokens[index + 1 : index + 4]
            kind, fold, title = found[1].lower(), found[2], found[3]
            token.tag, head = ("details", "summary") if fold else ("div", "p")
            token.attrSet("class", f"callout callout-{kind}")
            if fold == "+":
                token.attrSet("open", "")
            inline.content = inline.content[found.end() :]
            opening.hidden = closing.hidden = not inline.content
            label = title or ("" if words_only else str(CALLOUTS[kind]))
            yield Token("title_open", head, 1, {"class": "callout-title"}, block=True)
            yield Token("inline", "", 0, content=label, children=[])
            yield Token("title_close", head, -1, block=True)
        tags.append(token.tag)


def _mark_blocks(state: StateCore) -> None:
    tokens = state.tokens
    for before, token, after in zip([None, *tokens], tokens, tokens[1:], strict=False):
        # The content security policy forbids the style attribute that tables come with.
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "align-"))
        if token.type != "paragraph_open":
            continue
        if before and before.type == "list_item_open" and (task := _TASK.match(after.content)):
            before.attrSet("class", "task")
            box = "to-do" if task[1] == " " else "done"
            after.content = f'<span class="{box}"></span> {after.content[task.end() :]}'
        elif _EMBED.fullmatch(after.content):
            token.attrSet("class", "embed")


def _find_videos(state: StateCore) -> None:
    """A video is written like an image."""
    for child in (child for token in state.tokens for child in token.children or ()):
        if child.type == "image" and _VIDEO.search(source := str(child.attrs["src"])):
            alt = escape("".join(each.content for each in child.children or ()))
            child.type, child.children = "html_inline", None
            child.content = f'<video src="{escape(source)}" title="{alt}"></video>'


def _open_tab(_renderer: Any, tokens: Sequence[Token], index: int, *_context: Any) -> str:
    name = tokens[index].info.strip().removeprefix("tab").strip() or "…"
    return f'<section class="tab">\n<p class="tab-name">{escape(name)}</p>\n'
