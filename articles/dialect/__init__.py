"""The one Markdown dialect that is stored, as a parser. Its HTML is not safe until sanitised.

With `env["words_only"]`, it leaves out what is no part of the text, such as a callout's label.
"""

from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from articles.dialect import blocks, cjk, code, headings, maths, raw_html

parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
parser.use(footnote_plugin, inline=False).use(deflist_plugin).use(gfm_autolink_plugin)
for _module in (blocks, cjk, code, headings, maths, raw_html):
    parser.use(_module.plugin)
