"""GitHub's bare links, ended where a writer means them to end."""

import re
from collections.abc import Callable
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

# From the start of an address to a footnote's mark, or to punctuation that no space follows.
_CUT_SHORT = re.compile(
    r"(?:www\.|://)\S{1,2000}?(?=\[\^|[\u3001\u3002\uff01\uff08\uff09\uff0c\uff1a\uff1b\uff1f\u300d])"
)
# As in `pkg@1.2.3` and `git@example.org:repository`.
_NO_MAILBOX = re.compile(r"@(?:v?\d+\.\d|[\w.-]{1,255}+:\S)")


def plugin(parser: MarkdownIt) -> None:
    ruler = parser.use(gfm_autolink_plugin).inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name.startswith("gfm_autolink"):
            ruler.at(name, partial(_bounded, rule))


def _bounded(rule: Callable[[StateInline, bool], bool], state: StateInline, silent: bool) -> bool:
    end = state.posMax
    if silent or _NO_MAILBOX.match(state.src, state.pos, end):
        return False
    if address := _CUT_SHORT.match(state.src, state.pos, end):
        state.posMax = address.end()
    is_link = rule(state, silent)
    state.posMax = end
    return is_link
