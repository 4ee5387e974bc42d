import pytest

from readpaths.formats.entries import entry_link, image_link
from tests.readpaths.formats.sites import entries, read

BESIDE = {
    "_part.mdx": "---\nx: 1\n---\nFor {props.who}: `<B />`{/* private */}",
    "rye.md": "Rye",
    "crust.png": "x",
    "Box.jsx": "export default ({children}) => <aside>{children}</aside>",
}
TABS = ":::: tabs\n\n::: tab A\n\n{}\n\n:::\n\n::::"


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("import {\n  A,\n} from 'a';\nimport './b.css'\n\nText", "Text"),
        ("export function A() {\n  a();\n\n  return `b\n\n`;\n}\n\nText", "Text"),
        ("export const name = `rye`;\n\nBake {name}{' '}now.", "Bake rye now."),
        ("---\nv: 2\n---\nIn {frontMatter.v}, $a_{v}$", "In 2, $a_{v}$"),
        ("A{/* a ` b\n\nc */} `{/* d */}`", "A `{/* d */}`"),
        ("A\n\n## Rest {/* #wait */}", "A\n\n## Rest {#wait}"),
        ("import Part from './_part.mdx'\n\n<Part who=\"Ana\" />", "For Ana: `<B />`"),
        ("import Box from './Box'\n\n<Box title='Hot'>\n    Oven\n</Box>", "**Hot**\n\nOven"),
        ('<Tabs>\n  <Tab label="A">\n    One\n  </Tab>\n</Tabs>', TABS.format("One")),
        (
            "<Tabs values={[{label: 'A', value: 'a'}]}>\n<TabItem value='a'>\n"
            "    ```\n    a\n      b\n    ```\n</TabItem>\n</Tabs>",
            TABS.format("```\na\n  b\n```"),
        ),
        ("<details open>\n  <summary>Why</summary>\n  So.\n</details>", "> [!NOTE]+ Why\n> So."),
        ("<div style={{a: {b: '>'}}}>\n      *A*\n</div>", "*A*"),
        (
            "<img src={require('./crust.png').default} style={{a: 1}} alt='A' />",
            f'<img src="{image_link("crust.png")}" alt="A">',
        ),
        ("import a from './crust.png'\n\n<Image src={a} />", f"![]({image_link('crust.png')})"),
        ("<Link to='./rye.md'>Rye</Link>", f"[Rye]({entry_link('rye')})"),
        ('<YouTube id="abcdefghijk" />', "https://www.youtube.com/watch?v=abcdefghijk"),
        ("A\n\n    Not code", "A\n\nNot code"),
        ("See <https://a.test> and \\<A />", "See <https://a.test> and \\<A />"),
    ],
)
def test_mdx_converts_without_settings(text, body):
    found = read(BESIDE | {"a.mdx": text})
    assert found.entries[0].body == body
    assert not [warning for warning in found.warnings if "a.mdx" in warning]


@pytest.mark.parametrize(
    ("text", "body", "report"),
    [
        ("A\n\n<Chart data={[1, 2]} />", "A", "line 3: <Chart"),
        ('<Tile title="Rye" href="https://a.test" />', "[Rye](https://a.test)", "line 1: <Tile"),
        ("<Grid of={[{title: 'Rye', description: 'Dark'}]} />", "- Rye: Dark", "line 1: <Grid"),
        ("In {year() + 1}", "In {year() + 1}", "line 1: {year() + 1}"),
        ("A\n\n{/* private\n\nstill", "A", "line 3: {/*"),
        ("import A from './a.mdx'\n\n<A />", "", "line 1: ./a.mdx"),
        ("import A from '../out.mdx'\n\n<A />", "", "line 1: ../out.mdx"),
    ],
)
def test_what_only_its_site_understands_keeps_its_words_and_is_reported(text, body, report):
    found = read({"a.mdx": text})
    assert found.entries[0].body == body
    assert f"a.mdx ({report}" in found.warnings[0]


@pytest.mark.parametrize(
    ("text", "body"),
    [
        (":::danger Not hot\nIt burns.\n:::", "> [!CAUTION] Not hot\n> It burns."),
        (':::tip[Use `a`]{icon="star"}\nRest.\n:::', "> [!TIP] Use `a`\n> Rest."),
        ("::: warning\nA ::: b\n:::", "> [!WARNING]\n> A ::: b"),
        ("::::note\nA\n\n:::tip\nB\n:::\n::::", "> [!NOTE]\n> A\n>\n> > [!TIP]\n> > B"),
        ("- A\n\n  :::tip\n  B\n  :::\n- C", "- A\n\n  > [!TIP]\n  > B\n\n- C"),
        (":::tip\nNever closed", "> [!TIP]\n> Never closed"),
        (":::tip\nList<Item> and {a}\n:::", "> [!TIP]\n> List<Item> and {a}"),
        (TABS.format(":::tip\nA\n:::"), TABS.format("> [!TIP]\n> A")),
    ],
)
def test_callouts_between_colons_convert_without_settings(text, body):
    assert entries({"a.md": text})["a.md"].body == body


def test_a_directive_that_is_no_callout_stays_whole_and_is_reported():
    text = ":::oven{heat=220}\nB\n:::"
    found = read({"a.md": f":::tip\nA\n:::\n\n{text}"})
    assert found.entries[0].body == f"> [!TIP]\n> A\n\n{text}"
    assert "line 5: :::oven" in found.warnings[0]
