"""What the names of a static site's files say: which are articles, and in what language."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

MARKDOWN = re.compile(r"\.(md|markdown|mdx|mdown|mkd)$", re.IGNORECASE)
INDEX = re.compile(r"(^|/)(_?index|readme)$", re.IGNORECASE)
DATED = re.compile(r"(?:^|(?<=/))(\d{4})[-/](\d\d?)[-/](\d\d?)[-_/]")
CODE = re.compile(r"([a-z]{2,3})(-(han[st]|latn))?(-[a-z]{2})?")
# Java, on which many translators' tools are built, long kept these.
FORMER_CODES = {"in": "id", "iw": "he"}
_CHINESE_SCRIPTS = {"hans": ("cn", "my", "sg"), "hant": ("hk", "mo", "tw")}
# The languages that sites are commonly translated into, besides this site's own.
LANGUAGE = re.compile(
    "af|am|ar|az|be|bg|bn|bs|ca|cs|cy|da|de|el|en|eo|es|et|eu|fa|fi|fil|fr|ga|gl|gu|he|hi|hr|hu|hy"
    "|id|is|it|ja|jv|ka|kk|km|kn|ko|ku|lt|lv|mk|ml|mn|mr|ms|my|nb|ne|nl|nn|no|pa|pl|pt|ro|ru|si|sk"
    "|sl|sq|sr|sv|sw|ta|te|th|tl|tr|uk|ur|uz|vi|zh"
)

CONTENT = re.compile(r"(content|docs|blog|_posts|src/content|src/pages)/")
# Beside a site's content these are its machinery. Within it, they are subjects like any other.
MACHINERY = re.compile(
    r"(archetypes|assets|build|data|dist|layouts|public|resources|static|themes|vendor"
    r"|src/(components|layouts|theme))/"
)
NEVER_ARTICLES = re.compile(
    r"(^|/)(_(includes|layouts|partials|snippets|site|data|sass|vendor)/|versioned_docs/"
    r"|docusaurus-plugin-content-docs/version-|_(?!index\.)[^/]*$|LICEN[CS]E[^/]*$)"
)
PAPERWORK = re.compile(
    r"(README|CHANGELOG|CONTRIBUTING|CODE.OF.CONDUCT|SECURITY|SUMMARY|AUTHORS|NOTICE|COPYING"
    r"|(?i:readme|licen[cs]e|404))\.[^/]*"
)
_TRANSLATIONS = re.compile(r"(?:^|(?<=/))(translations?|locales?|l10n|i18n)/$", re.IGNORECASE)
# Docusaurus keeps a translation in a folder named after the plugin that shows it.
PLUGIN = re.compile(r"(?:i18n/)?docusaurus-plugin-content-(?:docs-(?=\w))?([\w-]+)/(?:current/)?")


class Place(NamedTuple):
    # The file's path without language or suffix. A folder's index goes by the folder's.
    key: str
    language: str


def is_article(file: str, *, in_site: bool) -> bool:
    is_machinery = in_site and MACHINERY.match(file)
    return not (is_machinery or NEVER_ARTICLES.search(file) or PAPERWORK.fullmatch(file))


def article_files(files: Sequence[str]) -> list[str]:
    in_site = any(map(CONTENT.match, files))
    return [file for file in files if is_article(file, in_site=in_site)]


def match_language(tag: str, languages: Sequence[str], *, any_region: bool = False) -> str:
    """The one of `languages` that `tag` means, or "".

    `ja_JP` is `ja`, `zh-TW` is only ever `zh-hant`, and `zh` is `zh-hans` if the site has it.
    `pt` is a site's only Portuguese, but `pt-PT` is `pt-br` only with `any_region`.
    """
    first, *rest = re.split("[-_@]", tag[:40].strip().lower().partition(".")[0])
    parts = [FORMER_CODES.get(first, first), *rest]
    wider = ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]
    scripts = [f"zh-{s}" for s, regions in _CHINESE_SCRIPTS.items() if {s, *regions} & set(rest)]
    variants = [code for code in languages if code.startswith(f"{wider[-1]}-")]
    if first == "zh":
        variants = scripts[:1] or ["zh-hans", "zh-hant"]
    elif not any_region and (rest or len(variants) > 1):
        variants = []
    return next((code for code in (*wider, *variants) if code in languages), "")


def language_code(text: str, languages: Sequence[str]) -> str:
    """The site's language that a folder or suffix names, else any other that it names, else ""."""
    code = text.lower().replace("_", "-")
    parts = CODE.fullmatch(code)
    is_code = code in languages or (
        parts and (parts[1] in languages or LANGUAGE.fullmatch(parts[1]))
    )
    return (match_language(code, languages) or code) if is_code else ""


