import csv
import random

import pytest

from readpaths.formats.files import Unreadable, decode
from readpaths.formats.outline import read_outline
from tests.needs import sample

UNTICKED = {
    "ossu-cs": {
        "Summary",
        "Community",
        "Prerequisites",
        "Congratulations",
        "Code of conduct",
        "Team",
    },
    "pna-rust": {"Getting help"},
}
SITE = "https://example.org"


def shape(text):
    stages = read_outline(text).stages
    return [(stage.title, [step.target for step in stage.steps]) for stage in stages]


def test_every_sample_gives_its_expected_result():
    rows = csv.DictReader(sample("EXPECTED.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    outlines = [row for row in rows if row["stages"]]
    assert outlines
    for row in outlines:
        outline = read_outline(decode(sample(row["file"]).read_bytes()))
        stages = [
            s for s in outline.stages if s.title not in UNTICKED.get(row["file"].split("/")[1], ())
        ]
        titles = [step.title for stage in stages for step in stage.steps]
        found = outline.title, str(len(stages)), str(len(titles)), titles[0], titles[-1]
        assert found == tuple(row[key] for key in ("title", "stages", "count", "first", "last"))
        assert not outline.is_mostly_prose


@pytest.mark.parametrize(
    ("text", "title", "stages"),
    [
        ("# Bread [![CI](ci.svg)](ci)\n## A\n- [a](a)", "Bread", [("A", ["a"])]),
        ("# Summary\n[a](a)\n[b](b)\n# P\n- [c](c)", "", [("", ["a", "b"]), ("P", ["c"])]),
        ("# One\n- [a](a)\n# Two\n- [b](b)", "", [("One", ["a"]), ("Two", ["b"])]),
        ("# Book\n[a](a)\n# Two\n- [b](b)", "Book", [("", ["a"]), ("Two", ["b"])]),
        ("<h1>Bread</h1>\n\n<details><summary>A</summary>\n\n- [a](a)", "Bread", [("A", ["a"])]),
        ("---\ntitle: 'Bread'\n---\n- [a](a)", "Bread", [("", ["a"])]),
        ("- [A](a)\n  - [b](b)\n- C\n  - [d](d)", "", [("A", ["a", "b"]), ("C", ["d"])]),
        ("## A\n### 1. [a](a)\n### [b][b]\n## Empty\n\n[b]: b", "", [("A", ["a", "b"])]),
        ("- [x](#x)\n- [y]()\n- [z](mailto:z@example.org)\n- [a](a)", "", [("", ["a"])]),
        ("- [![b](b.svg)](b)\n- <a href='a'>A</a>\n- [C](c d.md)", "", [("", ["a", "c%20d.md"])]),
        (
            "# T\n## More from me\n- [a](a)\n## More from you\n- [b](b)",
            "T",
            [("More from me", ["a"]), ("More from you", ["b"])],
        ),
    ],
)
def test_titles_stages_and_steps_are_told_by_their_shape(text, title, stages):
    assert (read_outline(text).title, shape(text)) == (title, stages)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{SITE}/a\n{SITE}/b_c_ Short.", [("", "/a", ""), ("", "/b_c_", "Short.")]),
        (f"- Rye - {SITE}/a\n- Oat ({SITE}/b): Soft.", [("Rye", "/a", ""), ("Oat", "/b", "Soft.")]),
        ("[Rye](/a) - Dark.\n[Oat](/b)", [("Rye", "/a", "Dark."), ("Oat", "/b", "")]),
        ("#|Topic|Time|Link\n-|-|-|-\n1|Rye|2 h|[Read](/a)", [("Rye", "/a", "Time: 2 h")]),
        ("## [Rye](/a)\nSee [oat].\n\n[oat]: /b", [("Rye", "/a", "See [oat](</b>).")]),
        (f"Rye\n{SITE}/a\n\nOat\n{SITE}/b", [("Rye", "/a", ""), ("Oat", "/b", "")]),
        (f"To read:\n{SITE}/a\n{SITE}/b", [("", "/a", ""), ("", "/b", "")]),
        ("- [x] 🍞 **[Rye](/a)** — Dark.", [("Rye", "/a", "Dark.")]),
    ],
)
def test_the_text_around_a_link_gives_its_title_and_note(text, expected):
    [stage] = read_outline(text).stages
    assert [(s.title, s.target.removeprefix(SITE), s.note) for s in stage.steps] == expected


