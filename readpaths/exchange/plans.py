"""Tells by its content which format a path comes in, and restates it as a plan."""

import re
from functools import partial
from pathlib import PurePath

from articles.errors import Refused
from readpaths.actions.outline import require_within_limits
from readpaths.exchange.documents import plan_document
from readpaths.exchange.options import Contents, Options, Plan, chosen_stages
from readpaths.exchange.outlines import plan_outline
from readpaths.exchange.tables import is_table, plan_table
from readpaths.formats.files import decode, is_json, read_json
from readpaths.formats.outline import read_outline
from readpaths.formats.outline_files import book_title, find_outline, find_page
from readpaths.formats.sources import Source
from readpaths.formats.xml_files import is_xml

NOT_A_PATH = "This is %s, and not a path. Bring it in with import_articles."
LINK_ITEM = re.compile(
    r"^(?: *(?:\d+[.)]|[-*+]) +)?(?:\[(?!.*\]:)(?!.*\]\(#)|https?://)", re.MULTILINE
)


def plan_source(source: Source, options: Options, contents: Contents | None = None) -> Plan:
    """`contents` is filled in as soon as the stages are known, so also before a refusal."""
    if is_table(source):
        return plan_table(source, options, contents)
    name, data = find_outline(source)
    if is_xml(data):
        raise Refused(NOT_A_PATH % "XML, such as a feed or a WordPress export")
    if is_json(text := decode(data)):
        return plan_document(read_json(text), options, contents)
    return _plan_markdown(source, name, text, options, [] if contents is None else contents)


def _plan_markdown(
    source: Source, name: str, text: str, options: Options, contents: Contents
) -> Plan:
    # Far past the limit, counting lines is enough, and much quicker than parsing them.
    require_within_limits(steps=len(LINK_ITEM.findall(text)) // 4)
    outline = read_outline(text)
    if outline.is_mostly_prose and not (options.title or options.slug):
        raise Refused(f"{NOT_A_PATH % 'an article'} To take its links as a path, give a --title.")
    outline.title = outline.title or book_title(source, name)
    for stage in outline.stages:
        contents.append(([stage.title], [step.title or step.target for step in stage.steps]))
    outline.stages = chosen_stages(outline.stages, contents, options)
    # A link base says where the pages of a lone file are, whatever happens to lie beside it.
    pages = Source(name, None) if options.link_base and source.data is not None else source
    stem = source.name if source.data is None else PurePath(name).stem
    return plan_outline(outline, options, stem, partial(find_page, pages, name))
