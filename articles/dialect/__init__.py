"""The one Markdown dialect that is stored, as a parser. Its HTML is not safe until sanitised.

With `env["words_only"]`, it leaves out what is no part of the text, such as a callout's label.
"""

from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from articles.dialect import bare_links, blocks, cjk, code, headings, maths, raw_html

parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
parser.use(footnote_plugin, inline=False).use(deflist_plugin)
for _module in (bare_links, blocks, cjk, code, headings, maths, raw_html):
    parser.use(_module.plugin)
