import pytest

from readpaths.formats.entries import entry_link
from readpaths.formats.files import Unreadable
from readpaths.formats.generators import recognise
from readpaths.formats.generators.base import Branch
from readpaths.formats.problems import NOT_INCLUDED
from tests.readpaths.formats.sites import entries, folder, read

CODE = (
    "one\n// ANCHOR: mid\ntwo\n// ANCHOR: in\nthree\n// ANCHOR_END: in\n// ANCHOR_END: mid\nend\n"
)


def book(text, settings="", files=()):
    site = {"book.toml": settings, "src/SUMMARY.md": "- [A](a.md)", "src/a.md": text}
    return site | {"code.rs": CODE, "abc.txt": "a\nb\nc\n", **dict(files)}


def body(*arguments, **more):
    return entries(book(*arguments, **more))["src/a.md"].body


@pytest.mark.parametrize(
    ("helper", "code"),
    [
        ("include ../abc.txt", "a\nb\nc"),
        ("include ../abc.txt:2", "b"),
        ("include ../abc.txt:2:2", "b"),
        ("include ../abc.txt::2", "a\nb"),
        ("include ../abc.txt:2:", "b\nc"),
        ("include ../code.rs:mid", "two\nthree"),
        ("rustdoc_include ../code.rs:in", "three"),
    ],
)
def test_an_include_takes_its_lines_or_its_anchor(helper, code):
    assert body(f"```rust,ignore\n{{{{#{helper}}}}}\n```") == f"```rust\n{code}\n```"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```rust\n# use a;\n#\n#[test]\n## b\n```", "```rust\n#[test]\n# b\n```"),
        ("```sh\n# Kept\n```", "```sh\n# Kept\n```"),
        ("```c,hidelines=!\n!gone\nkept\n```", "```c\nkept\n```"),
        ("```py\n~gone\nkept\n```", "```py\nkept\n```"),
        ("`\\{{#include a.rs}}`", "`{{#include a.rs}}`"),
        ("{{#title Other}}\nText", "Text"),
        ("{{#playground ../abc.txt editable}}", "```rust\na\nb\nc\n```"),
        ("> ```\n> {{#include ../abc.txt::2}}\n> ```", "> ```\n> a\n> b\n> ```"),
        ("A\n\n## Rest { #wait .wide }", "A\n\n## Rest {#wait}"),
        ('Seen<span class="hidden"> not</span>.', "Seen."),
        (
            '> <Listing file-name="a">\n>\n> ```sh\n> > b\n>\n>\n> c\n> ```\n> </Listing>\n> D',
            '> ```sh title="a"\n> > b\n>\n>\n> c\n> ```\n>\n> D',
        ),
        (r"So \\( x_1 \\).", "So $x_1$."),
        ('```admonish tip title="Sift" collapsible=true\nNow.\n```', "> [!TIP]- Sift\n> Now."),
        (
            '{{#tabs }}\n{{#tab name="Rye" }}\nDark.\n{{#endtab }}\n{{#endtabs }}',
            ":::: tabs\n\n::: tab Rye\n\nDark.\n\n:::\n\n::::",
        ),
        (
            '<Listing number="1-2" file-name="a.c" caption="A `<b>`">\n\n```c\nb\n```\n</Listing>',
            '```c title="a.c"\nb\n```\n\n<a id="listing-1-2"></a>Listing 1-2: A `<b>`',
        ),
    ],
)
def test_its_syntax_becomes_ours(text, expected):
    assert body(text, "[output.html]\nmathjax-support = true\ncode.hidelines.py = '~'") == expected


def test_included_prose_includes_from_its_own_folder_and_links_from_the_page():
    files = {"parts/b.md": "{{#include c.md}}", "parts/c.md": "[Up](a.html#top)"}
    assert body("{{#include ../parts/b.md}}", files=files) == f"[Up]({entry_link('src/a')}#top)"


@pytest.mark.parametrize("asked", ["none.rs", "../../abc.txt", "../.env", "a.md", "../code.rs:no"])
def test_what_cannot_be_included_stays_and_is_reported_by_line(asked):
    helper = f"{{{{#include {asked}}}}}"
    found = read(book(f"Text\n\n{helper}", files={".env": "secret"}))
    assert found.entries[0].body == f"Text\n\n{helper}"
    assert f"{NOT_INCLUDED}:\nsrc/a.md (line 3: {helper})" in found.warnings


def test_includes_that_multiply_are_refused():
    files = {f"src/{n}.txt": f"{{{{#include {n + 1}.txt}}}}" * 9 for n in range(5)}
    with pytest.raises(Unreadable, match="includes too much"):
        read(book("{{#include 0.txt}}", files=files | {"src/5.txt": "x"}))


def test_the_summary_orders_names_and_shows_the_chapters():
    summary = "# Summary\n[Hi](hi.md)\n# Dough\n- [Mix](m/README.md)\n  - [Later]()\n\n[End](e.md)"
    settings = "book.src = 'text'\n[output.html.redirect]\n'/m/old.html' = 'index.html'"
    files = {f"text/{name}.md": "Text" for name in ("hi", "m/README", "e", "spare")}
    files |= {"book.toml": settings, "text/SUMMARY.md": summary, "README.md": "Build it."}
    assert recognise(folder(files))[0].navigation() == [
        Branch("Hi", "text/hi.md"),
        Branch("Dough", "", [Branch("Mix", "text/m/README.md", [Branch("Later")])]),
        Branch("End", "text/e.md"),
    ]
    assert {file: (e.title, e.is_draft, e.addresses) for file, e in entries(files).items()} == {
        "text/hi.md": ("Hi", False, ["/hi.html"]),
        "text/m/README.md": ("Mix", False, ["/m/index.html", "/m/", "/m/old.html"]),
        "text/e.md": ("End", False, ["/e.html"]),
        "text/spare.md": ("", True, ["/spare.html"]),
    }
