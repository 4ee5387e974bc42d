"""What a site's navigation says of its pages."""

from readpaths.formats.generators.base import Branch


def titles_in(branches: list[Branch]) -> dict[str, str]:
    """By file."""
    titles = {branch.target: branch.title for branch in branches if branch.target}
    for branch in branches:
        titles |= titles_in(branch.children)
    return titles
