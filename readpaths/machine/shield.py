"""Takes the words out of a text, and puts their translation back in the same place.

A service never sees Markdown. It gets the words of one paragraph, heading or cell as a passage of
XML, in which `<x1/>` stands for what must not change, and `<g2>…</g2>` for emphasis or a link.
"""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from articles.dialect import parser
from articles.dialect.blocks import CALLOUTS
from readpaths.machine.client import Unusable

MARK = re.compile(r"<(/?[xg]\d+) ?/?>")
# What a browser shows as written, or not at all; then any other tag.
HTML = (
    r"(?is:<!--.*?(?:-->|\Z)"
    r"|<(?P<element>code|kbd|math|pre|samp|script|style|svg|textarea|tt|var)\b.*?"
    r"(?:</(?P=element)>|\Z)"
    r"""|</?[a-z!?](?:"[^"<]*"|[^<>])*+>)"""
)
_IN_HTML = re.compile(rf"(?:(?:\n\s*)?{HTML}(?:\s*\n\s*)?)+|&#?\w+;")
_VERBATIM = re.compile(HTML)
_ADDRESS = r"(?a:(?:\b[a-z]{2,20}://|\bwww\.|[\w.+-]{1,64}@(?=[\w-]+\.\w))[!-;=?-~]*[\w/=#])"
# Code that has no backticks, as in src/lib.rs and snake_case.
_NAME = r"(?a:(?<![\w./-])(?=[\w./-]*?\w_\w|[\w.-]*+/[\w./-]*?\w\.[a-z])[\w./-]*\w)"
_UNSPACED = "\u0e00-\u0eff\u2e80-\ud7af\uff00-\uff9f"
_LETTER = rf"[^\W{_UNSPACED}]"
_OPENING = re.compile(rf"(?i)\[!(?:{'|'.join(CALLOUTS)})\][-+]?(?=\s|$)|\[[ x]\](?=\s)")
# One of plain words, with no markup of its own.
_LABEL = re.compile(r"\[([^\W\d_](?:[^\W_]|[\s,.'’-])*+)\]")
_OWN_ID = re.compile(r"(?<!\\)\{ ?#[^\s{}]+ ?\}$")
_ORDINAL = re.compile(r"^(\d{1,9})([.)] )")


class _AnyLabel(dict[str, Any]):
    def get(self, label: str, default: Any = None) -> Any:
        return super().get(label, {"href": label, "title": ""})


def open_ended() -> dict[str, Any]:
    """A parser's `env` in which every `[label]` is a link: another paragraph may define it."""
    return {"references": _AnyLabel()}


class _Span(NamedTuple):
    start: int
    end: int
    # 1 opens a pair, and -1 closes it.
    nesting: int = 0
    # What comes back, if not what stood there.
    written: str = ""


@dataclass
class Passage:
    start: int
    end: int
    # What a line begins with, within a quotation or a list.
    margin: str = ""
    is_markdown: bool = False
    sent: str = ""
    marks: dict[str, str] = field(default_factory=dict)

    def restored(self, answer: str) -> str:
        # An HTML parser writes `<x1/>` as `<x1></x1>`, and no emphasis may begin with a space.
        answer = re.sub(r"<(x\d+)>\s*</\1>", r"<\1/>", answer)
        answer = re.sub(r"((?:<g\d+>)+)( +)", r"\2\1", answer)
        answer = re.sub(r"( +)((?:</g\d+>)+)", r"\2\1", answer)
        parts = MARK.split(re.sub(" +", " ", answer).strip())
        if sorted(parts[1::2]) != sorted(self.marks) or re.search(r"<(g\d+)></\1>", answer):
            raise Unusable(_("Code, a link or emphasis was lost or repeated."))
        if not _is_nested(parts[1::2]):
            raise Unusable(_("Links or emphasis came back in a tangle."))
        parts[::2] = map(html.unescape, parts[::2])
        marks = self._fitted(parts)
        parts[1::2] = [marks[name] for name in parts[1::2]]
        if self.is_markdown and not _ORDINAL.match(self.sent):
            # As in the German "1. Mai", which would begin a list.
            parts[0] = _ORDINAL.sub(r"\1\\\2", parts[0])
        return "".join(parts).replace("\n", "\n" + self.margin)

    def _fitted(self, parts: list[str]) -> dict[str, str]:
        """The marks, for a language that sets no space beside them."""
        marks = dict(self.marks)
        for before, name, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            outside = after[:1] if name[0] == "/" else before[-1:]
            if name[0] != "x" and marks[name] in {"_", "__"} and outside.isalnum():
                pair = name.lstrip("/")
                marks[pair] = marks[f"/{pair}"] = "*" * len(marks[name])
            elif name[0] == "x" and re.match(_ADDRESS, marks[name]):
                left, right = (" " if c.isalnum() else "" for c in (before[-1:], after[:1]))
                marks[name] = left + marks[name] + right
        return marks


