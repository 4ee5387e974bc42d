"""Tells by its content which format a path comes in, and restates it as a plan."""

import re
from functools import partial
from pathlib import PurePath

from django.utils.translation import gettext as _

from articles.errors import Refused
from articles.languages import site_languages
from readpaths.actions.documents.shared import listing
from readpaths.actions.outline import require_within_limits
from readpaths.exchange.documents import plan_document
from readpaths.exchange.options import Contents, Options, Plan, chosen_stages
from readpaths.exchange.outlines import plan_outline
from readpaths.exchange.path_files import missing_files
from readpaths.exchange.tables import is_table, plan_table
from readpaths.formats.article_files import is_blog, read_articles
from readpaths.formats.bundles import zipped_document
from readpaths.formats.files import Unreadable, decode, is_json, read_json
from readpaths.formats.link_lists import read_link_list
from readpaths.formats.outline import NoOutline, Outline, read_outline
from readpaths.formats.outline_files import book_title, find_outline, find_page
from readpaths.formats.sources import Source

NOT_A_PATH = "This is %s, and not a path. Bring it in with import_articles."
LINK_ITEM = re.compile(
    r"^(?: *(?:\d+[.)]|[-*+]) +)?(?:\[(?!.*\]:)(?!.*\]\(#)|https?://)", re.MULTILINE
)


def plan_source(source: Source, options: Options, contents: Contents | None = None) -> Plan:
    """`contents` is filled in as soon as the stages are known, so also before a refusal."""
    contents = [] if contents is None else contents
    if is_table(source):
        return _naming_missing_files(plan_table(source, options, contents), source)
    if outline := read_link_list(source):
        return _plan_outline(source, source.name, outline, options, contents)
    if document := zipped_document(source):
        return _plan_json(source, decode(document), options, contents)
    if is_blog(source):
        # If import_articles would refuse it too, its reason is the one to give.
        read_articles(source, site_languages())
        raise Refused(NOT_A_PATH % "a feed or a blog's export")
    try:
        name, data = find_outline(source)
    except Unreadable as error:
        raise Refused(f"{error}{_if_articles(source)}") from error
    if is_json(text := decode(data)):
        return _plan_json(source, text, options, contents)
    return _plan_outline(source, name, _read_markdown(source, text, options), options, contents)


def _plan_json(source: Source, text: str, options: Options, contents: Contents) -> Plan:
    return _naming_missing_files(plan_document(read_json(text), options, contents), source)


def _naming_missing_files(plan: Plan, source: Source) -> Plan:
    plan.warnings += missing_files(plan.document, source)
    return plan


def _read_markdown(source: Source, text: str, options: Options) -> Outline:
    # Far past the limit, counting lines is enough, and much quicker than parsing them.
    require_within_limits(steps=len(LINK_ITEM.findall(text)) // 4)
    try:
        outline = read_outline(text)
    except NoOutline as error:
        raise Refused(f"{error}{_if_articles(source)}") from error
    if outline.is_mostly_prose and not (options.title or options.slug):
        message = "This is an article, and not a path. To take its links as a path, give a --title."
        raise Refused(message + _if_articles(source))
    return outline


def _if_articles(source: Source) -> str:
    """Advice to follow a refusal, but only if the other command can read the source."""
    try:
        read_articles(source, site_languages())
    except Unreadable:
        return ""
    return " For articles alone, use import_articles."


def _plan_outline(
    source: Source, name: str, outline: Outline, options: Options, contents: Contents
) -> Plan:
    outline.title = outline.title or book_title(source, name)
    for stage in outline.stages:
        contents.append(([stage.title], [step.title or step.target for step in stage.steps]))
    outline.stages = chosen_stages(outline.stages, contents, options)
    # A link base says where the pages of a lone file are, whatever happens to lie beside it.
    pages = Source(name, None) if options.link_base and source.data is not None else source
    stem = source.name if source.data is None else PurePath(name).stem
    plan = plan_outline(outline, options, stem, partial(find_page, pages, name))
    if sections := [file for file in plan.pages if "#" in file]:
        message = _("A step is a whole page, so these lead to the top of theirs: %(names)s.")
        plan.warnings.append(message % {"names": listing(sections)})
    return plan
