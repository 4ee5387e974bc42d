"""Pairs a document's stages and steps with the draft's, so that ids and translations carry over."""

import uuid
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from articles.errors import invalid
from articles.languages import Texts, site_languages
from articles.models import Snapshot
from articles.models.base import as_json
from readpaths.actions.documents.shape import Document, with_text
from readpaths.models import Stage, Step
from readpaths.models.paths import Part, every_step


def pair_steps(old: Sequence[Snapshot], new: Sequence[Document]) -> list[Snapshot | None]:
    """The old step for each new one: by id, else by article, with repeats taken in order."""
    by_id, claimed = {step["id"]: step for step in old}, {step.get("id") for step in new}
    free: dict[int | None, deque[Snapshot]] = defaultdict(deque)
    for step in old:
        if step["id"] not in claimed:
            free[step["article"]].append(step)

    def partner(step: Document) -> Snapshot | None:
        queue = free[step.get("article")]
        return by_id.get(step.get("id")) or (queue.popleft() if queue else None)

    return [partner(step) for step in new]


def pair_stages(old: Sequence[Snapshot], new: Sequence[Document]) -> list[Snapshot | None]:
    """The old stage for each new one, whose steps already carry the ids of their partners."""
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for new_index, old_index in _stage_candidates(old, new):
        if new_index not in pairs and old_index not in taken:
            pairs[new_index] = old_index
            taken.add(old_index)
    return [old[pairs[index]] if index in pairs else None for index in range(len(new))]


def restructured(old: Sequence[Snapshot], new: Sequence[Document]) -> list[Snapshot]:
    """The stages that the draft will have. The steps of `new` name their articles by id."""
    partners = iter(pair_steps(every_step(old), every_step(new)))
    stages = [dict(stage) for stage in new]
    for row, stage in enumerate(stages):
        if "steps" in stage:
            stage["steps"] = [
                _step(next(partners), step, f"/stages/{row}/steps/{index}")
                for index, step in enumerate(stage["steps"])
            ]
    placed = {step["id"] for step in every_step(stages)}
    pairs = zip(pair_stages(old, stages), stages, strict=True)
    return [_stage(partner, stage, placed) for partner, stage in pairs]


def part_from(node: Document, model: type[Part]) -> Snapshot:
    """A stage or a step of a document as a snapshot holds it, without any steps."""
    return _node(None, node, model)


def _stage_candidates(
    old: Sequence[Snapshot], new: Sequence[Document]
) -> Iterator[tuple[int, int]]:
    """Pairs of indexes, the surest first: the same id, the most steps in common, the same title."""
    by_id = {stage["id"]: index for index, stage in enumerate(old)}
    yield from ((n, by_id[stage["id"]]) for n, stage in enumerate(new) if stage.get("id") in by_id)
    home = {step["id"]: index for index, stage in enumerate(old) for step in stage["steps"]}
    common = Counter(
        (n, home[step["id"]])
        for n, stage in enumerate(new)
        for step in stage.get("steps", ())
        if step["id"] in home
    )
    yield from sorted(common, key=lambda p: (-common[p], not _same_title(old[p[1]], new[p[0]])))
    for n, stage in enumerate(new):
        yield from ((n, o) for o, other in enumerate(old) if _same_title(other, stage))


def _same_title(old: Snapshot, new: Document) -> bool:
    before, after = old["text"].get("title", {}), with_text(new, "title")
    return before == after or bool(before.items() & after.items())


def _stage(old: Snapshot | None, new: Document, placed: set[str]) -> Snapshot:
    staying = [step for step in every_step([old] if old else []) if step["id"] not in placed]
    return {**_node(old, new, Stage), "steps": new.get("steps", staying)}


def _step(old: Snapshot | None, new: Document, pointer: str) -> Snapshot:
    if not (old or new.get("article")):
        raise invalid(f"{pointer}/article", _("A step needs an article."))
    return _node(old, new, Step)


def _node(old: Snapshot | None, new: Document, model: type[Part]) -> Snapshot:
    before = old["text"] if old else {}
    text = {n: _laid_over(before.get(n, {}), new.get(n, {})) for n in model.translated_fields}
    plain = {name: as_json(model.value_in((old or {}) | new, name)) for name in model.plain_fields}
    return {
        "id": old["id"] if old else new.get("id") or str(uuid.uuid4()),
        "text": {name: texts for name, texts in text.items() if texts},
        **plain,
    }


def _laid_over(old: Texts, new: Document | None) -> Texts:
    merged = old | (dict.fromkeys(site_languages(), "") if new is None else new)
    return {code: text for code, text in merged.items() if text}
