"""Site generators, a module for each. `base.Generator` says what one may do in its own way."""

from readpaths.formats.generators.base import Generator
from readpaths.formats.generators.docusaurus import Docusaurus
from readpaths.formats.generators.gitbook import GitBook
from readpaths.formats.generators.hugo import Hugo
from readpaths.formats.generators.jekyll import Jekyll
from readpaths.formats.generators.mdbook import MdBook
from readpaths.formats.generators.mkdocs import MkDocs
from readpaths.formats.generators.myst import Myst
from readpaths.formats.generators.obsidian import Obsidian
from readpaths.formats.generators.starlight import Starlight
from readpaths.formats.generators.vitepress import VitePress
from readpaths.formats.generators.zola import Zola
from readpaths.formats.site_layout import MARKDOWN
from readpaths.formats.sources import Source

GENERATORS: tuple[type[Generator], ...] = (
    MdBook,
    MkDocs,
    Myst,
    Obsidian,
    Hugo,
    Zola,
    GitBook,
    Jekyll,
    VitePress,
    Starlight,
    Docusaurus,
)


def recognise(source: Source) -> list[Generator]:
    """The generator of the site in `source`. If no settings name one, the others follow it."""
    alone = [source.name] if source.data is not None else []
    pages = list(filter(MARKDOWN.search, source.names))
    sites = [
        site
        for kind in GENERATORS
        for name in (*source.names, *source.dotfiles, *alone)
        if kind.settings_file.search(name) and (site := kind(source, name)).is_meant()
    ]
    # A repository may hold examples and older editions too.
    counts = {site: len(site.page_files(pages)) for site in sites}
    if sites := [site for site in sites if counts[site] or alone]:
        return [min(sites, key=lambda site: (site.is_editor, site.top.count("/"), -counts[site]))]
    likely = (kind for kind in GENERATORS if any(map(kind.layout.search, source.names)))
    first = next(likely, Generator)
    return [kind(source) for kind in dict.fromkeys([first, *GENERATORS])]
