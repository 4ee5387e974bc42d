"""Each page as Markdown. A path's twin is also an outline that `import_path` reads back.

So its shape is a contract, whatever the language: only the `URL:` label is never translated.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from articles.languages import Text, language_name, site_languages
from readpaths import live
from readpaths.formats import markdown_text as md
from readpaths.formats import optional_marks
from readpaths.web import wording
from readpaths.web.filters import plain
from readpaths.web.pages import TWIN, Address

Paths = Sequence[live.PathCard]
Articles = Sequence[live.Article]


def path_twin(path: live.Path, language: str) -> str:
    with translation.override(language):
        more = _("More from the %(guide)s guide") % {"guide": path.guide.title}
        return _document(
            Address.of(path),
            path.title.value,
            path.summary,
            _facts(
                (_("Author"), _credit(path.author)),
                (_("Reviewed on"), path.reviewed_on and wording.long_date(path.reviewed_on)),
            ),
            callout(_("Key takeaway"), _prose(path.takeaway, path.url)),
            _prose(path.intro, path.url),
            "## " + _("Read in this order"),
            _("Start at the top, or at the first stage that is new to you.") if path.stages else "",
            *(_stage(stage, path.url) for stage in path.stages),
            _section(more, _path_list(path.related)),
        )


def home_twin(address: Address, shelves: Iterable[live.Shelf], latest: Articles) -> str:
    site = live.site(address.language)
    tagline = Text(md.paragraph(site.tagline.value), site.tagline.language)
    guides = map(_shelf, shelves)
    pages = ((_("All articles"), "blog"), (_("About"), "about"))
    links = (f"- {_link(name, live.location(address.language, slug))}" for name, slug in pages)
    articles = _section(_("Latest articles"), _article_list(latest))
    return _document(address, site.name.value, tagline, "\n".join(links), *guides, articles)


def guide_twin(
    address: Address, guide: live.Guide, paths: Paths, previous: str, following: str
) -> str:
    listed = _section(_("Reading paths"), _path_list(paths))
    pager = _pager((_("Previous"), previous), (_("Next"), following))
    # Its links are relative to the first page, and the others need no introduction.
    summary = None if previous else guide.summary
    return _document(address, guide.title.value, summary, listed, pager)


def article_list_twin(
    address: Address, title: str, articles: Articles, newer: str, older: str
) -> str:
    pager = _pager((_("Newer articles"), newer), (_("Older articles"), older))
    listed = _article_list(articles) or _("No articles have been published yet.")
    return _document(address, title, None, listed, pager)


def article_twin(article: live.Article, body: Text, paths: Paths) -> str:
    facts = _facts(
        (_("Author"), _credit(article.author)),
        (_("Date"), article.date and wording.long_date(article.date)),
        (_("Updated on"), article.updated_on and wording.long_date(article.updated_on)),
        (_("Category"), article.category and md.escape(article.category.name.value)),
        (_("Tags"), ", ".join(_link(tag.name, tag.url) for tag in article.tags)),
        (_("Length"), article.minutes and wording.reading_time(article.minutes)),
        (_("Link"), article.link and md.link(article.link, article.link)),
    )
    text = _prose(body, article.url, top_heading=2)
    used_in = _section(_("Reading paths with this article"), _path_list(paths))
    return _document(
        Address.of(article), article.title.value, article.summary, facts, text, used_in
    )


def about_twin(address: Address, authors: Sequence[live.Author]) -> str:
    site = live.site(address.language)
    title = _("About %(site)s") % {"site": site.name}
    listed = "\n".join(_entry(each.name, each.url, _prose(each.bio, each.url)) for each in authors)
    about = _prose(site.about, address.url, top_heading=2)
    counting = _section(*wording.what_is_counted().values()) if site.count_readers else ""
    return _document(address, title, None, about, _section(_("Authors"), listed), counting)


def author_twin(author: live.Author, paths: Paths, articles: Articles) -> str:
    return _document(
        Address.of(author),
        author.name,
        None,
        _facts((_("Website"), author.website and md.link(author.website, author.website))),
        _prose(author.bio, author.url, top_heading=2),
        _section(_("Reading paths"), _path_list(paths)),
        _section(_("Latest articles"), _article_list(articles)),
    )


def site_index(language: str) -> str:
    """llms.txt. Its format gives the heading "Optional" a meaning, so that is not translated."""
    site, home = live.site(language), live.location(language)
    guides = (
        _section(guide.title.value, "\n".join(map(_index_entry, paths)))
        for guide, paths in groupby(live.paths(language), key=lambda path: path.guide)
    )
    others = (code for code in site_languages() if code != language)
    links = (
        (_("All articles"), f"{home}blog/{TWIN}"),
        (_("About"), f"{home}about/{TWIN}"),
        *((language_name(code), Address(code).site_index) for code in others),
        *_machine_files(),
    )
    optional = _section("Optional", "\n".join(_entry(name, url, "") for name, url in links))
    quote = md.blockquote(md.paragraph(site.tagline.value or _("Reading paths")))
    # Not a link, since it has nothing to GET.
    mcp = "" if settings.STATIC_BUILD else f"MCP (Streamable HTTP): `{live.absolute('/mcp')}`"
    return _join(f"# {md.escape(site.name.value)}", quote, mcp, *guides, optional) + "\n"


def stage_heading(stage: live.Stage) -> str:
    number = _("Stage %(number)s") % {"number": stage.number}
    return f"{number}: {md.escape(stage.title.value)}" if stage.title else number


def step_link(step: live.Step) -> str:
    link = _link(step.article.title, step.article.reading_url)
    if not step.optional:
        return link
    # An operator's own catalogue may have a word that an import would take for a note.
    word = _("Optional")
    return f"{link} ({word if word.casefold() in optional_marks.WORDS else 'Optional'})"


def callout(label: str, markdown: str) -> str:
    return markdown and md.blockquote(md.labelled(f"**{label}:**", markdown))


def _document(address: Address, title: str, summary: Text | None, *blocks: str) -> str:
    quote = md.blockquote(_prose(summary, address.url)) if summary else ""
    url = f"URL: {live.absolute(address.url)}"
    return _join(f"# {md.escape(title)}", quote, url, *blocks, "---", _footer(address)) + "\n"


def _footer(address: Address) -> str:
    others = ((code, url) for code, url in address.versions if code != address.language)
    return _facts(
        (_("HTML version"), live.absolute(address.url)),
        (_("Not translated yet; the original"), not address.exists and address.canonical),
        *((language_name(code), url) for code, url in others),
        (_("Site index for agents"), address.site_index),
        *((name, live.absolute(url)) for name, url in _machine_files()),
    )


def _machine_files() -> list[tuple[str, str]]:
    api = [] if settings.STATIC_BUILD else [(_("API description (OpenAPI)"), "/openapi.json")]
    return [(_("Sitemap"), "/sitemap.xml"), *api]


def _shelf(shelf: live.Shelf) -> str:
    guide = shelf.guide
    return _join(
        f"## {_link(guide.title, guide.url)}",
        _prose(guide.summary, guide.url),
        _path_list(shelf.paths),
        _link(_("More from the %(guide)s guide") % {"guide": guide.title}, guide.url)
        if shelf.has_more
        else "",
    )


def _pager(*pages: tuple[str, str]) -> str:
    return " · ".join(_link(name, url) for name, url in pages if url)


def _index_entry(path: live.PathCard) -> str:
    """On one line, as readers of llms.txt expect."""
    note = f"{md.escape(plain(path.teaser).value)} ({wording.article_count(path.article_count)})"
    return _entry(path.title, path.url + TWIN, note.lstrip())


def _stage(stage: live.Stage, home: str) -> str:
    summary = md.above_list(_prose(stage.summary, home))
    steps = (
        _item(f"{step.number}.", step_link(step), _prose(step.note, home)) for step in stage.steps
    )
    return _join(f"### {stage_heading(stage)}", summary, "\n".join(steps))


def _path_list(paths: Paths) -> str:
    return "\n".join(_entry(path.short_title, path.url, _teaser(path)) for path in paths)


def _teaser(path: live.PathCard) -> str:
    count = f"({wording.article_count(path.article_count)})"
    teaser = _prose(path.teaser, path.url)
    return _join(teaser, count) if "\n" in teaser else f"{teaser} {count}".lstrip()


def _article_list(articles: Articles) -> str:
    entries = (
        _entry(each.title, each.reading_url, _prose(each.summary, each.url)) for each in articles
    )
    return "\n".join(entries)


def _entry(title: Text | str, url: str, description: str) -> str:
    return _item("-", _link(title, url), description)


def _item(marker: str, link: str, description: str) -> str:
    return md.list_item(marker, md.labelled(f"{link}:", description) if description else link)


def _credit(author: live.Author | None) -> str:
    return (
        f"{md.escape(author.name)} ({author.website or live.absolute(author.url)})"
        if author
        else ""
    )


def _facts(*facts: tuple[str, object]) -> str:
    return "\n".join(f"- {label}: {value}" for label, value in facts if value)


def _section(title: str, content: str) -> str:
    return content and f"## {md.escape(title)}\n\n{content}"


def _link(title: Text | str, url: str) -> str:
    return md.link(str(title), live.absolute(url))


def _prose(text: Text, home: str, top_heading: int = 4) -> str:
    """An editor's Markdown, kept below the twin's own headings, with links as seen from `home`."""
    return text.value and md.section(
        md.absolute_links(text.value, live.absolute(home)), top_heading
    )


def _join(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block)
