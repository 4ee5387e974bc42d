import pytest

from readpaths.formats.files import Unreadable
from readpaths.formats.generators.javascript import Script, matches, read_script
from tests.readpaths.formats.sites import folder


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("export default { a: 'it\\'s', 'b-c': [1, true,], }", {"a": "it's", "b-c": ["1", "true"]}),
        ("module.exports = define({ /* a: 1, */ b: 'x//y' // c: 2\n })", {"b": "x//y"}),
        ("const a: Bar = ['x']\nconst b = { a }\nexport default b", {"a": ["x"]}),
        ("export default [...more(), 'b']\nfunction more(): T[] { return ['a'] }", ["a", "b"]),
        ("const all = () => ({ a: 'x' + `y` })\nexport default { ...all() }", {"a": "xy"}),
        ("export default async function make() { return { a: unknown } }", {"a": None}),
        (
            "export default [require.resolve('./a.js'), require('b.png').default]",
            ["./a.js", "b.png"],
        ),
        ("import logo from './logo.png'\nexport default logo.src", "./logo.png"),
        ("const a = b\nconst b = a\nexport default a", None),
    ],
)
def test_plain_data_is_read(text, value):
    assert Script(text).value("default") == value


def test_the_outermost_setting_of_the_right_type_is_found():
    script = Script("export default { bar: { title: 'Inner' }, title: 'Outer', x: { bar: [] } }")
    assert (script.setting("title", ""), script.setting("bar", ["none"])) == ("Outer", [])


def test_a_script_takes_names_from_the_files_beside_it():
    files = {"a.ts": "import { b } from './b.js'\nexport default { b }", "b.ts": "const b = 'rye'"}
    assert read_script(folder(files), "a").value("default") == {"b": "rye"}


def test_names_that_repeat_without_end_are_refused():
    text = "\n".join(f"const a{n} = [{f'a{n + 1},' * 20}]" for n in range(10))
    with pytest.raises(Unreadable, match="without end"):
        Script(text).value("a0")


@pytest.mark.parametrize(
    ("glob", "is_match"),
    [("**/rye.md", True), ("./{a,b}/**/*.{md,mdx}", True), ("b/**", False), ("rye.md", False)],
)
def test_globs_name_files(glob, is_match):
    assert matches("a/rye.md", [glob]) is is_match
