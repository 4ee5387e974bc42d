import pytest

from readpaths.formats.entries import entry_link, image_link
from readpaths.formats.generators import recognise
from readpaths.formats.generators.base import Branch
from tests.readpaths.formats.sites import entries, folder, read

CONFIG = "docs/.vitepress/config.mts"
SITE = {
    CONFIG: "export default {}",
    "docs/code/oven.js": "a()\n  // #region heat\n  b()\n  // #endregion heat\nc()\n",
    "docs/parts/_rest.md": "---\na: 1\n---\nOne\n\n## Cold {#c}\n\n[Rye](../rye)\n\n## Warm\n\nTwo",
    "docs/rye.md": "Rye",
    "docs/public/crust.png": "x",
}
RYE = f"[Rye]({entry_link('docs/rye')})"


def tabs(*pairs):
    inner = "".join(f"::: tab {label}\n\n{body}\n\n:::\n\n" for label, body in pairs)
    return f":::: tabs\n\n{inner}::::"


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("::: details Why {open}\nSo.\n:::", "> [!NOTE]+ Why\n> So."),
        ("::: v-pre\n{{ a }}\n:::", "\\{\\{ a }}"),
        ("::: code-group\n```sh [apt]\na\n```\n:::", tabs(("apt", "```sh\na\n```"))),
        ("::: code-group\n<<< @/code/oven.js#heat\n:::", tabs(("oven.js", "```js\nb()\n```"))),
        (":::tabs\n== A\nOne\n:::", tabs(("A", "One"))),
        ("<<< ../code/oven.js#heat{1 ts} [Oven]", '```ts title="Oven" {1}\nb()\n```'),
        ("- A\n\n  <<< @/code/oven.js#heat", "- A\n\n  ```js\n  b()\n  ```"),
        ("<!--@include: ../parts/_rest.md#c-->", RYE),
        ("<!-- @include: @/parts/_rest.md{4,4} -->", "One"),
        ("```js\n<!--@include: @/code/oven.js{,1}-->\n```", "```js\na()\n```"),
        ("`<!--@include: a.md-->`", "`<!--@include: a.md-->`"),
        ("```ts:line-numbers=2{1} [a.ts]\na\n```", '```ts title="a.ts" {1}\na\n```'),
        ("```py\n# [!code focus:2]\na\nb # c\nd\n```", "```py {1-2}\na\nb # c\nd\n```"),
        ("```js\na\nb // [!code --]\nc // [!code ++]\n```", "```diff\n a\n-b\n+c\n```"),
        ("[[toc]]\n\nA\n\n<script setup>\nlet a\n</script>\n\n<style>\na {}\n</style>", "A"),
        ("A\n\n## Rye <Badge text='new' />", "A\n\n## Rye <mark>new</mark> {#rye}"),
        ("A\n\n## 2. Crème & `a.b`", "A\n\n## 2. Crème & `a.b` {#_2-creme-a-b}"),
        ("---\nv: 2\n---\nIn {{ $frontmatter.v }} :tada:", "In 2 🎉"),
        ("<ClientOnly>\nA\n</ClientOnly>", "A"),
        ("[Rye](/rye.md){target=_self}", RYE),
        ("::: warning\nHot.:::", "> [!WARNING]\n> Hot.:::"),
        ("A^[Or rye.]", "A[^remark-0-1]\n\n[^remark-0-1]: Or rye."),
        ("![](/crust.png)", f"![]({image_link('docs/public/crust.png')})"),
    ],
)
def test_its_syntax_converts(text, body):
    found = read(SITE | {"docs/a/b.md": text})
    assert found.entries[0].body == body
    assert not [warning for warning in found.warnings if "b.md" in warning]


@pytest.mark.parametrize(
    "line", ["<<< @/code/oven.js#cold", "<<< @/../../out.js", "<!--@include: ./a.md-->"]
)
def test_what_cannot_be_included_is_reported(line):
    found = read(SITE | {"docs/a.md": f"A\n\n{line}"})
    assert found.entries[0].body == "A"
    assert any(
        each.startswith("Not included") and "a.md (line 3" in each for each in found.warnings
    )


def test_a_code_group_converts_without_settings():
    text = "::: code-group\n\n```sh [apt]\na\n```\n\n:::"
    assert entries({"a.md": text})["a.md"].body == tabs(("apt", "```sh\na\n```"))


def test_a_home_pages_text_comes_from_its_front_matter():
    hero = "hero: {name: Ovens, tagline: Hot, actions: [{text: Rye, link: /rye}]}"
    text = f"---\nlayout: home\n{hero}\nfeatures: [{{title: Steam, details: Crisp}}]\n---\n"
    home = entries(SITE | {"docs/index.md": text})["docs/index.md"]
    assert (home.title, home.body) == ("Ovens", f"Hot\n\n* {RYE}\n\n- Steam: Crisp")


@pytest.mark.parametrize(
    ("settings", "file", "addresses"),
    [
        ("", "a/b.md", ["/a/b.html", "/a/b"]),
        ("cleanUrls: true", "a/b.md", ["/a/b", "/a/b.html"]),
        ("srcDir: './src'", "src/a/index.md", ["/a/"]),
        ("rewrites: {'en/:rest*': ':rest*'}", "en/a/index.md", ["/a/"]),
        ("rewrites: {'all/:name/src/index.md': ':name/index.md'}", "all/a/src/index.md", ["/a/"]),
    ],
)
def test_a_page_keeps_its_address(settings, file, addresses):
    (entry,) = read({CONFIG: f"export default {{{settings}}}", f"docs/{file}": "A"}).entries
    assert entry.addresses == addresses


def test_what_it_does_not_serve_stays_a_draft():
    pages = dict.fromkeys(["docs/a.md", "docs/x/TODO.md", "docs/[name].md", "other/b.md"], "A")
    found = entries(pages | {CONFIG: "export default { srcExclude: ['**/TODO.md'] }"})
    drafts = {file: entry.is_draft for file, entry in found.items()}
    assert drafts == {"docs/a.md": False, "docs/x/TODO.md": True, "docs/[name].md": True}


def test_the_sidebar_is_its_navigation():
    items = "[{text: 'Bake', items: [{text: 'Rye', link: 'rye'}, {text: 'All', link: 'index'}]}]"
    config = f"export default {{ sidebar: {{ '/a/': {{ base: '/a/', items: {items} }} }} }}"
    (site,) = recognise(folder({CONFIG: config, "docs/a/rye.md": "A", "docs/a/index.md": "B"}))
    pages = [Branch("Rye", "docs/a/rye.md"), Branch("All", "docs/a/index.md")]
    assert site.navigation() == [Branch("Bake", "", pages)]
