import pytest

from readpaths.formats.entries import entry_link, image_link
from readpaths.formats.generators import recognise
from readpaths.formats.generators.base import Branch
from tests.readpaths.formats.sites import entries, folder, read

DOCS = "src/content/docs"
SITE = {
    "astro.config.mjs": "export default { redirects: { '/old': '/rye/' } }",
    f"{DOCS}/rye.md": "Rye",
    "src/assets/crust.png": "x",
    "oven.py": "heat()\n",
}
RYE = f"[Rye]({entry_link(f'{DOCS}/rye')})"


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ('<Aside type="tip" title="Wait">Rest.</Aside>', "> [!TIP] Wait\n> Rest."),
        ("<Steps>\n\t1. Mix\n\n\t   Well\n\t2. Bake\n</Steps>", "1. Mix\n\n   Well\n2. Bake"),
        ('<CardGrid>\n\t<Card title="Hot">\n\t\tOven\n\t</Card>\n</CardGrid>', "**Hot**\n\nOven"),
        (
            '<LinkCard\n  title="Rye"\n  href="/rye/"\n  description="Dark"\n/>',
            f"**{RYE}**\n\nDark",
        ),
        ('<LinkButton href="/rye/">\n  Rye\n</LinkButton>', RYE),
        ("<FileTree>\n\n- src\n  - **a.md**\n\n</FileTree>", "- src\n  - **a.md**"),
        ('<Icon name="star" />A <Badge text="a<b" />', "A <mark>a&lt;b</mark>"),
        (
            '<Code code={`a "b"\n\n  \\`c\\``} lang="sh" mark={[1]} />',
            '```sh {1}\na "b"\n\n  `c`\n```',
        ),
        (
            "import a from '/oven.py?raw'\n\n<Code code={a} lang='py' title='Oven' />",
            '```py title="Oven"\nheat()\n```',
        ),
        ('```js "{2}" /a b/ frame="none" ins={"New":1}\na\nb\n```', "```js {1}\na\nb\n```"),
        ("```js title=a.js del={1} ins={2}\na\nb\n```", '```diff title="a.js"\n-a\n+b\n```'),
        (
            "---\nhero:\n  tagline: Hot\n  image: {file: ~/assets/crust.png}\n"
            "  actions: [{text: Rye, link: /rye/}]\n---\n",
            f"Hot\n\n![]({image_link('src/assets/crust.png')})\n\n* {RYE}",
        ),
    ],
)
def test_its_syntax_converts(text, body):
    found = read(SITE | {f"{DOCS}/a.mdx": text})
    assert (found.entries[0].body, found.warnings) == (body, [])


@pytest.mark.parametrize(
    ("file", "fields", "addresses"),
    [
        (f"{DOCS}/rye.md", "", ["/rye/", "/old"]),
        (f"{DOCS}/id/My Oven/index.mdx", "", ["/id/my-oven/"]),
        (f"{DOCS}/a/b.md", "slug: c/d", ["/c/d/"]),
        ("src/content/blog/first.md", "slug: one", ["/blog/one/"]),
        ("src/pages/About.md", "", ["/About/"]),
    ],
)
def test_a_page_keeps_its_address(file, fields, addresses):
    assert entries(SITE | {file: f"---\n{fields}\n---\nA"})[file].addresses == addresses


def test_what_it_does_not_serve_is_a_draft_or_left_out():
    files = dict.fromkeys([f"{DOCS}/_a/b.md", f"{DOCS}/_c.md", f"{DOCS}/404.md", "notes/d.md"], "A")
    found = entries(SITE | files | {f"{DOCS}/e.md": "---\ndraft: true\n---\nA"})
    drafts = {file.removeprefix(DOCS): entry.is_draft for file, entry in found.items()}
    assert drafts == {"/rye.md": False, "/_a/b.md": True, "/e.md": True}


def test_its_settings_give_the_title_the_language_and_the_navigation():
    config = """export default define({ integrations: [starlight({
        title: 'Ovens', defaultLocale: 'id', locales: { id: {}, en: {} },
        sidebar: ['rye', { label: 'More', autogenerate: { directory: 'more' } }],
    })] })"""
    (site,) = recognise(folder({"astro.config.ts": config, f"{DOCS}/id/rye.md": "A"}))
    more = Branch("More", "", [Branch("", f"{DOCS}/id/more/")])
    assert (site.title(), site.language()) == ("Ovens", "id")
    assert site.navigation() == [Branch("", f"{DOCS}/id/rye.md"), more]


@pytest.mark.parametrize(
    ("component", "body", "is_reported"),
    [
        ("<b>Rye</b>\n<style>b { color: red }</style>", "<b>Rye</b>", False),
        ("---\nimport Card from './c.astro'\n---\n<Card title='A' img='a.png' />", "**A**", True),
        ("---\nconst heat = oven()\n---\n<b>{heat}</b>", "", True),
        ("---\nimport Own from './own.astro'\n---\n<Own />", "", True),
    ],
)
def test_its_own_component_is_put_in_if_it_computes_nothing(component, body, is_reported):
    page = "import Own from '~/own.astro'\n\nA\n\n<Own />"
    files = {"src/own.astro": component, "src/content/docs/a.mdx": page}
    found = read({"astro.config.mjs": "export default {}", **files})
    assert found.entries[0].body == f"A\n\n{body}".strip()
    assert any("a.mdx (line 5: <Own />" in each for each in found.warnings) is is_reported


def test_an_unknown_component_keeps_its_source_and_its_nested_items():
    page = (
        "<Said name='Ann' cite='https://a.test/' all={[{ label: 'A', items: [{ label: 'B' }] }]} />"
    )
    assert read({"a.mdx": page}).entries[0].body == "[Ann](https://a.test/)\n\n- A\n  - B"


def test_a_file_tree_sets_comments_apart_from_names():
    page = "<FileTree>\n- src/\n  - **my oven.py** the *hot* one\n  - `a b`\n</FileTree>"
    body = read({f"{DOCS}/a.mdx": page}).entries[0].body
    assert body == "- src/\n  - **my oven.py** — the *hot* one\n  - `a b`"


def test_an_empty_frame_is_no_fault():
    page = "import Own from '~/own.astro'\n\nA\n\n<Own></Own>"
    files = {"src/own.astro": "<b class={wide ? 'a' : 'b'}><slot /></b>", f"{DOCS}/a.mdx": page}
    assert not read({"astro.config.mjs": "export default {}", **files}).warnings
