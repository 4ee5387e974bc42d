"""Applies the three-way rule to a path: its own fields, its structure and the text in that."""

from collections.abc import Sequence

from articles.models import Snapshot
from readpaths.actions.documents.baselines import (
    Comparison,
    facts_of,
    imported_so_far,
    keep,
    taken,
    values_of,
)
from readpaths.actions.documents.matching import part_from, restructured
from readpaths.actions.documents.shape import Document
from readpaths.actions.documents.three_way import (
    HOME,
    ITEM,
    ORDER,
    Facts,
    Parts,
    parts_of,
)
from readpaths.models import Path, Stage, Step
from readpaths.models.paths import Part


class PathMerge:
    def __init__(self, comparison: Comparison, path: Path) -> None:
        self.comparison, self.path = comparison, path
        self.ours = parts_of(path.snapshot())
        self.baseline = comparison.baseline(path)
        self.base: Parts = self.baseline.said or imported_so_far(path)
        # No import gave it steps, so there is nothing to go by: the file is taken as it is.
        if not (self.baseline.said or self.base.keys() - {ITEM}):
            self.base = self.ours

    def imported_articles(self) -> set[int]:
        """The ids of those that the last import named, whether or not they are still steps."""
        parts = () if self.base is self.ours else self.base.values()
        return {facts["article"] for facts in parts if facts.get("article")}

    def result(
        self, values: Document, stages: Sequence[Document] | None
    ) -> tuple[Document, list[Snapshot]]:
        """Those of the path's `values` that are to be written, and the stages that it will have."""
        said = facts_of(self.path, values)
        if stages is None:
            # It says nothing of the structure, which is as good as saying the same again.
            theirs = self.base | {ITEM: said | {ORDER: self.base[ITEM].get(ORDER, [])}}
        else:
            theirs = self._identified(stages)
            theirs[ITEM] |= said
        merge = self.comparison.merge(self.path, self.baseline.said, self.base, self.ours, theirs)
        keep(self.baseline, said=merge.base)
        return taken(self.path, values, self.ours[ITEM], merge.draft[ITEM]), _stages(merge.draft)

    def _identified(self, stages: Sequence[Document]) -> Parts:
        """The file's stages and steps, under the ids that they had last time or have here."""
        known = _stages(self.ours | self.base)
        stage_row, step_row = Stage(), Step()
        theirs: Parts = {ITEM: {ORDER: []}}
        for node, stage in zip(stages, restructured(known, stages), strict=True):
            ids = [step["id"] for step in stage["steps"]]
            theirs[ITEM][ORDER].append(stage["id"])
            theirs[stage["id"]] = _said(stage_row, node) | {HOME: ITEM, ORDER: ids}
            for key, step in zip(ids, node.get("steps", [{}] * len(ids)), strict=True):
                theirs[key] = _said(step_row, step) | {HOME: stage["id"]}
        return theirs


def _said(row: Part, node: Document) -> Facts:
    return facts_of(
        row, {name: value for name, value in node.items() if name in row.content_fields}
    )


def _stages(parts: Parts) -> list[Snapshot]:
    """As a snapshot holds them. A part that its home's order lacks comes last."""
    children: dict[str, dict[str, None]] = {
        key: {each: None for each in facts.get(ORDER) or () if parts.get(each, {}).get(HOME) == key}
        for key, facts in parts.items()
    }
    for key, facts in parts.items():
        children.get(facts.get(HOME, ""), {}).setdefault(key)

    def part(key: str, model: type[Part]) -> Snapshot:
        facts = {name: value for name, value in parts[key].items() if value is not None}
        return part_from(values_of(facts) | {"id": key}, model)

    return [
        part(key, Stage) | {"steps": [part(step, Step) for step in children[key]]}
        for key in children[ITEM]
    ]
