"""GitBook's blocks, which look like Liquid's tags."""

import re
from functools import partial

from readpaths.formats.generators import widgets, writing
from readpaths.formats.generators.base import Generator
from readpaths.formats.generators.manuscript import Manuscript
from readpaths.formats.generators.tags import Tag
from readpaths.formats.generators.templating import fill_tags

_NAMES = "hint|tabs?|embed|content-ref|code|file|stepper|step|columns?"
_BLOCK = re.compile(rf"\{{%\s*+(end)?({_NAMES})(?![\w-])((?:(?!\{{%).){{0,2000}}?)%\}}")


class GitBook(Generator):
    syntax = _BLOCK

    def expand(self, markdown: str, manuscript: Manuscript) -> str:
        return fill_tags(markdown, _BLOCK, manuscript, partial(_restated, manuscript))


def _restated(manuscript: Manuscript, tag: Tag) -> str:
    if tag.name == "content-ref" and tag.inner:
        # It repeats the link inside it.
        return writing.block(tag.inner)
    if tag.name == "code" and (fence := re.match(r"(`{3,})([\w+#-]*)", tag.inner or "")):
        info = writing.fence_info(fence[2], tag.named.get("title", ""))
        return writing.block(fence[1] + info + fence.string[fence.end() :])
    if tag.name == "embed" and not tag.inner and (address := tag.named.get("url")):
        return writing.block(address)
    return widgets.restate(tag._replace(name="embed") if tag.name == "file" else tag, manuscript)
