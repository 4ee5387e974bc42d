"""Two editors act on many steps and undo, at random. Plain lists say what must come of it."""

import copy
import random
import uuid
from collections import Counter

import pytest
from django.urls import reverse

from articles.models import Article
from readpaths.models import Step
from tests.editing import client_as
from tests.factories import make_path

pytestmark = pytest.mark.django_db


def stored(path):
    """The model's form: a list of stages, each a list of (id, article, note, optional)."""
    for stage in path.stages.all():
        orders = list(Step.objects.filter(stage=stage).values_list("order", flat=True))
        assert orders == list(range(len(orders)))
    return [
        [
            (step["id"], step["article"], step["text"].get("note", {}).get("id"), step["optional"])
            for step in stage["steps"]
        ]
        for stage in path.snapshot()["stages"]
    ]


def flat(stages):
    return [step for stage in stages for step in stage]


def without_ids(stages):
    return [[step[1:] for step in stage] for stage in stages]


class Trial:
    """Each action changes `here` and `there` as lists, and returns the request that should too."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.path = make_path(stages=["ABCD", "EFG", "HIJ"])
        self.other = make_path("Pizza", ["K"])
        self.articles = list(Article.objects.values_list("pk", flat=True))
        self.read()

    def read(self):
        self.here, self.there = stored(self.path), stored(self.other)
        self.stage_ids = [stage.uuid for stage in self.path.stages.all()]

    def choose(self, *, take):
        every = flat(self.here)
        picked = self.chance.sample(every, self.chance.randint(1, min(4, len(every))))
        if take:
            self.here = [[step for step in stage if step not in picked] for stage in self.here]
        return sorted(picked, key=every.index), {"steps": " ".join(step[0] for step in picked)}

    def put(self, steps):
        n = self.chance.randrange(len(self.here))
        at = self.chance.randint(0, len(self.here[n]))
        self.here[n][at:at] = steps
        return self.stage_ids[n], self.here[n][at - 1][0] if at else ""

    def move(self):
        steps, data = self.choose(take=True)
        stage, after = self.put(steps)
        return "steps/move/", data | {"stage": stage, "after": after}

    def add(self):
        articles = self.chance.choices(self.articles, k=3)
        stage, after = self.put([(None, pk, None, False) for pk in articles])
        return f"stages/{stage}/steps/", {"article": articles, "after": after}

    def gather(self):
        before = self.here
        steps, data = self.choose(take=True)
        n = next(n for n, stage in enumerate(before) if steps[0] in stage)
        self.here.insert(n if before[n][0] == steps[0] else n + 1, steps)
        return "steps/gather/", data

    def optional(self):
        (steps, data), value = self.choose(take=False), self.chance.random() < 0.7
        self.here = [[(*s[:3], value) if s in steps else s for s in stage] for stage in self.here]
        return "steps/optional/", data | {"optional": str(value).lower()}

    def remove(self):
        return "steps/remove/", self.choose(take=True)[1]

    def copy(self):
        move = self.chance.random() < 0.5
        steps, data = self.choose(take=move)
        self.there[-1] += steps
        return "steps/copy/", data | {"path": self.other.pk, "move": str(move).lower()}

    def split(self):
        if places := [(n, at) for n, s in enumerate(self.here) for at in range(1, len(s))]:
            n, at = self.chance.choice(places)
            self.here[n : n + 1] = self.here[n][:at], self.here[n][at:]
            return f"stages/{self.stage_ids[n]}/split/", {"step": self.here[n + 1][0][0]}
        return self.merge()

    def merge(self):
        if len(self.here) == 1:
            return self.split()
        n = self.chance.randrange(len(self.here) - 1)
        self.here[n] += self.here.pop(n + 1)
        return f"stages/{self.stage_ids[n]}/merge/", {}

    def write(self):
        steps, note = flat(self.here), f"Catatan {self.chance.random()}"
        step = self.chance.choice(steps)
        self.here = [[(*s[:2], note, s[3]) if s == step else s for s in each] for each in self.here]
        return f"steps/{step[0]}/text/?language=id", {"field": "note", "text": note}


ACTIONS = [
    "move",
    "move",
    "move",
    "add",
    "gather",
    "optional",
    "remove",
    "copy",
    "split",
    "merge",
    "merge",
    "write",
]


@pytest.mark.parametrize("seed", range(3))
def test_actions_and_their_undoing_agree_with_plain_lists(seed):
    trial, outcomes = Trial(seed), Counter()
    chance, base = trial.chance, reverse("admin:path_outline", args=[trial.path.pk])
    editors = [(client_as("Writer"), []), (client_as("Editor"), [])]
    for _turn in range(50):
        client, done = chance.choice(editors)
        before = copy.deepcopy((trial.here, trial.there))
        if done and chance.random() < 0.4:
            token, then, result = done.pop()
            refused = "error" in client.post(f"{base}undo/", {"undo": token}).json()
            trial.read()
            now = (trial.here, trial.there)
            if before == result:
                assert now == then
            elif refused:
                assert now == before
            else:
                assert_only_its_own_change_went(then, result, before, now)
            outcomes["exact" if before == result else "refused" if refused else "merged"] += 1
            continue
        action = chance.choice(ACTIONS) if len(flat(trial.here)) > 4 else "add"
        address, data = getattr(trial, action)()
        data["id"] = uuid.UUID(int=chance.getrandbits(128))
        # As after a lost reply, the request may be sent again.
        for _sent in range(chance.choice([1, 1, 2])):
            reply = client.post(base + address, data, HTTP_IDEMPOTENCY_KEY=str(data["id"])).json()
        assert "error" not in reply
        expected = without_ids(trial.here), without_ids(trial.there)
        trial.read()
        assert (action, without_ids(trial.here), without_ids(trial.there)) == (action, *expected)
        if "undo" in reply:
            done.append((reply["undo"], before, copy.deepcopy((trial.here, trial.there))))
    assert outcomes["exact"]
    assert outcomes["refused"] + outcomes["merged"]


def assert_only_its_own_change_went(then, result, before, now):
    """An action took `then` to `result`. Others took that to `before`, and the undo to `now`."""
    then, result, before, now = (
        {step[0]: step for stages in both for step in flat(stages)}
        for both in (then, result, before, now)
    )
    added, removed = result.keys() - then.keys(), then.keys() - result.keys()
    assert now.keys() == (before.keys() - added) | removed
    assert all(before[key] == result[key] for key in added & before.keys())
    for key, step in now.items():
        if key not in before:
            assert step == then[key]
        elif key in then and key in result and then[key][3] != result[key][3]:
            assert step == (*before[key][:3], then[key][3])
        else:
            assert step == before[key]