def test_a_paragraph_of_too_many_links_is_refused():
    with pytest.raises(Unreadable, match="at most 2000 steps"):
        read_outline("[a](a) " * 2001)


def test_the_intro_loses_badges_and_contents():
    text = "# T\n[![b](b.svg)](b)\n\nWhy.\n## Contents\n- [A](#a)\n## A\n- [a](a)"
    assert read_outline(text).intro == "Why."


def test_any_mix_of_styles_gives_the_same_stages_and_steps():
    styles = [
        lambda links: "\n".join(f"* {link}: A [note]({SITE}/n)." for link in links),
        lambda links: "\n".join(f"{n}) **{link}**" for n, link in enumerate(links, 1)),
        lambda links: "Name | Time\n--|--\n" + "\n".join(f"{link} | 5 min" for link in links),
        lambda links: "\n\n".join(f"#### {link}\n\nWords." for link in links),
        " · ".join,
    ]
    for seed in range(100):
        chance = random.Random(seed)
        stages = [
            (f"Part {n}", [f"{SITE}/{n}/{m}" for m in range(chance.randint(1, 4))])
            for n in range(chance.randint(1, 4))
        ]
        blocks = ["# Title"]
        for title, targets in stages:
            noise = chance.choice(
                ["", "Some words.", "- [Top](#top)\n\nAnd:", "```\n- [x](x)\n```"]
            )
            links = [f"[Solution]({target})" for target in targets]
            blocks += [f"## {title}", noise, chance.choice(styles)(links)]
        assert shape("\n\n".join(blocks)) == stages, seed


def test_any_jumble_is_read_or_refused():
    pieces = [
        *(
            "\n",
            "\n",
            "\n\n",
            "# ",
            "### ",
            "- ",
            "  - ",
            "1. ",
            "> ",
            "---",
            "|",
            "\n-|-\n",
            "```",
        ),
        *("[a](b)", "[", "](", ")", "![", "[r]", "[r]: x", f"{SITE}/a", f"<{SITE}>", "*", " ", "x"),
        *("<h1>", "</h1>", "<a href='x'>", "</a>", f"URL: {SITE}/en/a/", "Stage 1", "Author: A"),
    ]
    read = 0
    for seed in range(1500):
        chance = random.Random(seed)
        try:
            outline = read_outline("".join(chance.choices(pieces, k=chance.randint(1, 30))))
        except Unreadable:
            continue
        read += 1
        assert outline.stages, seed
        assert all(s.steps and all(step.target for step in s.steps) for s in outline.stages), seed
    assert read


def test_a_deeply_nested_list_loses_no_step():
    items = (f"{'  ' * depth}- [Level {depth}](https://example.org/{depth})" for depth in range(20))
    outline = read_outline("# Deep\n\n" + "\n".join(items))
    assert sum(len(stage.steps) for stage in outline.stages) == 20


def test_one_odd_line_does_not_cost_a_list_its_addresses():
    outline = read_outline(f"{SITE}/a\nwww.example.org/b\nfor later\n{SITE}/c")
    targets = [step.target for step in outline.stages[0].steps]
    assert targets == [f"{SITE}/a", "https://www.example.org/b", f"{SITE}/c"]
    assert outline.left_out == [3]


def test_badges_before_a_link_are_not_its_note():
    step = read_outline("- [![new](n.svg)](n) ![](b.svg) [Knot](k) - Holds.").stages[0].steps[0]
    assert (step.title, step.note) == ("Knot", "Holds.")
