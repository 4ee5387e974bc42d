"""A whole path as one Markdown text, with the bodies of its hosted articles."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from articles.languages import Text
from readpaths import live
from readpaths.formats import markdown_text as md
from readpaths.formats.markdown_labels import scoped
from readpaths.web.books import first_steps
from readpaths.web.twins import callout, stage_heading, step_link

BELOW_STEP = 4


def full_text(path: live.Path) -> str:
    return "\n\n".join(filter(None, [*_opening(path), *_stages(path)])) + "\n"


def _opening(path: live.Path) -> Iterator[str]:
    yield f"# {md.escape(path.title.value)}"
    if path.summary:
        yield md.blockquote(_prose(path.summary, "summary", path.url))
    yield f"URL: {live.absolute(path.url)}"
    yield _credit(path.author)
    yield callout(_("Key takeaway"), _prose(path.takeaway, "takeaway", path.url))
    yield _prose(path.intro, "intro", path.url)


def _stages(path: live.Path) -> Iterator[str]:
    bodies, firsts = live.path_bodies(path), first_steps(path)
    for stage in path.stages:
        yield f"## {stage_heading(stage)}"
        yield _prose(stage.summary, f"stage{stage.number}", path.url)
        for step in stage.steps:
            yield from _step(path, step)
            yield _reading(step, firsts[step.article.id], bodies.get(step.article.id))


def _step(path: live.Path, step: live.Step) -> Iterator[str]:
    yield f"### {step.number}. {step_link(step)}"
    yield _credit(step.article.author)
    yield callout(_("Why this step"), _prose(step.note, f"note{step.number}", path.url))


def _reading(step: live.Step, first: live.Step, body: Text | None) -> str:
    if body and first.number != step.number:
        return _("The text is at step %(number)s.") % {"number": first.number}
    return _prose(body or step.article.summary, f"step{step.number}", step.article.url)


def _credit(author: live.Author | None) -> str:
    return _("Author") + f": {md.escape(author.name)}" if author else ""


def _prose(text: Text, scope: str, home: str) -> str:
    markdown = md.absolute_links(scoped(text.value, scope), live.absolute(home))
    return markdown and md.section(markdown, BELOW_STEP)
