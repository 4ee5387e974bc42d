"""Where an article stands in a path, which may be in more than one place."""

from dataclasses import dataclass
from typing import Any

from readpaths import live
from readpaths.web.path_links import PathLinks

# How many steps the outline shows on each side of the one being read.
REACH = 12


@dataclass(frozen=True)
class Place:
    stage: live.Stage
    step: live.Step
    previous: live.Step | None
    next: live.Step | None
    nearby: list[tuple[live.Stage, live.Step]]


def place_in(path: live.Path, article_id: int) -> dict[str, Any]:
    """The context of an article that is read within `path`."""
    outline = [(stage, step) for stage in path.stages for step in stage.steps]
    places = [_place(outline, at) for at, id_ in enumerate(path.article_ids) if id_ == article_id]
    if not places:
        raise live.NotLive
    context = {"path": path, "path_url": path.url, "guide": path.guide}
    links = PathLinks(path, lambda code, to: live.location(code, *path.segments, to.slug))
    return context | {"places": places, "step": places[0].step, "links": links}


def _place(outline: list[tuple[live.Stage, live.Step]], index: int) -> Place:
    previous = outline[index - 1][1] if index else None
    following = outline[index + 1][1] if index + 1 < len(outline) else None
    start = max(0, min(index - REACH, len(outline) - 2 * REACH - 1))
    return Place(*outline[index], previous, following, outline[start : start + 2 * REACH + 1])