def places(
    files: Sequence[str], languages: Sequence[str], language_folders: Collection[str] = ()
) -> dict[str, Place]:
    stems = {file: MARKDOWN.sub("", file) for file in files}
    folders = set(_language_folders(set(stems.values()), languages))
    folders |= {f for f in language_folders if language_code(posixpath.basename(f), languages)}
    suffixes = _language_suffixes(stems.values(), languages)
    return {file: _place(stem, folders, suffixes, languages) for file, stem in stems.items()}


def _place(stem: str, folders: set[str], suffixes: set[str], languages: Sequence[str]) -> Place:
    language = ""
    for parent, name, rest in _splits(stem):
        if parent + name in folders:
            stem, language = _TRANSLATIONS.sub("", parent) + rest, name
            break
    base, suffix = posixpath.splitext(stem)
    if suffix in suffixes:
        stem, language = base, suffix[1:]
    stem = PLUGIN.sub(
        lambda plugin: "src/pages/" if plugin[1] == "pages" else f"{plugin[1]}/", stem
    )
    return Place(INDEX.sub("", stem) or "index", language_code(language, languages))


def _splits(stem: str) -> Iterator[tuple[str, str, str]]:
    """Each folder on the way to a file, with what comes before it and after it."""
    for folder in re.finditer(r"([^/]+)/", stem):
        yield stem[: folder.start()], folder[1], stem[folder.end() :]


def _language_folders(stems: set[str], languages: Sequence[str]) -> Iterator[str]:
    """A folder called "it" or "id" may be about IT or ids, so its neighbours have a say."""
    tree: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for stem in stems:
        for parent, name, rest in _splits(stem):
            tree[parent][name].add(rest)
    with_files = {stem[: stem.rfind("/") + 1] for stem in stems}
    for parent, inner in tree.items():
        codes = {name: code for name in inner if (code := language_code(name, languages))}
        only_codes = len(codes) == len(inner) and parent not in with_files
        is_sure = bool(_TRANSLATIONS.search(parent))
        is_sure |= "en" in {code[:2] for code in codes.values()}
        is_sure |= only_codes and not set(codes.values()).isdisjoint(languages)
        for name in codes:
            if is_sure or _mirrors(inner[name], parent, stems):
                yield parent + name


def _mirrors(files: set[str], parent: str, stems: set[str]) -> bool:
    """Whether a folder's files are named as those around it are, like translations."""
    telling = {file for file in files if not INDEX.fullmatch(file)}
    return bool(telling) and 2 * sum(parent + file in stems for file in telling) >= len(telling)


def _language_suffixes(stems: Collection[str], languages: Sequence[str]) -> set[str]:
    """That of a language which the site lacks counts if some file has a namesake without it."""
    by_base = defaultdict(set)
    for base, suffix in map(posixpath.splitext, stems):
        by_base[base].add(suffix)
    return {
        suffix
        for suffixes in by_base.values()
        for suffix in suffixes
        if (code := language_code(suffix[1:], languages))
        and (code in languages or len(suffixes) > 1)
    }
