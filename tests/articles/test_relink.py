import pytest

from articles.markdown import references
from articles.relink import relink

OLD, NEW = "https://old.example/a", "https://new.example/b"


def moved(text, new=NEW):
    """Every link of the first link's page leads to `new`."""
    pages = {each.url: each.url.partition("#")[0] for each in references(text)}
    first = next(filter(None, pages.values()))
    return relink(text, {href: new for href, page in pages.items() if page == first})


@pytest.mark.parametrize(
    "form",
    [
        "[a](@) and [b](@#über)",
        '[a]( <@> "Title")',
        "[![alt](@)](@)",
        "[a][x]\n\n[x]: @ 'Title'",
        "> [a]\n>\n> [a]:\n> <@#part>",
        "See <@#part>.",
        "<a href=\"@#x\">a</a> <a HREF='@'>b</a> <img src=@ alt=c>",
        "A[^1]\n\n[^1]: [source](@)",
        "| a |\n|---|\n| [a](@) |",
    ],
)
def test_every_form_of_link_changes_and_keeps_its_fragment(form):
    assert moved(form.replace("@", OLD)) == form.replace("@", NEW)


@pytest.mark.parametrize(
    "rest",
    [
        "[longer](@/more) [query](@?page=2)",
        "`[a](@)` and @ in prose",
        "```\n[a](@)\n```",
        "    <@>",
        "<!-- [a](@) -->",
        "\\[a](@)",
        "[archived](https://archive.example/@)",
    ],
)
def test_what_only_looks_like_the_link_stays(rest):
    rest = rest.replace("@", OLD)
    assert moved(f"[{OLD}]({OLD})\n\n{rest}") == f"[{OLD}]({NEW})\n\n{rest}"


@pytest.mark.parametrize("written", ["/é?a=1&amp;b=2", "/a_(b)", "/a\\_b", "/a?x=1&#38;y=2"])
def test_a_link_is_found_although_markdown_normalises_it(written):
    assert moved(f"[a]({OLD}{written})") == f"[a]({NEW})"


@pytest.mark.parametrize("form", ["[a](@)", "[a](<@>)", "<@>", "<a href='@'>a</a>"])
def test_no_new_address_breaks_out_of_its_link(form):
    text = moved(form.replace("@", OLD), f"{NEW}?a=1&copy;=')\"><b> (")
    assert [each.url for each in references(text)] == [f"{NEW}?a=1&copy;=')%22%3E%3Cb%3E%20("]


def test_a_redirects_fragment_is_used_only_where_the_link_has_none():
    assert moved(f"<{OLD}> <{OLD}#own>", f"{NEW}#top") == f"<{NEW}#top> <{NEW}#own>"
