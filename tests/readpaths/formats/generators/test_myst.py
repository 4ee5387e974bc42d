import pytest

from readpaths.formats.entries import entry_link, image_link
from readpaths.formats.problems import UNCONVERTED
from tests.readpaths.formats.sites import entries, read

FILES = {"b.md": "(rest)=\n## Long rest", "loaf.png": "x"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```{warning}\nVery **hot**.\n```", "> [!WARNING]\n> Very **hot**."),
        (":::{admonition} Why\n:class: tip dropdown\nSo.\n:::", "> [!TIP]- Why\n> So."),
        (
            "```{figure} loaf.png\n---\nalt: Loaf\n---\nBaked.\n```",
            f"![Loaf]({image_link('loaf.png')})\n\nBaked.",
        ),
        (
            "```{code-block} c\n:caption: a.c\n:emphasize-lines: 1\nint a;\n```",
            '```c title="a.c" {1}\nint a;\n```',
        ),
        ("```{math}\nx^2\n```", "```math\nx^2\n```"),
        (
            "::::{tab-set}\n:::{tab-item} Rye\nDark.\n:::\n::::",
            ":::: tabs\n\n::: tab Rye\n\nDark.\n\n:::\n\n::::",
        ),
        ("{ref}`rest`", f"[Long rest]({entry_link('b')}#rest)"),
        ("{doc}`Next <b>`", f"[Next]({entry_link('b')})"),
        ("{math}`x` {kbd}`Q` {file}`a.c` {term}`crumb`", "$x$ <kbd>Q</kbd> `a.c` crumb"),
        ("A\n\n(own)=\n## Salt\n% Private\nText", "A\n\n## Salt {#own}\nText"),
        ("```{r}\nx <- 1\n```", "```{r}\nx <- 1\n```"),
    ],
)
def test_its_syntax_becomes_ours(text, expected):
    assert entries(FILES | {"a.md": text})["a.md"].body == expected


def test_a_title_under_a_target_is_the_title_and_links_to_it_land():
    (entry,) = read({"a.md": "(start)=\n\n# Milling\n\n{ref}`Up <start>`"}).entries
    assert (entry.title, entry.body) == ("Milling", '<a id="start"></a>\n\n[Up](#start)')


def test_the_rest_keeps_its_words_and_is_reported_by_line():
    found = read({"a.md": "{py:func}`mix`\n\n```{toctree}\nb\n```"})
    assert found.entries[0].body == "`mix`\n\n```text\n{toctree}\nb\n```"
    assert found.warnings == [
        f"{UNCONVERTED}:\na.md (line 1: {{py:func}}`mix`; line 3: {{toctree}})"
    ]
