"""Random edits leave the outline just as they leave a list of lists."""

import random

import pytest

from articles.actors import SYSTEM
from articles.errors import Invalid, Missing
from readpaths import live
from readpaths.actions import outline
from readpaths.actions.publish import publish_path
from readpaths.models import paths
from tests.factories import make_article, make_path

pytestmark = pytest.mark.django_db


class Editor:
    """Makes each edit to the path, and to `stages`: [(stage id, [(step id, note)])]."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.path, self.article, self.stages = make_path(stages=[]), make_article(), []

    def add_stage(self):
        position = self.random.randint(0, len(self.stages))
        stage = outline.add_stage(SYSTEM, self.path, position=position)
        self.stages.insert(position, (str(stage.uuid), []))

    def move_stage(self):
        stage, position = self.take(self.stages), self.random.randint(0, len(self.stages))
        outline.move_stage(SYSTEM, self.path, stage[0], position)
        self.stages.insert(position, stage)

    def remove_stage(self):
        if len(self.stages) > 3:
            outline.remove_stage(SYSTEM, self.path, self.take(self.stages)[0])

    def add_step(self):
        stage_id, steps, position = self.somewhere()
        note = {"en": f"Why {self.random.random()}", "id": f"Mengapa {self.random.random()}"}
        values = {"article": self.article, "note": note}
        step = outline.add_step(SYSTEM, self.path, stage_id, values, position)
        steps.insert(position, (str(step.uuid), note))

    def move_step(self):
        if source := self.random.choice(self.stages)[1]:
            step = self.take(source)
            stage_id, steps, position = self.somewhere()
            outline.move_step(SYSTEM, self.path, step[0], stage_id, position)
            steps.insert(position, step)

    def remove_step(self):
        if steps := self.random.choice(self.stages)[1]:
            outline.remove_step(SYSTEM, self.path, self.take(steps)[0])

    def take(self, entries):
        return entries.pop(self.random.randrange(len(entries)))

    def somewhere(self):
        stage_id, steps = self.random.choice(self.stages)
        return stage_id, steps, self.random.randint(0, len(steps))


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_agree_with_a_plain_list(seed):
    editor = Editor(seed)
    editor.add_stage()
    weights = {"add_stage": 2, "move_stage": 2, "remove_stage": 1}
    weights |= {"add_step": 7, "move_step": 7, "remove_step": 1}
    for edit in editor.random.choices(list(weights), list(weights.values()), k=70):
        getattr(editor, edit)()
        assert stored(editor.path) == editor.stages
    publish_path(SYSTEM, editor.path)
    steps = [step for _id, steps in editor.stages for step in steps]
    for code in ("en", "id"):
        seen = [(s.number, s.id, s.note.value) for s in live.find_path("bread", code).steps]
        assert seen == [(n, key, note[code]) for n, (key, note) in enumerate(steps, 1)]


def stored(path):
    stages = list(path.stages.prefetch_related("steps"))
    for rows in (stages, *(stage.steps.all() for stage in stages)):
        assert [row.order for row in rows] == list(range(len(rows)))
    return [
        (str(stage.uuid), [(str(step.uuid), step.texts("note")) for step in stage.steps.all()])
        for stage in stages
    ]


@pytest.mark.parametrize("position", [-1, 2, 10**30])
def test_a_position_out_of_range_moves_nothing(position):
    path = make_path(stages=[["Flour"], ["Water"]])
    before = stored(path)
    with pytest.raises(Invalid, match="from 0 to 1"):
        outline.move_step(SYSTEM, path, before[0][1][0][0], before[1][0], position)
    assert stored(path) == before


def test_a_step_cannot_move_into_another_path():
    path, other = make_path(), make_path("Other")
    with pytest.raises(Missing):
        outline.move_step(SYSTEM, path, outline.steps_of(path)[0].uuid, other.stages.get().uuid, 0)


def test_a_path_stops_at_its_limit_of_stages():
    path = make_path(stages=[])
    paths.Stage.objects.bulk_create(paths.Stage(path=path) for _ in range(paths.MAX_STAGES))
    with pytest.raises(Invalid, match="at most 300 stages"):
        outline.add_stage(SYSTEM, path)