def labels_in(text: str, document: str) -> tuple[str, ...]:
    """Each `[label]` of `text` that is a link, since the `document` around it defines that."""
    found = {normalizeReference(each) for each in _LABEL.findall(re.sub(r"\n[ >]*", " ", text))}
    return tuple(sorted(found & _defined_in(document))) if found else ()


@lru_cache(maxsize=8)
def _defined_in(document: str) -> frozenset[str]:
    env: dict[str, Any] = {}
    parser.block.parse(re.sub(r"\r\n?", "\n", document), parser, env, [])
    return frozenset(env.get("references", ()))


def passages_of(
    text: str, *, is_markdown: bool, terms: Mapping[str, str], labels: Sequence[str] = ()
) -> list[Passage]:
    """In order. Each of `terms` is hidden too, and comes back as what it maps to."""
    found = []
    for passage, content, spans in _in_markdown(text) if is_markdown else _in_lines(text):
        spans = _with_html_paired(content, list(_with_labels_opened(content, spans, labels)))
        _mark(passage, content, sorted([*spans, *_fixed_words(content, spans, terms)]))
        if any(map(str.isalpha, words_of(passage.sent))) or _has_term(passage, terms):
            found.append(passage)
    return found


def with_translations(text: str, passages: Sequence[Passage], answers: Sequence[str]) -> str:
    parts, end = [], 0
    for passage, answer in zip(passages, answers, strict=True):
        parts += [text[end : passage.start], passage.restored(answer)]
        end = passage.end
    return "".join(parts) + text[end:]


def words_of(passage: str) -> str:
    return html.unescape(MARK.sub(" ", passage)).strip()


def terms_in(texts: Iterable[str], glossary: Mapping[str, str]) -> dict[str, str]:
    everything = " ".join(" ".join(texts).casefold().split())
    return {a: b for a, b in glossary.items() if a.strip() and a.casefold() in everything}


def _has_term(passage: Passage, terms: Mapping[str, str]) -> bool:
    translated = {b.casefold() for a, b in terms.items() if a != b}
    return any(each.casefold() in translated for each in passage.marks.values())


def _is_nested(names: list[str]) -> bool:
    still_open: list[str] = []
    for name in names:
        if name[0] == "g":
            still_open.append(name)
        elif name[0] == "/" and (not still_open or still_open.pop() != name[1:]):
            return False
    return True


def _with_labels_opened(content: str, spans: list[_Span], labels: Sequence[str]) -> Iterator[_Span]:
    """The words of a lone `[label]` can be translated once it is written `[words][label]`."""
    for span in spans:
        lone = _LABEL.fullmatch(content, span.start, span.end)
        if lone and normalizeReference(lone[1]) in labels:
            yield _Span(span.start, span.start + 1, 1)
            yield _Span(span.end - 1, span.end, -1, f"][{' '.join(lone[1].split())}]")
        else:
            yield span


def _with_html_paired(content: str, spans: list[_Span]) -> list[_Span]:
    """Sent as a pair, `<b>` and `</b>` stay around their words."""
    paired, still_open = list(spans), list[tuple[str, int]]()
    for index, span in enumerate(spans):
        tag = re.fullmatch(r"<(/?)(\w+)[^<>\n]*>", content[span.start : span.end])
        if span.nesting > 0:
            still_open.append(("", index))
        elif span.nesting < 0:
            while still_open.pop()[0]:
                pass
        elif tag and not tag[1] and tag[2] not in {"br", "img"}:
            still_open.append((tag[2], index))
        elif tag and tag[1] and still_open and still_open[-1][0] == tag[2]:
            opening = spans[first := still_open.pop()[1]]
            if content[opening.end : span.start].strip():
                paired[first], paired[index] = (
                    opening._replace(nesting=1),
                    span._replace(nesting=-1),
                )
    return paired


