"""The rows that editors arrange: guides hold paths, paths hold stages, stages hold steps.

OrderedModel keeps orders dense only while a row is fresh and its siblings cannot change, so only
actions, which lock and re-read first, may save, move or delete these.
"""

import itertools
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.db import models
from django.db.models.functions import Cast
from django.utils.translation import gettext_lazy as _
from ordered_model.models import OrderedModel

from articles.languages import Texts, column, stored_languages
from articles.models import Article, Author, Item, Publishable, Snapshot, Translated
from articles.models.base import as_json, picture_field, prose_field, slug_field, title_field

MAX_STAGES = 300
MAX_STEPS = 2000


def every_step(stages: Iterable[Snapshot]) -> list[Snapshot]:
    """In reading order. A stage in a document may leave its steps out."""
    return [step for stage in stages for step in stage.get("steps", ())]


def article_ids_in(path: Snapshot) -> list[int]:
    """The id of each step's article."""
    return [step["article"] for step in every_step(path["stages"])]


class Guide(Item, OrderedModel):
    slug = slug_field()
    title = title_field(_("title"))
    summary = prose_field(_("summary"))

    reserved_slugs = frozenset({"about", "blog", "search"})

    class Meta:
        verbose_name = _("guide")
        verbose_name_plural = _("guides")
        ordering = ["order"]

    @property
    def is_live(self) -> bool:
        return self.live_paths.exists()


class Path(Publishable, OrderedModel):
    guide = models.ForeignKey(
        Guide, models.PROTECT, "paths", verbose_name=_("guide"), null=True, blank=True
    )
    title = title_field(_("title"))
    short_title = title_field(_("short title"), _("For cards. Leave empty to use the title."))
    topic = title_field(_("topic"), _("A word or two, shown above the title."))
    summary = prose_field(_("summary"), _("One sentence for search engines and programs."))
    teaser = prose_field(_("teaser"), _("For cards. Leave empty to use the summary."))
    intro = prose_field(_("intro"), _("What readers see under the title."))
    takeaway = prose_field(_("key takeaway"), _("What a reader will know at the end."))
    author = models.ForeignKey(
        Author, models.PROTECT, "paths", verbose_name=_("author"), null=True, blank=True
    )
    reviewed_on = models.DateField(_("reviewed on"), null=True, blank=True)
    cover = picture_field(_("cover"), _("Shown on its page, on cards and where it is shared."))

    order_with_respect_to = "guide"
    reserved_slugs = frozenset({"page"})

    class Meta:
        verbose_name = _("path")
        verbose_name_plural = _("paths")
        ordering = ["order"]
        permissions = [("publish_path", "Can publish path")]
        indexes = [
            models.Index(fields=["-updated_at", "-id"], name="path_recent"),
            models.Index(fields=["guide", "order"], name="path_order"),
        ]

    def snapshot(self) -> Snapshot:
        return {**super().snapshot(), "stages": stages_by_path([self.pk])[self.pk]}

    def snapshot_after(self, before: Snapshot, step_ids: Collection[str]) -> Snapshot:
        """As `snapshot`, if these steps are all that has changed. It reads their stages alone."""
        now = self.stages.filter(steps__uuid__in=step_ids).values_list("uuid", flat=True)
        homes, wanted, stages = {*map(str, now)}, {*step_ids}, self.completed(before)["stages"]
        homes |= {stage["id"] for stage in stages for s in stage["steps"] if s["id"] in wanted}
        fresh = {stage["id"]: stage for stage in stages_by_path([self.pk], homes)[self.pk]}
        return {**super().snapshot(), "stages": [fresh.get(each["id"], each) for each in stages]}

    @classmethod
    def completed(cls, content: Snapshot) -> Snapshot:
        stages = [*map(Stage.completed, content["stages"])]
        for stage in stages:
            # A snapshot's steps are all of one age, so the first speaks for the rest.
            if (steps := stage["steps"]) and Step.completed(steps[0]) != steps[0]:
                stage["steps"] = [*map(Step.completed, steps)]
        return super().completed(content) | {"stages": stages}


