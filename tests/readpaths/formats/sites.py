"""Small sites for tests, as dictionaries of files."""

from readpaths.formats.markdown_articles import read_markdown
from readpaths.formats.sources import Source, is_hidden

LANGUAGES = ("en", "id")


def folder(files):
    data = {name: text.encode() for name, text in files.items()}
    names = tuple(sorted(name for name in data if not is_hidden(name)))
    return Source("site", None, names, data.get, dotfiles=tuple(sorted(data.keys() - set(names))))


def read(files):
    return read_markdown(folder(files), LANGUAGES)


def entries(files):
    return {entry.place: entry for entry in read(files).entries}
