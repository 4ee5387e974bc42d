import pytest

from readpaths.formats.files import Unreadable
from readpaths.formats.outline import read_outline
from readpaths.formats.outline_files import find_outline, find_page
from tests.readpaths.formats.sites import folder


def stages(files):
    source = folder(files)
    name, data = find_outline(source)
    return [
        (stage.title, [find_page(source, name, step.target) or step.target for step in stage.steps])
        for stage in read_outline(data.decode()).stages
    ]


def page(**fields):
    return "---\n" + "".join(f"{name}: {value}\n" for name, value in fields.items()) + "---\nText"


@pytest.mark.parametrize(
    "position", ["sidebar_position", "weight", "nav_order", "sidebar:\n  order"]
)
def test_a_folder_is_ordered_by_what_its_pages_say(position):
    files = {
        "docs/welcome.md": page(title="Welcome", **{position: 1}),
        "docs/oven/index.md": page(title="The oven", **{position: 3}),
        "docs/oven/steam.md": page(**{position: 10}),
        "docs/oven/stone.md": page(**{position: 9}),
        "docs/oven/care.md": "No position",
        "docs/starter/_index.md": page(title="Starters", **{position: 2}).removesuffix("Text"),
        "docs/starter/rye.md": page(**{position: 1}),
        "docs/starter/rye.id.md": page(**{position: 1}),
        "blog/2024-01-02-news.md": "News",
    }
    oven = [f"docs/oven/{name}.md" for name in ("index", "stone", "steam", "care")]
    assert stages(files) == [
        ("Welcome", ["docs/welcome.md"]),
        ("Starters", ["docs/starter/rye.md"]),
        ("The oven", oven),
    ]


def test_numbered_names_are_an_order():
    files = ["10-heat/1 Stone #2 (100%).md", "2-dough/10-fold.md", "2-dough/9-mix.md"]
    assert stages(dict.fromkeys(files, "Text")) == [
        ("Dough", [files[2], files[1]]),
        ("Heat", [files[0]]),
    ]


def test_a_readme_that_lists_the_pages_goes_before_their_numbers():
    files = {"1-a.md": "A", "2-b.md": "B", "README.md": "# Bread\n\n- [B](2-b.md)\n- [A](1-a.md)"}
    assert [steps for _title, steps in stages(files)] == [["2-b.md", "1-a.md"]]


def test_a_folder_with_no_order_is_not_given_one():
    with pytest.raises(Unreadable, match="no outline"):
        stages({"2024-01-02-a.md": "A", "2024-01-03-b.md": "B", "c.md": "C"})


def test_the_settings_navigation_is_kept_as_it_stands():
    nav = """site_name: Bread [2]
nav:
  - index.md
  - Dough:
    - Wet: water.md
    - More:
      - flour.md
      - Mill: https://example.org/mill
"""
    files = {"mkdocs.yml": nav, "README.md": "- [Docs](https://example.org/)"}
    files |= {f"docs/{name}.md": f"# All on {name}" for name in ("index", "flour", "water")}
    assert stages(files) == [
        ("All on index", ["docs/index.md"]),
        ("Dough", ["docs/water.md", "docs/flour.md", "https://example.org/mill"]),
    ]
    assert read_outline(find_outline(folder(files))[1].decode()).title == "Bread [2]"