class Part(Translated, OrderedModel):
    """A stage or a step. Text and readers' links hang on its uuid, whatever its position."""

    # Unique within a path only, so that a copy of a path document can keep its ids.
    uuid = models.UUIDField(default=uuid.uuid4, editable=False)

    class Meta:
        abstract = True
        ordering = ["order"]
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.uuid)

    @classmethod
    def rows(cls, **filters: Any) -> list[Mapping[str, Any]]:
        return list(models.QuerySet(cls).filter(**filters).values())

    @classmethod
    def node(cls, row: Mapping[str, Any]) -> Snapshot:
        values = (str(row["uuid"]), *(row[name] for name in cls._node_columns()))
        return cls._nodes([values])[0]

    @classmethod
    def nodes_by(cls, parent: str, **filters: Any) -> dict[int, list[tuple[int, Snapshot]]]:
        """By the id of their parent, each with its primary key."""
        # As text: making a UUID of each, and a string of that, would be a third of the work.
        key = Cast("uuid", models.TextField())
        query: models.QuerySet[Any] = models.QuerySet(cls).filter(**filters)
        rows = list(query.values_list(key, *cls._node_columns(), "pk", parent))
        found = defaultdict(list)
        for row, node in zip(rows, cls._nodes(rows), strict=True):
            found[row[-1]].append((row[-2], node))
        return found

    @classmethod
    def _node_columns(cls) -> list[str]:
        texts = [column(name, c) for name in cls.translated_fields for c in stored_languages()]
        return [*texts, *(cls.content_fields[name].attname for name in cls.plain_fields)]

    @classmethod
    def _nodes(cls, rows: Iterable[Sequence[Any]]) -> list[Snapshot]:
        """Each row holds a uuid and then `_node_columns`. This runs at every edit of a path."""
        places = itertools.count(1)
        translated = [
            (f, c, next(places)) for f in cls.translated_fields for c in stored_languages()
        ]
        plain = [(name, next(places)) for name in cls.plain_fields]
        nodes = []
        for row in rows:
            key = row[0]
            if "-" not in key:
                # SQLite stores none.
                key = f"{key[:8]}-{key[8:12]}-{key[12:16]}-{key[16:20]}-{key[20:]}"
            text: dict[str, Texts] = {}
            for field, code, place in translated:
                if row[place]:
                    text.setdefault(field, {})[code] = row[place]
            node: Snapshot = {"id": key, "text": text}
            for name, place in plain:
                node[name] = as_json(row[place])
            nodes.append(node)
        return nodes


class Stage(Part):
    path = models.ForeignKey(Path, models.CASCADE, "stages")
    title = title_field(_("title"), heading="{}")
    summary = prose_field(_("summary"))

    order_with_respect_to = "path"

    class Meta(Part.Meta):
        verbose_name = _("stage")
        verbose_name_plural = _("stages")


class Step(Part):
    stage = models.ForeignKey(Stage, models.CASCADE, "steps")
    article = models.ForeignKey(Article, models.PROTECT, "steps", verbose_name=_("article"))
    note = prose_field(_("why this step"), noun=_("note"))
    optional = models.BooleanField(_("optional"), default=False)

    order_with_respect_to = "stage"

    class Meta(Part.Meta):
        verbose_name = _("step")
        verbose_name_plural = _("steps")

    @property
    def item(self) -> Path:
        return self.stage.path


def stages_by_path(
    path_ids: Collection[int], only: Collection[str] | None = None
) -> dict[int, list[Snapshot]]:
    """As snapshots hold them. From values, not instances: this follows every edit of a path."""
    chosen = {"path__in": path_ids} | ({} if only is None else {"uuid__in": only})
    steps = Step.nodes_by("stage", **{f"stage__{test}": ids for test, ids in chosen.items()})
    stages = defaultdict(list)
    for path_id, own in Stage.nodes_by("path", **chosen).items():
        stages[path_id] = [{**node, "steps": [step for _pk, step in steps[pk]]} for pk, node in own]
    return stages


class Located(NamedTuple):
    """A node of a snapshot, and where it stands."""

    node: Snapshot
    # From 1. Step numbers run through the whole path.
    number: int
    stage_id: str = ""
    stage_number: int = 0
    model: type[Translated] = Step
    # Into the item's document. Like the id, it is empty for the item itself.
    pointer: str = ""
    id: str = ""

    @property
    def label(self) -> str:
        return part_label(self.model, self.number) if self.id else ""


def part_label(model: type[Translated], number: int) -> str:
    return (_("Step %(number)s") if model is Step else _("Stage %(number)s")) % {"number": number}


def walk(content: Snapshot, closed: Collection[str] = ()) -> Iterator[Located]:
    """A path or an article itself, and then any stages and steps in reading order.

    The steps of the stages whose ids are in `closed` are left out, but keep their numbers.
    """
    yield Located(content, 0, model=Path if "stages" in content else Article)
    first = 1
    for row, stage in enumerate(content.get("stages", ())):
        pointer, home = f"/stages/{row}", (stage["id"], row + 1)
        yield Located(stage, row + 1, *home, Stage, pointer, stage["id"])
        for index, step in enumerate(() if stage["id"] in closed else stage["steps"]):
            yield Located(step, first + index, *home, Step, f"{pointer}/steps/{index}", step["id"])
        first += len(stage["steps"])


MARKDOWN_FIELDS = {
    name for model in (Article, Path, Stage, Step) for name in model.fields_that_are("markdown")
}