def _mark(passage: Passage, content: str, spans: list[_Span]) -> None:
    parts, still_open, done = [], [], 0
    for number, span in enumerate(spans, 1):
        if span.nesting > 0:
            still_open.append(name := f"g{number}")
        else:
            name = f"/{still_open.pop()}" if span.nesting else f"x{number}"
        passage.marks[name] = span.written or content[span.start : span.end]
        parts.append(html.escape(content[done : span.start], quote=False))
        parts.append(f"<{name}>" if span.nesting else f"<{name}/>")
        done = span.end
    sent = "".join(parts) + html.escape(content[done:], quote=False)
    # A service would take the end of a line for the end of a sentence.
    sent = re.sub("(?<=[\u2e80-\u9fff\uff00-\uff9f])\n(?=[\u2e80-\u9fff\uff00-\uff9f])", "", sent)
    passage.sent = re.sub(r"[ \n]+", " ", sent)


def _fixed_words(content: str, spans: list[_Span], terms: Mapping[str, str]) -> Iterator[_Span]:
    """Addresses, names of files and terms, between `spans`."""
    longest_first = sorted(terms_in([content], terms), key=len, reverse=True)
    choices = [_ADDRESS, _NAME, *map(_as_whole_words, longest_first)]
    pattern = re.compile("|".join(choices), re.IGNORECASE)
    edges = [0, *(edge for span in sorted(spans) for edge in span[:2]), len(content)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        for found in pattern.finditer(content[start:end]):
            term = longest_first[found.lastindex - 1] if found.lastindex else ""
            written = "" if terms.get(term, term) == term else terms[term]
            if found[0][0].isupper() and term[:1].islower():
                written = written[:1].upper() + written[1:]
            yield _Span(start + found.start(), start + found.end(), written=written)


def _as_whole_words(term: str) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, term[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, term[-1]) else ""
    return before + "(" + r"\s+".join(map(re.escape, term.split())) + ")" + after


_Found = Iterator[tuple[Passage, str, list[_Span]]]


def _in_lines(text: str) -> _Found:
    for line in re.finditer(r"\S(?:.*\S)?", text):
        yield Passage(*line.span()), line[0], []


def _in_markdown(text: str) -> _Found:
    tokens: list[Token] = []
    parser.block.parse(text, parser, {}, tokens)
    starts, done = [0, *accumulate(len(line) + 1 for line in text.split("\n"))], 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        is_tab = token.type == "container_tab_open"
        if not token.map or not (is_tab or token.type in {"inline", "html_block"}):
            continue
        content = token.info.strip().removeprefix("tab") if is_tab else token.content
        kind = before.tag if before and token.type == "inline" else ""
        lines = []
        for number, line in enumerate(content.rstrip().split("\n"), token.map[0]):
            within = max(done, starts[number]), starts[number + 1] - 1
            lines.append(_place_of(line, text, *within, is_cell=kind in {"td", "th"}))
            done = lines[-1][1]
        for part in _without_markers(text, lines, kind):
            yield _passage_at(text, part, token.type)


def _place_of(line: str, text: str, start: int, end: int, *, is_cell: bool) -> tuple[int, int]:
    """The parser says only which line of `text` it took `line` from."""
    if is_cell:
        pattern = re.escape(line).replace(r"\|", r"\\\|")
        if found := re.compile(pattern).search(text, start, end):
            return found.span()
    elif (at := text.rfind(line := line.lstrip(" \t"), start, end)) >= 0:
        return at, at + len(line)
    raise Unusable(_("Its Markdown could not be kept safe from the machine."))


def _without_markers(
    text: str, lines: list[tuple[int, int]], kind: str
) -> list[list[tuple[int, int]]]:
    """Leaves out a heading's id, a task's box and a callout's kind, whose title stands alone."""
    if kind.startswith("h") and (own_id := _OWN_ID.search(text, *lines[-1])):
        return [[*lines[:-1], (lines[-1][0], own_id.start())]]
    if kind == "p" and (opening := _OPENING.match(text, *lines[0])):
        first = opening.end(), lines[0][1]
        return [[first], lines[1:]][: len(lines)] if "!" in opening[0] else [[first, *lines[1:]]]
    return [lines]


def _passage_at(
    text: str, lines: list[tuple[int, int]], kind: str
) -> tuple[Passage, str, list[_Span]]:
    whole = "\n".join(text[start:end] for start, end in lines)
    content = whole.strip(" \t")
    start = lines[0][0] + len(whole) - len(whole.lstrip(" \t"))
    end = lines[-1][1] - len(whole) + len(whole.rstrip(" \t"))
    margin = text[text.rfind("\n", 0, lines[-1][0]) + 1 : lines[-1][0]] if lines[1:] else ""
    passage = Passage(start, end, margin, is_markdown=kind == "inline")
    if kind != "html_block":
        return passage, content, _inline_spans(content) if passage.is_markdown else []
    # Indentation matters in `<pre>`, so only the margin that all lines share is taken off.
    content = text[start:end]
    passage.margin = re.sub(
        r"[^>\s]", " ", text[text.rfind("\n", 0, start) + 1 : start]
    ).expandtabs(4)
    if content.count("\n") == content.count("\n" + passage.margin):
        content = content.replace("\n" + passage.margin, "\n")
    else:
        passage.margin = ""
    return passage, content, [_Span(*found.span()) for found in _IN_HTML.finditer(content)]


def _inline_spans(text: str, offset: int = 0) -> list[_Span]:
    """Runs the site's own rules one step at a time, as tokens do not say where they stood."""
    state, rules = StateInline(text, parser, open_ended(), []), parser.inline.ruler.getRules("")
    spans: list[_Span] = []
    delimiters: list[tuple[Token, int]] = []
    while (start := state.pos) < len(text):
        count, pending = len(state.tokens), state.pending
        if not any(rule(state, False) for rule in rules):
            state.pending += text[start]
            state.pos += 1
        new = state.tokens[count:]
        if new and text[start] in "*_~" and new[-1].type == "text":
            end = state.pos
            while end > start:
                end -= len(new[-1].content)
                delimiters.append((new.pop(), end))
        elif new and new[-1].type != "softbreak":
            # A bare address, or a line break, takes its beginning back from the text before it.
            kept = new[0].content if new[0].type == "text" else ""
            spans += _spans_of(state, start - len(pending) + len(kept), new[-1])
    for rule in parser.inline.ruler2.getRules(""):
        rule(state)
    for token, at in delimiters:
        if token.nesting:
            start = at - 1 if token.type == "strong_open" else at
            spans.append(_Span(start, start + len(token.markup), token.nesting))
    return sorted(s._replace(start=s.start + offset, end=s.end + offset) for s in spans)


def _spans_of(state: StateInline, start: int, last: Token) -> list[_Span]:
    text = state.src
    if last.type == "html_inline" and (whole := _VERBATIM.match(text, start)):
        is_closed = whole[0].lower().endswith(f"</{(whole['element'] or '').lower()}>")
        state.pos = whole.end() if is_closed else state.pos
    if last.markup == "$$" and text[start - 1 : start] == "\n":
        # With a space after it, it opens a formula only at the start of a line.
        return [_Span(start - 1, state.pos)]
    if last.type not in {"link_close", "image"} or text[start] not in "![":
        return [_Span(start, state.pos)]
    opened = text.index("[", start) + 1
    closed = parser.helpers.parseLinkLabel(state, opened - 1)
    label, target = text[opened:closed], text[closed : state.pos]
    if label.startswith("^") and not target.startswith("]("):
        # A footnote's mark, and perhaps a second.
        return [_Span(start, state.pos)]
    # The words of a lone `[label]` are its address too.
    if target == "]" or not label.strip() or label != label.strip():
        return [_Span(start, state.pos)]
    closing = _Span(closed, state.pos, -1, f"][{label}]" if target == "][]" else "")
    return [_Span(start, opened, 1), *_inline_spans(label, opened), closing]
